"""Finds the piece of Java source that a mutant's instruction was compiled from.

Bytecode has lines but no columns. So the source is walked in the order in which javac writes instructions, and the
operations found are aligned with those of the compiled method. A span counts only if every alignment agrees on it.
"""
