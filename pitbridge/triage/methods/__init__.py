"""The ways to rank: pure functions from executions to a ranking."""
