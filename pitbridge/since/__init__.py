"""`--since`: the lines that a change edits, and the tests that it may have weakened."""
