"""Clues in the outputs: an unusual word or sign, or a number far from the others in its place."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pitbridge.triage.executions import Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.outliers import far_values
from pitbridge.triage.methods.clues.surprises import Surprise, surprises
from pitbridge.triage.methods.tokens import NUMBER
from pitbridge.triage.wording import quoted

# Only this much of each text is searched, which bounds the time that one huge output can take.
LONGEST_TEXT = 2_000
ANY_NUMBER = "#"
START = END = ""

# Punctuation, and then a number or a word. Words with digits in them are mostly ids, and pass for numbers.
_PIECE = re.compile(rf"(\W*?)(?:({NUMBER})(?!\w)|(\w*\d\w*)|(\w+)|\Z)")


def odd_words(executions: Executions) -> Iterator[Clue]:
    for surprise in surprises(map(_pairs, executions.outputs)):
        word = re.sub(r"\W", "", surprise.found)
        # An output may well repeat an unusual word of its input.
        holders = [each for each in surprise.holders if not word or word not in words(executions.inputs[each])]
        if holders:
            yield Clue(np.array(holders), surprise.chance, _reason(surprise))


def far_numbers(outputs: Sequence[str]) -> Iterator[Clue]:
    by_place: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for execution, output in enumerate(outputs):
        before = START
        for _, number, _, word in _PIECE.findall(output[:LONGEST_TEXT]):
            if number:
                by_place[before].setdefault(execution, float(number))
            before = word or ANY_NUMBER
    for before, values in by_place.items():
        numbers = np.array(list(values.values())).clip(-1e300, 1e300)
        yield from far_values(f"The number {_place(before)}", np.array(list(values)), numbers)


def words(text: str) -> dict[str, None]:
    """In order, and each once."""
    return dict.fromkeys(re.findall(r"\b[^\W\d]+\b", text[:LONGEST_TEXT]))


def _pairs(output: str) -> Iterator[tuple[str, str]]:
    before = START
    for punctuation, number, code, word in _PIECE.findall(output[:LONGEST_TEXT]):
        token = word or (ANY_NUMBER if number or code else END)
        yield before, "".join(punctuation.split()) + "-" * number.startswith("-") + token
        if token == END:
            return
        before = token


def _reason(surprise: Surprise) -> str:
    return (
        f"It has {_shown(surprise.found)} {_place(surprise.before)}, as only {len(surprise.holders):,} of "
        f"{surprise.among:,} executions do; {_shown(surprise.usual)} is usual."
    )


def _place(before: str) -> str:
    return "at the start of its output" if before == START else f"after {_shown(before)} in its output"


def _shown(token: str) -> str:
    if token.endswith(ANY_NUMBER):
        return "a negative number" if token.endswith("-" + ANY_NUMBER) else "a number"
    return "nothing" if token == END else quoted(token)
