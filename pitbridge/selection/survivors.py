"""Which mutants to run next when the aim is to find survivors."""

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Flags, Floats, Ints
from pitbridge.model.mutants import MutantTable, is_covered
from pitbridge.scoring.score import outcomes
from pitbridge.selection.risk import RiskModel, chance, survival_log_odds

# Mutants that share these characteristics tend to share a verdict. The number is how far apart such groups' log-odds
# of surviving are expected to lie, as a variance.
GROUPINGS = (
    ((), 1.0),
    (("mutator", "opcode"), 0.5),
    (("class",), 0.5),
    (("class", "method", "descriptor"), 1.0),
    (("class", "method", "line"), 1.0),
    (("class", "method", "line", "opcode"), 1.0),
    (("class", "mutator"), 0.5),
    (("test_set",), 0.5),
)
SWEEPS = 10


def likeliest_survivors(mutants: MutantTable, statuses: pd.Series, count: int, model: RiskModel | None = None) -> Ints:
    """Up to `count` covered mutants that have no entry in `statuses`, the likeliest survivor first.

    Each call learns from all of `statuses`, so small batches find more than one large one.
    """
    covered = mutants[is_covered(mutants)]
    rows = covered.index.to_numpy()
    detected, survived = outcomes(statuses, rows)
    log_odds = _learn(covered, survival_log_odds(covered, model), detected | survived, survived)
    untried = ~covered.index.isin(statuses.dropna().index)
    return np.asarray(rows[untried][np.argsort(-log_odds[untried], kind="stable")[:count]])


def _learn(covered: MutantTable, prior: Floats, judged: Flags, survived: Flags) -> Floats:
    """A logistic model with a random effect for every group, fitted by Newton steps on one grouping at a time."""
    names = {name for grouping, _ in GROUPINGS for name in grouping}
    codes = {name: pd.factorize(covered[name], use_na_sentinel=False)[0] for name in names}
    groups = [_number_groups([codes[name] for name in grouping], len(covered)) for grouping, _ in GROUPINGS]
    effects = [np.zeros(group.max(initial=0) + 1) for group in groups]
    log_odds = prior.copy()
    for _ in range(SWEEPS):
        for group, effect, (_, variance) in zip(groups, effects, GROUPINGS, strict=True):
            expected = chance(log_odds[judged])
            surprise = np.bincount(group[judged], survived[judged] - expected, len(effect))
            curvature = np.bincount(group[judged], expected * (1 - expected), len(effect))
            # A full step overshoots where the prior was confident and wrong.
            step = ((surprise - effect / variance) / (curvature + 1 / variance)).clip(-1, 1)
            effect += step
            log_odds += step[group]
    return log_odds


def _number_groups(columns: list[Ints], length: int) -> Ints:
    groups = np.zeros(length, dtype=np.int64)
    for codes in columns:
        groups = pd.factorize(groups * length + codes)[0]
    return groups
