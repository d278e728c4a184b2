"""A Java file among the tests, and the same file with lines added."""

import os
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.syntax.java import JavaSource


class Insertion(NamedTuple):
    # The number of the line that it follows. 0 puts it first.
    after: int
    lines: list[str]


class TestFile:
    def __init__(self, project: Path, source_path: str, module: int, encoding: str) -> None:
        self.source_path, self.module, self.encoding = source_path, module, encoding or "utf-8"
        self.path = Path(os.path.normpath(project / source_path))
        # With its own line endings, and with any bytes that the encoding lacks.
        self.text = self.path.read_bytes().decode(self.encoding, "surrogateescape")
        self._whole_lines = whole_lines(self.text)
        self.lines = [line.rstrip("\r\n") for line in self._whole_lines]
        self.source = JavaSource("\n".join(self.lines))

    def indent_of(self, node: Node) -> str:
        line = self.lines[self.source.lines_of(node).start - 1]
        return line[: len(line) - len(line.lstrip())]

    def ends_its_line(self, node: Node) -> bool:
        """Only then can lines be put after it."""
        end = self.source.position(node.end_byte)
        return re.fullmatch(r"\s*(//.*)?", self.lines[end.line - 1][end.offset :]) is not None

    def with_lines(self, insertions: Iterable[Insertion]) -> tuple[str, list[range]]:
        """The new text, and the lines that each insertion has in it."""
        numbered = sorted(enumerate(insertions), key=lambda each: each[1].after)
        lines, done, places = list[str](), 0, {}
        for number, insertion in numbered:
            lines += self._whole_lines[done : insertion.after]
            places[number] = range(len(lines) + 1, len(lines) + len(insertion.lines) + 1)
            lines += (line + self._line_ending for line in insertion.lines)
            done = insertion.after
        return "".join([*lines, *self._whole_lines[done:]]), [places[number] for number in range(len(places))]

    def encoded(self, text: str) -> bytes:
        return text.encode(self.encoding, "surrogateescape")

    @cached_property
    def _line_ending(self) -> str:
        found = re.search(r"\r\n?|\n", self.text)
        return found[0] if found else "\n"


def whole_lines(text: str) -> list[str]:
    """As javac numbers them, each with its ending."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)
