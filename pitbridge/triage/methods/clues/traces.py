"""Clues in the traces: a step that seldom follows the one before it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.surprises import surprises
from pitbridge.triage.wording import shortened


def odd_steps(traces: Sequence[Sequence[str]]) -> Iterator[Clue]:
    for surprise in surprises(pairwise(["its start", *trace, "its end"]) if trace else () for trace in traces):
        reason = (
            f"Its trace goes from {shortened(surprise.before)} to {shortened(surprise.found)}, as only "
            f"{len(surprise.holders):,} of {surprise.among:,} do; {shortened(surprise.usual)} is usual."
        )
        yield Clue(surprise.holders, surprise.chance, reason)
