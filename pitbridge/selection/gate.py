"""Decides `--fail-under` from samples, so that all looks together are wrong at most 2% of the time."""

import math
from enum import StrEnum

import numpy as np

from pitbridge.scoring.evidence import Evidence

WRONG_DECISIONS = 0.02
# Half of the allowed error is spent on this many first looks.
EARLY_LOOKS = 4


class Decision(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNDECIDED = "undecided"


def decide(evidence: Evidence, threshold: float, look: int) -> Decision:
    """`look` counts the earlier rounds. Mutants without a verdict count against whichever decision is tested."""
    needed = math.ceil(threshold * evidence.mutants / 100 - 1e-9)
    if evidence.surely_detected >= needed:
        return Decision.PASSED
    if evidence.covered - evidence.surely_undetected < needed:
        return Decision.FAILED
    if evidence.drawn == evidence.covered:
        return Decision.UNDECIDED
    # These allowances add up to WRONG_DECISIONS over any number of looks.
    allowance = WRONG_DECISIONS * EARLY_LOOKS / ((look + EARLY_LOOKS) * (look + EARLY_LOOKS + 1))
    if _chance_of_seeing(evidence.detected_share, needed - 1, evidence) <= allowance:
        return Decision.PASSED
    if _chance_of_seeing(evidence.undetected_share, evidence.covered - needed, evidence) <= allowance:
        return Decision.FAILED
    return Decision.UNDECIDED


def _chance_of_seeing(share: float, marked: int, evidence: Evidence) -> float:
    """The chance that a uniform sample holds this share of marked mutants or more: a hypergeometric tail."""
    from scipy.special import gammaln  # Only a gate pays for this import.

    size = max(1, math.floor(evidence.plain_size + 1e-9))
    seen = np.arange(max(0, size - (evidence.covered - marked)), min(size, marked) + 1)
    unmarked_left = evidence.covered - marked - (size - seen)
    log_ways = -gammaln(np.array([seen, marked - seen, size - seen, unmarked_left]) + 1).sum(axis=0)
    ways = np.exp(log_ways - log_ways.max())
    # A weighted share can fall between two counts, and then takes in part of the lower one.
    return float(ways @ np.clip(seen + 1 - share * size, 0, 1) / ways.sum())
