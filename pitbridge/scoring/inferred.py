"""A guess for each covered mutant that was not run."""

import numpy as np
import pandas as pd

from pitbridge.model.plan import Plan
from pitbridge.model.verdict import Status
from pitbridge.scoring.score import outcomes


def inferred_statuses(plan: Plan, statuses: pd.Series) -> pd.Series:
    """KILLED where most of the cluster's representatives were detected, and otherwise SURVIVED.

    The index holds the covered mutants that have no entry in `statuses`.
    """
    clusters = plan.table["cluster"].to_numpy()
    detected, undetected = outcomes(statuses, plan.draws)
    lead = np.bincount(clusters[plan.draws], weights=1.0 * detected - undetected)
    rows = np.flatnonzero(plan.covered & ~plan.table.index.isin(statuses.dropna().index))
    return pd.Series(np.where(lead[clusters[rows]] > 0, Status.KILLED.value, Status.SURVIVED.value), index=rows)
