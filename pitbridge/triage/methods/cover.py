"""Picks executions one by one, each for the clues and the code that those before it have not shown."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pitbridge.model.arrays import Floats, Ints
from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.clues.clue import Clue
from pitbridge.triage.methods.cluster_order import draw_sample
from pitbridge.triage.options import Options
from pitbridge.triage.ranking import Ranking
from pitbridge.triage.wording import quoted

SUSPECT_SHARE = 0.02
# Each pick scores every execution again. Those after the last pick are sorted once.
MOST_PICKED = 1_000
# A second execution with the same trait may still fail where the first passes, so the trait keeps some weight.
WEIGHT_KEPT = 0.3
# All the code together weighs this much, so it decides only where the clues do not.
CODE_WEIGHT = 1e-4


def rank_by_coverage(
    executions: Executions, options: Options, clues: Sequence[Clue] = (), clue_weights: Sequence[float] = ()
) -> Ranking:
    code = Counts.joined(executions.predicates, executions.method_calls.worded("{} is called"))
    reaches = code.matrix.astype(bool)
    reachers = np.asarray(reaches.sum(axis=0))
    is_telling = (reachers > 0) & (reachers < len(executions))
    holds = sparse.hstack([_holdings(clues, len(executions)), reaches], format="csr")
    weights = np.concatenate([clue_weights, is_telling * CODE_WEIGHT / max(is_telling.sum(), 1)])
    order, notable = _order(holds, weights.copy(), draw_sample(len(executions), len(executions), options.seed))

    reasons, is_shown = [], weights == 0
    for rank, execution in enumerate(order):
        traits = _traits(holds, execution)
        own, new = traits[traits < len(clues)], traits[~is_shown[traits] & (traits >= len(clues))] - len(clues)
        if len(own):
            reasons.append(clues[own[(weights[own] * WEIGHT_KEPT ** is_shown[own]).argmax()]].reason)
        elif len(new):
            rarest = new[reachers[new].argmin()]
            reasons.append(
                f"It is the first in this list with {quoted(code.names[rarest])}. "
                f"Seen in {reachers[rarest]:,} of {len(executions):,} executions."
            )
        else:
            reasons.append(
                "It is one more look at code run above." if rank < notable else "Nothing about it stands out."
            )
        is_shown[traits] = True
    with_clues = np.count_nonzero(holds[order[notable:], : len(clues)].sum(axis=1))
    suspects = min(notable + int(with_clues), math.ceil(SUSPECT_SHARE * len(executions)))
    return Ranking(order, reasons, suspects, [] if code.names or clues else ["There is no trace to rank by."])


def _order(holds: sparse.csr_array, weights: Floats, waiting: Ints) -> tuple[Ints, int]:
    """Also how many picks it took to show every trait. Ties go to the earlier in `waiting`."""
    picked: list[int] = []
    is_wanted = weights > 0
    while is_wanted.any() and len(picked) < MOST_PICKED:
        best = (holds @ weights)[waiting].argmax()
        picked.append(int(waiting[best]))
        waiting, traits = np.delete(waiting, best), _traits(holds, picked[-1])
        weights[traits] *= WEIGHT_KEPT
        is_wanted[traits] = False
    others = waiting[np.argsort(-(holds @ weights)[waiting], kind="stable")]
    return np.array([*picked, *others]), len(picked)


def _traits(holds: sparse.csr_array, execution: int) -> Ints:
    return np.asarray(holds.indices[holds.indptr[execution] : holds.indptr[execution + 1]])


def _holdings(clues: Sequence[Clue], executions: int) -> sparse.csr_array:
    holders = np.concatenate([np.zeros(0, dtype=np.int64), *(clue.holders for clue in clues)])
    starts = np.cumsum([0, *(len(clue.holders) for clue in clues)])
    return sparse.csc_array((np.ones(len(holders)), holders, starts), shape=(executions, len(clues))).tocsr()
