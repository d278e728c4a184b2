"""Picks executions one by one, each for the code and the clues that the executions before it have not shown.

A trait is a clue, a predicate that held, or a method that was called. The last two are the execution's code. Each
pick is the execution whose traits weigh most, and those traits then lose most of their weight, so that many
executions with one fault do not bury another fault.
"""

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
# Each pick scores every execution again, so the executions that are left after this many picks are sorted only once.
MOST_PICKED = 1_000
# A second execution with the same trait may still fail where the first passes, so a trait that is shown keeps this
# share of its weight.
WEIGHT_KEPT = 0.3
# The weight of all the code together, on the scale of the clues' weights in combined.py.
CODE_WEIGHT = 5
# One pick in this many goes by the clues, starting with the first pick. Otherwise a lone wrong value in code that
# many executions share would wait until nearly all the code was shown.
CLUE_INTERVAL = 4
# In such a pick the code's weights are multiplied by this, so that they only break ties.
TIE_BREAK = 1e-5


def rank_by_coverage(
    executions: Executions, options: Options, clues: Sequence[Clue] = (), clue_weights: Sequence[float] = ()
) -> Ranking:
    """Without clues, this is `--method coverage`."""
    code = Counts.joined(executions.predicates, executions.method_calls.worded("{} is called"))
    reaches = code.matrix.astype(bool)
    reachers = np.asarray(reaches.sum(axis=0))
    # A row for each execution and a column for each trait: first the clues, then the code.
    holds = sparse.hstack([_holdings(clues, len(executions)), reaches], format="csr")
    weights = np.concatenate([clue_weights, _code_weights(reachers, len(executions))])
    shuffled = draw_sample(len(executions), len(executions), options.seed)
    order, for_code = _order(holds, weights.copy(), len(clues), shuffled)
    picks = len(for_code)

    reasons, is_shown = [], weights == 0
    for rank, execution in enumerate(order):
        traits = _traits(holds, execution)
        own, new = traits[traits < len(clues)], traits[~is_shown[traits] & (traits >= len(clues))] - len(clues)
        sentences = []
        if len(new) and (not len(own) or (rank < picks and for_code[rank])):
            rarest = new[reachers[new].argmin()]
            sentences.append(
                f"It is the first in this list with {quoted(code.names[rarest])}. "
                f"Seen in {reachers[rarest]:,} of {len(executions):,} executions."
            )
        if len(own):
            sentences.append(clues[own[(weights[own] * WEIGHT_KEPT ** is_shown[own]).argmax()]].reason)
        plain = "It is one more look at code run above." if rank < picks else "Nothing about it stands out."
        reasons.append(" ".join(sentences) or plain)
        is_shown[traits] = True
    with_clues = np.count_nonzero(holds[order[picks:], : len(clues)].sum(axis=1))
    suspects = min(picks + int(with_clues), math.ceil(SUSPECT_SHARE * len(executions)))
    return Ranking(order, reasons, suspects, [] if code.names or clues else ["There is no trace to rank by."])


def _code_weights(reachers: Ints, executions: int) -> Floats:
    """Code weighs more the fewer executions reach it, and nothing if all or none of them do."""
    surprises = np.log(executions / np.where(reachers > 0, reachers, executions))
    return np.asarray(CODE_WEIGHT * surprises / (surprises.sum() or 1))


def _order(holds: sparse.csr_array, weights: Floats, clues: int, waiting: Ints) -> tuple[Ints, list[bool]]:
    """Every execution in order, and for each pick whether code had its full weight in it.

    The first `clues` traits are clues. Picking ends once every trait is shown. Ties go to the earlier in `waiting`.
    """
    clues_first = np.where(np.arange(len(weights)) < clues, 1, TIE_BREAK)
    picked: list[int] = []
    for_code: list[bool] = []
    is_wanted = weights > 0
    while is_wanted.any() and len(picked) < MOST_PICKED:
        for_code.append(len(picked) % CLUE_INTERVAL > 0 and bool(is_wanted[clues:].any()))
        best = (holds @ (weights if for_code[-1] else weights * clues_first))[waiting].argmax()
        picked.append(int(waiting[best]))
        waiting, traits = np.delete(waiting, best), _traits(holds, picked[-1])
        weights[traits] *= WEIGHT_KEPT
        is_wanted[traits] = False
    others = waiting[np.argsort(-(holds @ (weights * clues_first))[waiting], kind="stable")]
    return np.array([*picked, *others]), for_code


def _traits(holds: sparse.csr_array, execution: int) -> Ints:
    return np.asarray(holds.indices[holds.indptr[execution] : holds.indptr[execution + 1]])


def _holdings(clues: Sequence[Clue], executions: int) -> sparse.csr_array:
    holders = np.concatenate([np.zeros(0, dtype=np.int64), *(clue.holders for clue in clues)])
    starts = np.cumsum([0, *(len(clue.holders) for clue in clues)])
    return sparse.csc_array((np.ones(len(holders)), holders, starts), shape=(executions, len(clues))).tocsr()
