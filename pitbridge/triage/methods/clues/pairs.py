"""Clues in small clusters: an output that like inputs seldom give. Only equal tokens cluster, so all can be used."""

from collections.abc import Iterator

from pitbridge.triage.executions import Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.outputs import LONGEST_TEXT
from pitbridge.triage.methods.clues.surprises import surprises
from pitbridge.triage.methods.tokens import tokenise


def odd_pairs(executions: Executions) -> Iterator[Clue]:
    pairs = zip(executions.inputs, executions.outputs, strict=True)
    for surprise in surprises([(tokenise(given[:LONGEST_TEXT]), tokenise(got[:LONGEST_TEXT]))] for given, got in pairs):
        reason = (
            f"Only {len(surprise.holders):,} of {surprise.among:,} executions with a like input give such an output."
        )
        yield Clue(surprise.holders, surprise.chance, reason)
