"""Reads the project's source files."""

from pathlib import Path


def source_lines(path: Path, encoding: str) -> list[str] | None:
    """The file's lines as javac numbers them, or None if it cannot be read, as with generated code."""
    try:
        text = path.read_text(encoding=encoding or "utf-8", errors="replace")
    except (OSError, LookupError, ValueError):
        return None
    # Not splitlines(), which also breaks at form feeds and would shift every later mutant.
    return text.removesuffix("\n").split("\n")
