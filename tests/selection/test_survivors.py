"""The search for survivors."""

import numpy as np
import pandas as pd
from support.made_up import covered_of, mutants_of, plan_of, statuses_of

from pitbridge.selection.survivors import likeliest_survivors

MUTANTS = mutants_of(1000)
STATUSES = statuses_of(MUTANTS)
NONE_YET = pd.Series([], dtype=str)


def test_only_covered_mutants_that_were_not_tried_are_offered():
    tried = STATUSES[:500].mask(STATUSES.index[:500] < 50, "STARTED")

    assert sorted(likeliest_survivors(MUTANTS, tried, 10**6)) == list(covered_of(MUTANTS[500:]).index)
    assert len(likeliest_survivors(MUTANTS, STATUSES, 10)) == 0
    assert len(likeliest_survivors(mutants_of(5, uncovered=1), NONE_YET, 10)) == 0


def test_harmless_mutants_come_first():
    harmless = covered_of(MUTANTS).query("infecting_tests == 0").index

    assert set(likeliest_survivors(MUTANTS, NONE_YET, len(harmless))) == set(harmless)


def test_search_learns_which_methods_are_weakly_tested():
    tried = plan_of(MUTANTS, 0.1).draws
    for _ in range(20):
        tried = np.append(tried, likeliest_survivors(MUTANTS, STATUSES[tried], 18))

    assert (STATUSES[tried] == "SURVIVED").sum() >= 0.8 * (STATUSES == "SURVIVED").sum()
