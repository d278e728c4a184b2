"""The weighted mutation score (Basarat 2021, section 6.3) and its interval."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Flags, Ints
from pitbridge.model.plan import Plan
from pitbridge.model.verdict import DETECTED, Status
from pitbridge.scoring.evidence import Evidence, weigh
from pitbridge.scoring.interval import detected_bounds


@dataclass(frozen=True)
class Estimate:
    """In percent. When `exact`, `low` and `high` equal `score`."""

    score: float
    low: float
    high: float
    exact: bool
    # Detected over covered mutants; None when no mutant is covered.
    test_strength: float | None
    evidence: Evidence = field(repr=False)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @classmethod
    def of(cls, evidence: Evidence) -> "Estimate":
        # Rounding drops the dust of summed weights, so that a whole number of mutants stays whole.
        detected = round(evidence.certain_detected + evidence.detected_share * evidence.pool, 6)
        low, high = detected_bounds(evidence)
        mutants = max(evidence.mutants, 1)
        return cls(
            score=100 * detected / mutants,
            low=100 * min(low, detected) / mutants,
            high=100 * max(high, detected) / mutants,
            exact=evidence.detected + evidence.undetected == evidence.covered,
            test_strength=100 * detected / evidence.covered if evidence.covered else None,
            evidence=evidence,
        )


def estimate(plan: Plan, statuses: pd.Series) -> Estimate:
    """`statuses` maps mutant rows to statuses. Only the plan's draws count, since others were not chosen by chance.

    A draw without a verdict is not detected in `score` and `low`, and is detected in `high`.
    """
    detected, undetected = outcomes(statuses, plan.draws)
    (evidence,) = weigh(
        detected[None],
        undetected[None],
        plan.weights,
        ordered=plan.ordered,
        covered=int(plan.covered.sum()),
        mutants=len(plan.table),
    )
    return Estimate.of(evidence)


def outcomes(statuses: pd.Series, rows: Ints) -> tuple[Flags, Flags]:
    """Which of the rows are detected, and which are not. A row without a verdict is neither."""
    chosen = statuses.reindex(rows)
    return np.asarray(chosen.isin(DETECTED)), np.asarray(chosen.isin([Status.SURVIVED, Status.NO_COVERAGE]))
