"""Matches the instructions of a class with the Kotlin that a person wrote, and so finds those that nobody wrote."""
