"""How the score moved between two results, with a 95% interval."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pitbridge.model.mutants import ResultTable
from pitbridge.model.plan import NO_CLUSTER
from pitbridge.model.verdict import DETECTED, Source, Status
from pitbridge.scoring.interval import stray_reach


@dataclass(frozen=True)
class ScoreChange:
    """In points, after less before. When `exact`, `low` and `high` equal `change`."""

    change: float
    low: float
    high: float
    exact: bool
    # Keys of mutants with a verdict in both results, drawn or not. A survivor in new code is new too,
    # and so is a mutant that was killed and has lost its tests.
    new_survivors: tuple[str, ...]
    fixed_survivors: tuple[str, ...]


def score_change(before: ResultTable, after: ResultTable) -> ScoreChange:
    """Both tables need `key`, `cluster`, `representative`, `weight`, `status` and `source`.

    A mutant that both samples drew, with the same weight and verdict, cancels out. So results with the same seed give
    a far narrower interval than their own two would. Results with different seeds give a wide one that still holds.
    """
    old, new = _Result(before), _Result(after)
    change = new.score - old.score
    below, above = _sampling_error(old, new)
    low, high = change - below - old.open_weight, change + above + new.open_weight
    return ScoreChange(
        change=100 * change,
        low=100 * max(low, -1),
        high=100 * min(high, 1),
        exact=low == high,
        new_survivors=tuple(sorted((new.survivors - old.keys) | ((new.survivors | new.uncovered) & old.killed))),
        fixed_survivors=tuple(sorted(old.survivors & new.killed)),
    )


class _Result:
    """Weights and scores are shares of all mutants."""

    def __init__(self, table: pd.DataFrame) -> None:
        table = table.set_index("key")
        measured = table["source"] != Source.INFERRED
        detected, survived = measured & table["status"].isin(DETECTED), measured & (table["status"] == Status.SURVIVED)
        self.keys = set(table.index)
        self.killed, self.survivors = set(table.index[detected]), set(table.index[survived])
        self.uncovered = set(table.index[table["status"] == Status.NO_COVERAGE])
        self.one = 1 / max(len(table), 1)
        weight = table["weight"].where(table["representative"].astype(bool), 0) * self.one
        self.covered = pd.DataFrame({"weight": weight, "detected": detected * 1.0})[table["cluster"] != NO_CLUSTER]
        self.score = float(weight[detected].sum())
        self.open_weight = float(weight[~detected & ~survived & (table["status"] != Status.NO_COVERAGE)].sum())
        pool = weight[weight > self.one]
        # The weight behind an unseen change, and the mean against which a draw's luck is measured.
        self.unit = float(pool @ pool / pool.sum()) - self.one if len(pool) else 0.0
        self.pool_weight, self.pool_detected = float(pool.sum()), float(pool[detected[weight > self.one]].sum())


def _sampling_error(old: _Result, new: _Result) -> tuple[float, float]:
    """How far the true change can lie below and above the estimated one."""
    if not (unit := max(old.unit, new.unit)):
        return 0.0, 0.0
    mean = (old.pool_detected + new.pool_detected) / (old.pool_weight + new.pool_weight)
    was, now = old.covered.align(new.covered, axis=0)
    in_both = (was["weight"].notna() & now["weight"].notna()).to_numpy()
    # A mutant that only one sample drew counts as unchanged, so a verdict that the other lacks does not matter.
    old_part, new_part = ((side["weight"] * (side["detected"] - mean)).fillna(0).to_numpy() for side in (was, now))
    paired = ((was["weight"] > 0) & (now["weight"] > 0)).to_numpy()
    flipped = paired & (was["detected"] != now["detected"]).to_numpy()
    # Where a mutant is known to have come, gone or flipped, its own share is no error.
    weight = np.fmax(was["weight"].to_numpy(), now["weight"].to_numpy())
    one = np.where(weight == was["weight"].to_numpy(), old.one, new.one)
    uncertain = np.where(flipped | ~in_both, 1 - one / np.maximum(weight, one), 1)
    parts = new_part - old_part
    variances = parts**2 * uncertain
    variance, skew = float(variances.sum()), float(variances @ np.sign(parts))
    # In small clusters the reach alone falls about one mutant short of the changes that a sample can miss.
    slack = max(old.one, new.one)
    return stray_reach(variance, -skew, unit) + slack, stray_reach(variance, skew, unit) + slack
