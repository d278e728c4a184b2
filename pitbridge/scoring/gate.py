"""Decides a threshold from samples, so that all looks together are wrong at most 2% of the time."""

import math
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pitbridge.model.arrays import Floats
from pitbridge.scoring.evidence import Evidence
from pitbridge.scoring.score import Estimate

WRONG_DECISIONS = 0.02
# Half of the allowed error is spent on this many first looks.
EARLY_LOOKS = 4


class Decision(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNDECIDED = "undecided"


class GateResult(NamedTuple):
    # "score", "strength", "part", "survivors" or "ratchet".
    kind: str
    # The module or package, for a part.
    name: str
    limit: float
    # What was measured or estimated. None if there was nothing to judge.
    value: float | None
    decision: Decision


class Gate:
    """One threshold, over the rounds of a run."""

    def __init__(self, threshold: float) -> None:
        self.threshold, self.decision = threshold, Decision.UNDECIDED
        self._looks = 0

    def look(self, estimate: Estimate) -> None:
        decision = decide(estimate.evidence, self.threshold, self._looks)
        self._looks += 1
        # A decision stands unless a later round overturns it, or the estimate has since crossed the threshold.
        agrees = (estimate.score >= self.threshold) == (self.decision == Decision.PASSED)
        if decision != Decision.UNDECIDED or not agrees:
            self.decision = decision


def worst(decisions: Collection[Decision]) -> Decision | None:
    return next((each for each in (Decision.FAILED, Decision.UNDECIDED, Decision.PASSED) if each in decisions), None)


def decide(evidence: Evidence, threshold: float, look: int) -> Decision:
    """`look` counts the earlier rounds. Mutants without a verdict count against whichever decision is tested."""
    needed = math.ceil(threshold * evidence.mutants / 100 - 1e-9)
    if evidence.detected >= needed:
        return Decision.PASSED
    if evidence.covered - evidence.undetected < needed:
        return Decision.FAILED
    if not evidence.plain_size:
        return Decision.UNDECIDED
    # These rates add up to WRONG_DECISIONS over any number of looks.
    error_rate = WRONG_DECISIONS * EARLY_LOOKS / ((look + EARLY_LOOKS) * (look + EARLY_LOOKS + 1))
    detected_if_just_failing = needed - 1 - evidence.certain_detected
    if _chance_of_seeing(evidence.detected_share, detected_if_just_failing, evidence) <= error_rate:
        return Decision.PASSED
    undetected_if_just_passing = evidence.covered - needed - evidence.certain_undetected
    if _chance_of_seeing(evidence.undetected_share, undetected_if_just_passing, evidence) <= error_rate:
        return Decision.FAILED
    return Decision.UNDECIDED


def _chance_of_seeing(share: float, marked: int, evidence: Evidence) -> float:
    """The chance that a uniform sample of the pool holds this share of marked mutants or more."""
    if share * evidence.pool <= marked:
        return 1.0
    size = max(1, math.floor(evidence.plain_size + 1e-9))
    tails = _hypergeometric_tails(evidence.pool, marked, size)
    # A weighted share can fall between two counts, and then takes in part of the lower one.
    whole, part = divmod(share * size, 1)
    return float((1 - part) * tails[int(whole)] + part * tails[int(whole) + 1])


@lru_cache(maxsize=256)
def _hypergeometric_tails(pool: int, marked: int, size: int) -> Floats:
    """The chance of each count from 0 to `size + 1`, or more. SciPy has this, but takes a second to import."""
    fewest, most = max(0, size - (pool - marked)), min(size, marked)
    counts = np.arange(fewest, most)
    next_over_this = (marked - counts) / (counts + 1) * (size - counts) / (pool - marked - size + counts + 1)
    log_ways = np.concatenate([[0], np.cumsum(np.log(next_over_this))])
    ways = np.zeros(size + 2)
    ways[fewest : most + 1] = np.exp(log_ways - log_ways.max())
    return np.asarray(np.cumsum(ways[::-1])[::-1] / ways.sum())
