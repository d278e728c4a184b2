"""Writes tests that detect survivors, and proves them.

A test that comes near a survivor is the *seed*. It is cut into *steps*, and compiled once as a *template*, in which any
step can be left out and any input replaced. A *finding* is a way to run the template in which something that a test
can see differs on the mutant. It is written out as an *addition* to the seed's file, which is then proved as it stands.
"""
