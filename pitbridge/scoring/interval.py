"""The 95% interval: Wilson's score interval, for a finite population and a clustered sample."""

import math

from pitbridge.scoring.evidence import Evidence

Z = 1.959964
# Of one draw's weight. Without it the interval holds too seldom when a sample has only a few survivors.
CONTINUITY = 0.5


def detected_bounds(evidence: Evidence) -> tuple[int, int]:
    """The fewest and the most detected mutants that fit the evidence."""
    fewest, most = evidence.surely_detected, evidence.covered - evidence.surely_undetected
    if evidence.drawn in (0, evidence.covered):
        return fewest, most
    low = evidence.covered * _lowest_share(evidence.detected_share, evidence)
    high = evidence.covered * (1 - _lowest_share(evidence.undetected_share, evidence))
    # The full run detects a whole number of mutants, so rounding inwards loses nothing.
    return min(max(math.ceil(low), fewest), most), max(min(math.floor(high), most), fewest)


def _lowest_share(seen: float, evidence: Evidence) -> float:
    """The lower root t of (seen - t)² = Z² (spread t (1 - t) - gain), with `seen` corrected for continuity."""
    seen -= CONTINUITY / evidence.plain_size
    if seen <= 0:
        return 0.0
    spread = 1 / evidence.plain_size - 1 / evidence.covered
    square = 1 + Z**2 * spread
    middle = (seen + Z**2 * spread / 2) / square
    discriminant = middle**2 - (seen**2 + Z**2 * evidence.gain) / square
    return min(seen, middle - math.sqrt(max(discriminant, 0)))
