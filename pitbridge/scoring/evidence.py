"""What the verdicts of one sample say, in the few numbers that the interval and the gate need."""

from dataclasses import dataclass

import numpy as np

from pitbridge.model.arrays import Flags, Floats


@dataclass(frozen=True)
class Evidence:
    """A draw of weight 1 is certain: it stands only for itself. All other covered mutants form the pool."""

    mutants: int
    covered: int
    drawn: int
    pool: int
    # Counts of draws: of all, and of the certain ones.
    detected: int
    undetected: int
    certain_detected: int
    certain_undetected: int
    # Weighted shares of the pool. What they lack of 1 is the weight of draws without a verdict.
    detected_share: float = 0.0
    undetected_share: float = 0.0
    # The size of a uniform sample of the pool that is as precise as this one would be if clustering gained nothing.
    plain_size: float = 0.0
    # The variance of `detected_share` by the differences between neighbouring clusters; None without neighbours.
    variance: float | None = None
    # The part of that variance due to lone detected draws, less the part due to lone undetected ones.
    skew: float = 0.0

    @property
    def open_mutants(self) -> float:
        """How many mutants the draws without a verdict stand for."""
        certain = self.covered - self.pool - self.certain_detected - self.certain_undetected
        return certain + self.pool * (1 - self.detected_share - self.undetected_share)


def weigh(
    detected: Flags, undetected: Flags, weights: Floats, *, ordered: bool, covered: int, mutants: int
) -> list[Evidence]:
    """Each row of `detected` and `undetected` is one sample, with a column for each weight."""
    certain = weights == 1
    pool = covered - int(certain.sum())
    counted = (detected, undetected, detected[:, certain], undetected[:, certain])
    columns: list[Floats] = [flags.sum(axis=1) for flags in counted]
    if not certain.all():
        columns += _weigh_pool(detected[:, ~certain], undetected[:, ~certain], weights[~certain], ordered, pool)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return [Evidence(mutants, covered, len(weights), pool, *row) for row in rows]


def _weigh_pool(detected: Flags, undetected: Flags, weights: Floats, ordered: bool, pool: int) -> list[Floats]:
    shares = weights / weights.sum()
    detected_share, undetected_share = (detected @ shares).clip(0, 1), (undetected @ shares).clip(0, 1)
    # What each draw adds to the variance, per unit of variance in its cluster.
    leverage = (shares * (shares - 1 / pool)).clip(min=0)
    if ordered and len(weights) > 2:
        variance, skew = _neighbour_moments(detected, leverage)
        moments = [variance, skew]
    else:
        variance, moments = (detected - detected_share[:, None]) ** 2 @ leverage, []
    # Kish's effective size, made smaller where the heavy draws vary more than the others.
    spread = np.maximum(leverage.sum(), variance / np.maximum(detected_share * (1 - detected_share), 1e-12))
    return [detected_share, undetected_share, 1 / (spread + 1 / pool), *moments]


def _neighbour_moments(detected: Flags, leverage: Floats) -> tuple[Floats, Floats]:
    """One draw says nothing of its cluster's variance, so half its squared difference to its neighbours stands in."""
    each_side = leverage / 2
    each_side[[0, -1]] *= 2
    differs = detected[:, 1:] != detected[:, :-1]
    variance = differs @ (each_side[1:] + each_side[:-1]) / 2
    lone, middle = differs[:, 1:] & differs[:, :-1], detected[:, 1:-1]
    skew = (lone & middle) @ leverage[1:-1] - (lone & ~middle) @ leverage[1:-1]
    return variance, skew.clip(-variance, variance)
