"""Scores by module, package and class."""

import pandas as pd
import pytest
from support.made_up import mutants_of, plan_by_hand, plan_of, statuses_of

from pitbridge.scoring import estimate, group_scores

MUTANTS = mutants_of(620)
STATUSES = statuses_of(MUTANTS)
TRUE_SCORES = 100 * (STATUSES == "KILLED").groupby(MUTANTS["class"]).mean()


def scores_at(level, share, seed=1):
    scores = group_scores(MUTANTS, plan_of(MUTANTS, share, seed=seed), STATUSES)
    return scores[scores["level"] == level].set_index("name")


def test_full_run_gives_each_class_its_exact_score():
    classes = scores_at("class", 1)

    assert classes["score"].to_dict() == pytest.approx(TRUE_SCORES.to_dict())
    assert classes["exact"].all()


def test_only_module_has_the_projects_score_and_interval():
    whole = estimate(plan_of(MUTANTS, 0.3), STATUSES)

    assert list(scores_at("module", 0.3).loc["shop", ["score", "low", "high"]]) == [whole.score, whole.low, whole.high]


def test_packages_share_out_the_mutants():
    expected = {"shop.part0": 200, "shop.part1": 200, "shop.part2": 200, "shop.part3": 20}

    assert scores_at("package", 0.3)["mutants"].to_dict() == expected


def test_class_with_few_draws_is_thin_and_has_no_score():
    classes = scores_at("class", 0.3)

    assert list(classes.index[classes["thin"]]) == ["shop.part3.Class6"]
    assert classes["score"].isna().equals(classes["thin"])


def test_draws_that_stand_only_for_themselves_give_no_score_to_the_rest():
    mutants = mutants_of(40, uncovered=0).assign(**{"class": ["A"] * 30 + ["B"] * 10})
    plan = plan_by_hand([*range(20), *[20] * 20], [*range(20), 39])

    assert group_scores(mutants, plan, statuses_of(mutants)).set_index("name")["thin"]["A"]


def test_class_intervals_hold():
    classes = pd.concat(scores_at("class", 0.3, seed) for seed in range(60)).query("not thin")
    truth = TRUE_SCORES[classes.index].to_numpy()

    assert ((classes["low"] <= truth + 1e-9) & (truth - 1e-9 <= classes["high"])).mean() >= 0.94
