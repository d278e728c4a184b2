"""Finds the few values that a wide gap parts from all others."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pitbridge.model.arrays import Floats, Ints
from pitbridge.text.printable import shortened
from pitbridge.triage.executions import Counts
from pitbridge.triage.methods.clues.clue import LARGEST_CHANCE, Clue
from pitbridge.triage.methods.tokens import NUMBER
from pitbridge.triage.wording import LONGEST_QUOTE, figure, quoted

FEWEST_VALUES = 8
# An outlier lies beyond a gap wider than this share of the range that the ordinary values span.
# Unlike a test by standard deviations, this assumes nothing about the values' distribution.
NARROWEST_GAP = 0.5
_NAMED_NUMBER = re.compile(rf"\b([^\W\d]+)\W+?({NUMBER})\b")


def far_counts(counts: Counts) -> Iterator[Clue]:
    columns = counts.matrix.tocsc()
    for column, name in enumerate(counts.names):
        values = columns[:, [column]].toarray()[:, 0]
        yield from far_values(f"Its value of {shortened(name, LONGEST_QUOTE)}", np.arange(len(values)), values)


def far_numbers(outputs: Sequence[str]) -> Iterator[Clue]:
    """Outliers among the numbers that follow the same word in different outputs."""
    by_word: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for execution, output in enumerate(outputs):
        # The added "_" serves as the word before a number that starts the output.
        for word, number in _NAMED_NUMBER.findall("_ " + output):
            by_word[word].setdefault(execution, float(number))
    for word, values in by_word.items():
        place = "at the start of" if word == "_" else f"after {quoted(word)} in"
        numbers = np.array(list(values.values())).clip(-1e300, 1e300)
        yield from far_values(f"The number {place} its output", np.array(list(values)), numbers)


def far_values(subject: str, executions: Ints, values: Floats) -> Iterator[Clue]:
    if len(values) < FEWEST_VALUES:
        return
    most = max(1, int(LARGEST_CHANCE * len(values)))
    for sign, beyond, within in ((1, "more", "at most"), (-1, "less", "at least")):
        order = np.argsort(sign * values, kind="stable")
        rising = sign * values[order]
        gaps, spans = np.diff(rising)[-most:], rising[-most - 1 : -1] - rising[most]
        for split in len(values) - most + np.flatnonzero(gaps > NARROWEST_GAP * spans):
            near, far = figure(values[order[split - 1]]), figure(values[order[split]])
            size = far if rising[split] == rising[-1] else f"{far} or {beyond}"
            reason = f"{subject} is {size}, where {split:,} other executions have {within} {near}."
            yield Clue(executions[order[split:]], 1 - split / len(values), reason)
