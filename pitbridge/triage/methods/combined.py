"""The default method: coverage, with the clues that an execution went wrong on top.

Coverage reveals most faults, because it reaches the rare code where they tend to be. But a faulty execution often
ends early or takes a common branch, and then covers little. The clues find some of those executions.

The clues and their strengths were chosen on the `tuning` set of scripts/benchmarks/triage_faults.py. Its programs have
no numeric columns and no database, so the strength of `far_counts` is untuned. Broken predicate rules, rare trace
steps and rare pairs of input and output are not clues, because there they did about as well without the fault as
with it. The balance of code and clues in cover.py was chosen on commons-cli and commons-validator.
"""

import math

from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.outliers import far_counts, far_numbers
from pitbridge.triage.methods.clues.symptoms import exceptions, output_symptoms
from pitbridge.triage.methods.cover import rank_by_coverage
from pitbridge.triage.options import Options
from pitbridge.triage.ranking import Ranking

# A clue's surprise is -log of the share of executions that have it. A kind of clue that turns up everywhere means
# little, so when the surprises of one kind add up to this, each clue of that kind weighs half as much.
CROWDED = 200
# The most that all clues of one kind can weigh. Exceptions point to the most seeded faults. A word or number that is
# merely rare comes from a rare input as often as from a fault.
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
