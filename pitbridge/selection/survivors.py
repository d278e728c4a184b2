"""Which mutants to run next when the aim is to find survivors."""

import numpy as np
import pandas as pd

from pitbridge.selection.arrays import Ints

# Mutants that share these characteristics tend to share a fate. The number is how far apart such groups' log-odds
# of surviving are expected to lie, as a variance.
KINSHIPS = (
    ((), 4.0),
    (("mutator",), 1.0),
    (("class",), 0.5),
    (("class", "method", "descriptor"), 1.0),
    (("class", "method", "line"), 1.0),
    (("class", "mutator"), 0.5),
    (("test_set",), 0.5),
)
SWEEPS = 15


def likeliest_survivors(mutants: pd.DataFrame, statuses: pd.Series, count: int) -> Ints:
    """Up to `count` covered mutants that have no entry in `statuses`, the likeliest survivor first."""
    covered = mutants[mutants["covering_tests"] > 0]
    rows = covered.index.to_numpy()
    untried = ~covered.index.isin(statuses.dropna().index)
    odds = 6.0 * (covered["infecting_tests"] == 0).to_numpy()
    return np.asarray(rows[untried][np.argsort(-odds[untried], kind="stable")[:count]])
