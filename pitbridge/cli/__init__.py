"""The command line. Its modules import large libraries only inside commands, so that it starts quickly."""

from pitbridge.cli.main import main

__all__ = ["main"]
