"""Chooses the parser for a file."""

from pitbridge.syntax.java import JavaSource
from pitbridge.syntax.kotlin.source import KotlinSource
from pitbridge.syntax.scala import ScalaSource

Parsed = JavaSource | KotlinSource | ScalaSource
_BY_SUFFIX: dict[str, type[Parsed]] = {"java": JavaSource, "kt": KotlinSource, "scala": ScalaSource}


def parsed(path: str, lines: list[str]) -> Parsed | None:
    """None for another language."""
    language = _BY_SUFFIX.get(path.rpartition(".")[2])
    return language("\n".join(lines)) if language else None
