"""Scores by module, package and class."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Ints
from pitbridge.model.mutants import MutantTable
from pitbridge.model.plan import Plan
from pitbridge.scoring.evidence import Evidence, weigh
from pitbridge.scoring.score import Estimate, estimate, outcomes

FEWEST_DRAWS = 10
COLUMNS = ["level", "module", "name", "mutants", "uncovered", "sampled", "score", "low", "high", "exact", "thin"]


class Sample:
    """Estimates the score of any part of a plan's mutants."""

    def __init__(self, plan: Plan, statuses: pd.Series) -> None:
        self._detected, self._undetected = outcomes(statuses, np.arange(len(plan.table)))
        self._covered, self._drawn = plan.covered, plan.table["representative"].to_numpy()
        self._weights = plan.table["weight"].to_numpy()
        self._whole = estimate(plan, statuses)

    def estimate(self, rows: Ints) -> Estimate:
        if len(rows) == len(self._covered):
            return self._whole
        draws, size = rows[self._drawn[rows]], int(self._covered[rows].sum())
        (evidence,) = weigh(
            self._detected[None, draws],
            self._undetected[None, draws],
            # Where every member ran, each stands for itself, whatever it stands for in other groups.
            np.ones(size) if len(draws) == size else self._weights[draws],
            # Clusters cross groups, so a group gets no credit for them.
            ordered=False,
            covered=size,
            mutants=len(rows),
        )
        return Estimate.of(_feasible(evidence))


def group_scores(mutants: MutantTable, plan: Plan, statuses: pd.Series) -> pd.DataFrame:
    """One row for each group. A `thin` group has too few draws for a score, and NaN in its place."""
    sample = Sample(plan, statuses)
    modules = mutants["module"].fillna("")
    packages = mutants["class"].str.replace(r"\.?[^.]*$", "", regex=True)
    scores = []
    for level, names in (("module", modules), ("package", packages), ("class", mutants["class"])):
        places = pd.DataFrame({"module": modules.to_numpy(), "name": names.to_numpy()})
        for (module, name), group in places.groupby(["module", "name"]):
            rows = group.index.to_numpy()
            result = sample.estimate(rows)
            drawn, size = result.evidence.drawn, result.evidence.covered
            # Draws that stand only for themselves say nothing of the members that did not run.
            thin = drawn < size and drawn - (size - result.evidence.pool) < FEWEST_DRAWS
            figures = [math.nan] * 3 if thin else [result.score, result.low, result.high]
            scores.append([level, module, name, len(rows), len(rows) - size, drawn, *figures, result.exact, thin])
    return pd.DataFrame(scores, columns=COLUMNS)


def _feasible(evidence: Evidence) -> Evidence:
    """Weights that come from other groups' mutants can carry a share past what the group's own verdicts allow."""
    pool = max(evidence.pool, 1)
    detected = (evidence.detected - evidence.certain_detected) / pool
    undetected = (evidence.undetected - evidence.certain_undetected) / pool
    return replace(
        evidence,
        detected_share=min(max(evidence.detected_share, detected), 1 - undetected),
        undetected_share=min(max(evidence.undetected_share, undetected), 1 - detected),
    )
