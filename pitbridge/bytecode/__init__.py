"""What a compiled method alone tells of its mutants: which are equivalent, and which are of little interest."""
