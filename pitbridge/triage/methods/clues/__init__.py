"""The kinds of evidence that the default method weighs."""
