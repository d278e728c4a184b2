"""From a mutant to the test that would kill it: its place in the source, why it lives, and which test to extend."""
