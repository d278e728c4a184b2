"""Reads executions from a CSV file."""
