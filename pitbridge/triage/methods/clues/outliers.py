"""Finds the few values that a wide gap parts from all others."""

from collections.abc import Iterator

import numpy as np

from pitbridge.model.arrays import Floats, Ints
from pitbridge.triage.executions import Counts
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.wording import figure, shortened

FEWEST_VALUES = 8
LARGEST_SHARE = 0.1
# As a share of the range that the other values span. A gap needs no assumption about their distribution.
NARROWEST_GAP = 0.5


def far_counts(counts: Counts) -> Iterator[Clue]:
    columns = counts.matrix.tocsc()
    for column, name in enumerate(counts.names):
        values = columns[:, [column]].toarray()[:, 0]
        yield from far_values(f"Its value of {shortened(name)}", np.arange(len(values)), values)


def far_values(subject: str, executions: Ints, values: Floats) -> Iterator[Clue]:
    if len(values) < FEWEST_VALUES:
        return
    most = max(1, int(LARGEST_SHARE * len(values)))
    for sign, beyond, within in ((1, "more", "at most"), (-1, "less", "at least")):
        order = np.argsort(sign * values, kind="stable")
        rising = sign * values[order]
        gaps, spans = np.diff(rising)[-most:], rising[-most - 1 : -1] - rising[most]
        for split in len(values) - most + np.flatnonzero(gaps > NARROWEST_GAP * spans):
            near, far = figure(values[order[split - 1]]), figure(values[order[split]])
            size = far if rising[split] == rising[-1] else f"{far} or {beyond}"
            reason = f"{subject} is {size}, where {split:,} other executions have {within} {near}."
            yield Clue(executions[order[split:]], 1 - split / len(values), reason)
