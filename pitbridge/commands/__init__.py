"""One module for each command, which reads as its steps. Nothing here parses options or prints a result."""
