"""The verdict rules. Warm workers look for kills, and the mutants left alive share real runs of the suite.

Nothing here knows of a JVM, a clock or a file. `judge.py` is the place to start reading.
"""
