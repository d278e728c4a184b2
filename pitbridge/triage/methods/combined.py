"""The default method. It weighs the clues that an execution went wrong, and shows each clue early."""

import math

from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.outliers import far_counts, far_numbers
from pitbridge.triage.methods.clues.symptoms import exceptions, output_symptoms
from pitbridge.triage.methods.cover import rank_by_coverage
from pitbridge.triage.options import Options
from pitbridge.triage.ranking import Ranking

# A kind of clue that turns up everywhere means little. At this total surprise, each of its clues counts half.
CROWDED = 200
# Exceptions notice the most seeded faults. A word or number that is merely rare comes as often from a rare input.
STRONG, USUAL, WEAK = 3, 1, 0.1


def rank_combined(executions: Executions, options: Options) -> Ranking:
    *symptoms, rare_words = output_symptoms(executions)
    kinds = (
        (STRONG, exceptions(executions)),
        *((USUAL, kind) for kind in symptoms),
        (USUAL, far_counts(Counts.joined(executions.reads, executions.writes, executions.measures))),
        (WEAK, rare_words),
        (WEAK, far_numbers(executions.outputs)),
    )
    clues: list[Clue] = []
    weights: list[float] = []
    for strength, kind in kinds:
        found = list(kind)
        surprises = [-math.log(clue.chance) for clue in found]
        scale = strength / (sum(surprises) + CROWDED)
        clues += found
        weights += [scale * surprise for surprise in surprises]
    return rank_by_coverage(executions, options, clues, weights)
