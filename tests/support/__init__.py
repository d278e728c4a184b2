"""Helpers and example data that tests share."""
