"""The default method: weighs every clue, and picks executions so that each brings clues not yet shown."""

import math

import numpy as np

from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.outliers import far_counts
from pitbridge.triage.methods.clues.outputs import far_numbers, odd_words
from pitbridge.triage.methods.clues.traces import odd_steps
from pitbridge.triage.methods.cluster_order import draw_sample
from pitbridge.triage.methods.rules import mine_rules
from pitbridge.triage.options import Options
from pitbridge.triage.ranking import Ranking

SUSPECT_SHARE = 0.02


def rank_combined(executions: Executions, options: Options) -> Ranking:
    rules, notes = mine_rules(executions.predicates)
    clues = [
        *(Clue(rule.breakers, 1 - rule.confidence, rule.reason) for rule in rules),
        *odd_words(executions),
        *far_numbers(executions.outputs),
        *odd_steps(executions.traces),
        *far_counts(Counts.joined(executions.reads, executions.writes, executions.measures)),
    ]
    shuffled = draw_sample(len(executions), len(executions), options.seed)
    best = {}
    for clue in sorted(clues, key=lambda clue: clue.chance):
        for each in clue.holders.tolist():
            best.setdefault(each, clue.reason)
    order = [*best, *(each for each in shuffled.tolist() if each not in best)]
    reasons = [best.get(each, "Nothing about it stands out.") for each in order]
    return Ranking(np.array(order), reasons, min(len(best), math.ceil(SUSPECT_SHARE * len(order))), notes)
