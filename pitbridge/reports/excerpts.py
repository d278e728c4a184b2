"""A mutant's change as people read it: in one phrase, and as a diff with context."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from pitbridge.explain.diffs import diff_of
from pitbridge.explain.repeats import edit_in_brief
from pitbridge.explain.worth import Worth
from pitbridge.model.explanation import Location
from pitbridge.model.mutants import Mutant
from pitbridge.text.operators import plain_change, replaced_call, returned_instead

CONTEXT_LINES = 1
MOST_LINES_OF_A_SIDE = 8


class ExcerptLine(NamedTuple):
    # "-", "+", or " " for context. "^" has marks under the line before, and ">" is a mutant's line without a span.
    sign: str
    # 0 for a line that the file does not have.
    number: int
    text: str


def change_in_words(mutant: Mutant, location: Location) -> str:
    """Without a span, it says which of its kind on the line the mutant is."""
    words = plain_change(mutant["mutator"], mutant["description"], mutant["opcode"])
    if location.span or location.occurrences < 2:
        return words
    return f"{words} (number {location.occurrence} of {location.occurrences} that this line compiles to)"


def change_in_brief(mutant: Mutant, location: Location) -> str:
    span, description = location.span, mutant["description"]
    if span is None or not span.replacement or replaced_call(description) or returned_instead(description):
        return change_in_words(mutant, location)
    return f"changed {edit_in_brief(span)}"


def ranked_low(worth: Worth) -> str:
    """To follow a mutant's line."""
    return f"  (ranked low: {worth.why_low})" if worth.why_low else ""


def excerpt(line: int, location: Location, lines: Sequence[str]) -> list[ExcerptLine]:
    """Without the indentation that its lines share."""
    span = location.span
    diff = span and diff_of(span, lines)
    first = diff.first_line if diff else span.start.line if span else line
    if not 1 <= first <= len(lines):
        return []
    if diff:
        after = first + len(diff.removed)
        middle = [*_side("-", first, diff.removed), *_side("+", 0, diff.added)]
    elif span:
        after, text = first + 1, lines[first - 1]
        before = len(text[: span.start.offset].expandtabs(4))
        end = len(text[: span.end.offset if span.end.line == first else None].expandtabs(4))
        middle = [ExcerptLine(" ", first, text), ExcerptLine("^", 0, " " * before + "^" * (end - before))]
    else:
        after, middle = first + 1, [ExcerptLine(">", first, lines[first - 1])]
    shown = [*_context(range(first - CONTEXT_LINES, first), lines), *middle]
    shown += _context(range(after, after + CONTEXT_LINES), lines)
    texts = textwrap.dedent("\n".join(each.text.expandtabs(4).rstrip() for each in shown)).split("\n")
    return [each._replace(text=text) for each, text in zip(shown, texts, strict=True)]


def _side(sign: str, first: int, texts: list[str]) -> list[ExcerptLine]:
    shown = [ExcerptLine(sign, first and first + place, text) for place, text in enumerate(texts)]
    if len(shown) > MOST_LINES_OF_A_SIDE:
        indent = texts[0][: len(texts[0]) - len(texts[0].lstrip())]
        shown[MOST_LINES_OF_A_SIDE - 2 : -1] = [ExcerptLine(sign, 0, f"{indent}…")]
    return shown


def _context(numbers: range, lines: Sequence[str]) -> list[ExcerptLine]:
    return [
        ExcerptLine(" ", each, lines[each - 1])
        for each in numbers
        if 1 <= each <= len(lines) and lines[each - 1].strip()
    ]
