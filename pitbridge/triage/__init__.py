"""Ranks test executions so that the wrong ones come first. Importing this loads no library."""
