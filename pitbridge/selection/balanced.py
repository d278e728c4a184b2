"""The default method: alike mutants side by side in a row, which is cut finest where a verdict is least certain."""

import numpy as np
import pandas as pd

from pitbridge.selection.arrays import Floats, Ints
from pitbridge.selection.clusters import Splitting
from pitbridge.selection.risk import RiskModel, chance, survival_log_odds
from pitbridge.selection.runs import cut_order
from pitbridge.selection.schedule import share_count

# In log-odds. Survivors gather in the same methods, so a band is wide enough to keep neighbours in the code together.
BAND_WIDTH = 1.5
# Neyman's allocation has 0.5, for risks that are known. These are guesses.
RISK_POWER = 0.4
# A cluster is at most this many times as large as is typical, which limits the harm of a wrong guess.
MOST_STRETCH = 1.6


def balanced(covered: pd.DataFrame, share: float | None, model: RiskModel | None = None) -> Splitting:
    """A share limits the number of mutants. Without one, time is what counts, so those that cost none are all run."""
    log_odds = survival_log_odds(covered, model)
    members = _line_up(covered, log_odds)
    mass = _mass(log_odds)[members]
    if share is not None:
        return Splitting(members, cut_order(mass, share_count(share, len(members))), ordered=True)
    # The harmless mutants are the riskiest, and so stand first in the row.
    free = int((covered["infecting_tests"] == 0).sum())
    cuts = np.concatenate([np.arange(1, min(free + 1, len(members))), free + cut_order(mass[free:], 1)])
    return Splitting(members, cuts, ordered=True, free=free)


def _line_up(covered: pd.DataFrame, log_odds: Floats) -> Ints:
    table = covered[["module", "class", "method", "descriptor", "line", "key"]].reset_index(drop=True)
    table["infects"] = covered["infecting_tests"].to_numpy() > 0
    table["band"] = np.floor(-log_odds / BAND_WIDTH)
    table["risk"] = log_odds.round(6)
    order = ["infects", "band", "module", "class", "method", "descriptor", "line", "risk", "key"]
    return table.sort_values(order).index.to_numpy()


def _mass(log_odds: Floats) -> Floats:
    """How much of a cluster each mutant fills, in whole numbers, so that every machine sums them alike."""
    risk = chance(log_odds)
    mass = (risk * (1 - risk)) ** RISK_POWER
    return np.asarray(np.maximum(64 * mass / mass.mean(), 64 / MOST_STRETCH).round())
