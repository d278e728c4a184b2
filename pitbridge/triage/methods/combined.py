"""The default method. Executions that are odd take turns with those that reach code which none above them does.

A fault in code that many executions share makes a few of them odd. A fault in code that few reach has nothing to
differ from, and is found only by looking at each part of the code once.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pitbridge.model.arrays import Floats
from pitbridge.text.figures import counted
from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.clues.outliers import far_counts
from pitbridge.triage.methods.clues.outputs import far_numbers, odd_words
from pitbridge.triage.methods.clues.pairs import odd_pairs
from pitbridge.triage.methods.clues.traces import odd_steps
from pitbridge.triage.methods.cluster_order import draw_sample
from pitbridge.triage.methods.cover import Cover, take_turns
from pitbridge.triage.methods.rules import mine_rules
from pitbridge.triage.options import Options
from pitbridge.triage.ranking import Ranking
from pitbridge.triage.wording import shortened

SUSPECT_SHARE = 0.02
# Each pick scores every execution again. Those after the last pick are sorted once.
MOST_PICKED = 1_000
# A kind of clue that turns up everywhere means little. At this total surprise, each of its clues counts half.
CROWDED = 200
# Reach by itself finds the most seeded faults, but cannot see a wrong output in code that many executions share.
TURNS_FOR_REACH = 2


def rank_combined(executions: Executions, options: Options) -> Ranking:
    kinds, notes = _find_clues(executions)
    clues = [clue for kind in kinds for clue in kind]
    weights = np.concatenate([_weights(kind) for kind in kinds])
    oddness = Cover(_holdings(clues, len(executions)), weights)
    code = Counts.joined(executions.predicates, executions.method_calls.worded("{} is called"))
    holds = sparse.csr_array(code.matrix.astype(bool).astype(float))
    reachers = np.asarray(holds.sum(axis=0))
    reach = Cover(holds, (reachers < len(executions)).astype(float))

    shuffled = draw_sample(len(executions), len(executions), options.seed)
    picked, pickers = take_turns([oddness, *[reach] * TURNS_FOR_REACH], shuffled, MOST_PICKED)
    others = shuffled[~np.isin(shuffled, picked)]
    order = [*picked, *others[np.lexsort((-reach.scores()[others], -oddness.scores()[others]))].tolist()]

    reasons, is_shown = [], reachers == len(executions)
    for rank, execution in enumerate(order):
        own, reached = oddness.traits(execution), reach.traits(execution)
        new = reached[~is_shown[reached]]
        is_shown[new] = True
        if len(new) and not (rank < len(pickers) and pickers[rank] is oddness):
            rarest = new[reachers[new].argmin()]
            reasons.append(_reach_reason(len(new), code.names[rarest], int(reachers[rarest])))
        elif len(own):
            reasons.append(clues[own[weights[own].argmax()]].reason)
        elif rank < len(picked):
            reasons.append("It is another look at behaviour that few executions above it show.")
        else:
            reasons.append("Nothing about it stands out.")
    notable = len(picked) + np.count_nonzero(oddness.scores()[others])
    suspects = min(int(notable), math.ceil(SUSPECT_SHARE * len(executions)))
    return Ranking(np.array(order), reasons, suspects, notes)


def _find_clues(executions: Executions) -> tuple[list[list[Clue]], list[str]]:
    """A list for each kind of clue, and notes."""
    rules, notes = mine_rules(executions.predicates)
    kinds = (
        odd_words(executions),
        far_numbers(executions.outputs),
        odd_pairs(executions),
        odd_steps(executions.traces),
        far_counts(Counts.joined(executions.reads, executions.writes, executions.measures)),
        (Clue(rule.breakers, 1 - rule.confidence, rule.reason) for rule in rules if rule.confidence > 0.5),
    )
    return [list(kind) for kind in kinds], notes


def _weights(kind: Sequence[Clue]) -> Floats:
    surprise = -np.log([clue.chance for clue in kind])
    return np.asarray(surprise / (surprise.sum() + CROWDED))


def _holdings(clues: Sequence[Clue], executions: int) -> sparse.csr_array:
    holders = np.concatenate([np.zeros(0, dtype=np.int64), *(clue.holders for clue in clues)])
    starts = np.cumsum([0, *(len(clue.holders) for clue in clues)])
    return sparse.csc_array((np.ones(len(holders)), holders, starts), shape=(executions, len(clues))).tocsr()


def _reach_reason(new: int, rarest: str, reachers: int) -> str:
    return (
        f"It shows {counted(new, 'behaviour')} that no execution above it does. "
        f"The rarest, seen in {counted(reachers, 'execution')}: {shortened(rarest)}."
    )
