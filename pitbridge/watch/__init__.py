"""`pitbridge watch`: notices saves, and tells what each does to the mutants."""
