"""Which mutants to run. Nothing is imported here, so that reading the options does not load NumPy."""
