"""The verdict rules: given what is known of a mutant, which tests run next, and what do they show?

Nothing here knows of a JVM, a clock or a file. `judge.py` is the place to start reading.
"""
