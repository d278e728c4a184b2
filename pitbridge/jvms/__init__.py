"""Starts the JVMs in which PIT and the tests run, and talks to them."""
