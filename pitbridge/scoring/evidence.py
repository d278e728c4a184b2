"""What the verdicts of one sample say, in the few numbers that the interval and the gate need."""

from dataclasses import dataclass

import numpy as np

from pitbridge.selection.arrays import Flags, Floats

# Neighbours that all agree do not prove that their clusters are pure, so this many disagreements are assumed on top.
ASSUMED_DISAGREEMENTS = 1.0


@dataclass(frozen=True)
class Evidence:
    mutants: int
    covered: int
    drawn: int
    surely_detected: int
    surely_undetected: int
    # Weighted shares of the covered mutants. What they lack of 1 is the weight of draws without a verdict.
    detected_share: float
    undetected_share: float
    # The size of a uniform sample that is as precise as this one would be if clustering had gained nothing.
    plain_size: float
    # By how much clustering lowers the variance of `detected_share` below that uniform sample's.
    gain: float


def weigh(
    detected: Flags, undetected: Flags, weights: Floats, *, ordered: bool, covered: int, mutants: int
) -> list[Evidence]:
    """Each row of `detected` and `undetected` is one sample, with a column for each weight."""
    drawn = len(weights)
    if not drawn:
        return [Evidence(mutants, covered, 0, 0, 0, 0.0, 0.0, 0.0, 0.0)] * len(detected)
    shares = weights / weights.sum()
    detected_share, undetected_share = (detected @ shares).clip(0, 1), (undetected @ shares).clip(0, 1)
    # What each draw adds to the variance, per unit of variance in its cluster: nothing if it stands only for itself.
    leverage = (shares * (shares - 1 / covered)).clip(min=0)
    unit_variance = detected_share * (1 - detected_share)
    if ordered and drawn > 2:
        variance = _neighbour_variance(detected, leverage)
        assumed = ASSUMED_DISAGREEMENTS / 2 * (shares @ leverage)
        gain = (leverage.sum() * unit_variance - variance - assumed).clip(min=0)
    else:
        variance = (detected - detected_share[:, None]) ** 2 @ leverage
        gain = np.zeros(len(detected))
    # Kish's effective size, made smaller where the heavy draws vary more than the others.
    spread = np.maximum(leverage.sum(), variance / np.maximum(unit_variance, 1e-12))
    plain_size = 1 / (spread + 1 / covered)
    columns = (detected.sum(axis=1), undetected.sum(axis=1), detected_share, undetected_share, plain_size, gain)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return [Evidence(mutants, covered, drawn, *row) for row in rows]


def _neighbour_variance(detected: Flags, leverage: Floats) -> Floats:
    """One draw says nothing of its cluster's variance, so half its squared difference to its neighbours stands in."""
    each_side = leverage / 2
    each_side[[0, -1]] *= 2
    return np.asarray((detected[:, 1:] != detected[:, :-1]) @ (each_side[1:] + each_side[:-1]) / 2)
