"""The default method: alike mutants side by side in a row, cut finest where a verdict is uncertain and cheap."""

import numpy as np

from pitbridge.model.arrays import Floats, Ints
from pitbridge.model.mutants import MutantTable
from pitbridge.selection.clusters import Splitting
from pitbridge.selection.risk import RiskModel, chance, survival_log_odds
from pitbridge.selection.runs import cut_order
from pitbridge.selection.schedule import share_count

# In log-odds. Survivors gather in the same methods, so a band is wide enough to keep neighbours in the code together.
BAND_WIDTH = 1.5
# Neyman's allocation has 0.5, for risks and costs that are known. These are guesses.
ALLOCATION_POWER = 0.25
# No cluster grows beyond this many times the usual size, which limits the harm of a wrong guess.
MOST_STRETCH = 1.6
# Roughly what takes as long as killing a mutant. A survivor runs all of its tests on top.
TESTS_PER_KILL = 20
STEPS_PER_KILL = 1_000_000
# Costs are rounded down to powers of this, so that a few steps more or less seldom change the plan.
COST_STEP = 4


def balanced(covered: MutantTable, share: float | None, model: RiskModel | None = None) -> Splitting:
    """A share limits the number of mutants. Without one, time is what counts: the plan heeds what each one costs."""
    log_odds = survival_log_odds(covered, model)
    if share is not None:
        same_cost = np.ones(len(covered))
        members = _line_up(covered, log_odds, same_cost)
        cuts = cut_order(_mass(log_odds, same_cost)[members], share_count(share, len(members)))
        return Splitting(members, cuts, ordered=True)
    cost = _expected_cost(covered, log_odds)
    members = _line_up(covered, log_odds, cost)
    free = int((covered["infecting_tests"] == 0).sum())
    costly = members[free:]
    around_free = np.arange(1, min(free + 1, len(members)))
    cuts = np.concatenate([around_free, free + cut_order(_mass(log_odds[costly], cost[costly]), 1)])
    return Splitting(members, cuts, ordered=True, free=free)


def _expected_cost(covered: MutantTable, log_odds: Floats) -> Floats:
    surviving = covered["infecting_tests"] / TESTS_PER_KILL + covered["steps"].clip(lower=0) / STEPS_PER_KILL
    cost = 1 + chance(log_odds) * surviving.to_numpy()
    return np.asarray(COST_STEP ** np.floor(np.log(cost) / np.log(COST_STEP)))


def _line_up(covered: MutantTable, log_odds: Floats, cost: Floats) -> Ints:
    """The mutants that infect no test come first."""
    table = covered[["module", "class", "method", "descriptor", "line", "key"]].reset_index(drop=True)
    table = table.assign(
        infects=covered["infecting_tests"].to_numpy() > 0,
        cost=cost,
        band=np.floor(-log_odds.round(6) / BAND_WIDTH),
        risk=log_odds.round(6),
    )
    order = ["infects", "cost", "band", "module", "class", "method", "descriptor", "line", "risk", "key"]
    return table.sort_values(order).index.to_numpy()


def _mass(log_odds: Floats, cost: Floats) -> Floats:
    """How much of a cluster each mutant fills, in whole numbers, so that every machine sums them alike."""
    risk = chance(log_odds)
    mass = (risk * (1 - risk) / cost) ** ALLOCATION_POWER
    usual = mass.mean() if len(mass) else 1
    return np.asarray((64 * np.maximum(mass / usual, 1 / MOST_STRETCH)).round())
