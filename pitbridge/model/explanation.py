"""What a developer is told of one mutant: where it is in the source, why it lives, and which test to extend."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct


class Position(NamedTuple):
    # From 1.
    line: int
    # The number of characters before it on its line.
    offset: int


class Span(Struct, frozen=True):
    start: Position
    # Just after its last character.
    end: Position
    original: str
    # Java that does what the mutant does. None where no edit of this span does.
    replacement: str | None
    # How the mutant differs from that edit.
    caveat: str = ""


class Location(Struct, frozen=True):
    """A mutant without a certain span is known only as one of the like instructions that its line compiles to."""

    span: Span | None = None
    occurrence: int = 0
    occurrences: int = 0


class Cause(StrEnum):
    NOT_REACHED = "not reached"
    NEVER_DIFFERENT = "never different"
    NOT_VISIBLE = "not visible"
    NOT_CHECKED = "not checked"
    UNKNOWN = "unknown"


class TestPlace(Struct, frozen=True):
    name: str
    # From the project's folder. Empty, and 0, if they were not found.
    path: str = ""
    line: int = 0

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


class Explanation(Struct, frozen=True):
    cause: Cause
    text: str
    # It has values that were seen, or names an input that is missing.
    is_specific: bool
    # The best first.
    tests: list[TestPlace] = []
