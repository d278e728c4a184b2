"""The PIT mutation score of a Java project, from a weighted sample of its mutants."""
