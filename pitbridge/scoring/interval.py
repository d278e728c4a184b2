"""The 95% interval. Both of its rules are score intervals: they take the variance at the bound, not at the estimate."""

import math

from pitbridge.scoring.evidence import Evidence

Z = 1.959964
# Of one draw's weight. Without it the interval holds too seldom when a sample has only a few survivors.
CONTINUITY = 0.5


def detected_bounds(evidence: Evidence) -> tuple[int, int]:
    """The fewest and the most detected mutants that fit the evidence."""
    fewest, most = evidence.detected, evidence.covered - evidence.undetected
    if not evidence.plain_size or evidence.drawn == evidence.covered:
        return fewest, most
    detected_draws = evidence.detected - evidence.certain_detected
    undetected_draws = evidence.undetected - evidence.certain_undetected
    detected = _lowest_share(evidence.detected_share, detected_draws, -evidence.skew, evidence)
    undetected = _lowest_share(evidence.undetected_share, undetected_draws, evidence.skew, evidence)
    # The full run detects a whole number of mutants, so rounding inwards loses nothing.
    low = evidence.certain_detected + math.ceil(evidence.pool * detected)
    high = evidence.covered - evidence.certain_undetected - math.ceil(evidence.pool * undetected)
    return min(max(low, fewest), most), max(min(high, most), fewest)


def stray_reach(variance: float, skew: float, unit: float) -> float:
    """How far the truth can lie above an estimate whose error comes from rare strays in both directions.

    Each stray moves the estimate by about `unit`. `skew` is the part of `variance` due to strays that raise the
    estimate, less the part due to those that lower it. With both kinds as Poisson counts, the score test's bound is
    the largest root of x³ = Z² (variance + Z² unit²) x + Z⁴ unit skew. With no stray seen, that is Z² units.
    """
    linear, constant = Z**2 * (variance + (Z * unit) ** 2), Z**4 * unit * skew
    if linear <= 0:
        return 0.0
    scale = 2 * math.sqrt(linear / 3)
    return scale * math.cos(math.acos(max(-1, min(1, 3 * constant / (linear * scale)))) / 3)


def _lowest_share(seen: float, draws: int, skew: float, evidence: Evidence) -> float:
    # A share that rests on a few heavy draws is less sure than the sample's size suggests.
    weight = max(1 / evidence.plain_size, seen / max(draws, 1))
    unit = max(0.0, weight - 1 / evidence.pool)
    # Wilson's bound is already cautious for the common outcome, whose correction so shrinks to that for one mutant.
    seen -= CONTINUITY * (weight - seen * unit)
    if seen <= 0:
        return 0.0
    lowest = _wilson_bound(seen, unit)
    if evidence.variance is None:
        return lowest
    return max(lowest, seen - stray_reach(evidence.variance, skew, unit))


def _wilson_bound(seen: float, unit: float) -> float:
    """The lower root t of (seen - t)² = Z² unit t (1 - t)."""
    square = 1 + Z**2 * unit
    middle = (seen + Z**2 * unit / 2) / square
    return middle - math.sqrt(max(middle**2 - seen**2 / square, 0))
