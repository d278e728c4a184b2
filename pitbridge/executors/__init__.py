"""Runs mutants and gives their verdicts."""
