"""The weighted score, and the guesses for mutants that did not run."""

import numpy as np
import pandas as pd
import pytest
from support.made_up import mutants_of, plan_by_hand, plan_of, statuses_of

from pitbridge.scoring import estimate, inferred_statuses


def test_example_of_the_thesis_gives_68_percent():
    statuses = pd.Series({0: "SURVIVED", 12: "KILLED", 42: "KILLED", 80: "SURVIVED"})
    plan = plan_by_hand(list(np.repeat([0, 1, 2, 3], [12, 30, 38, 20])), list(statuses.index))

    assert estimate(plan, statuses).score == 68


def test_uncovered_mutants_lower_the_score_but_not_the_test_strength():
    result = estimate(plan_by_hand([0, 0, 0, 1, -1], [0, 3]), pd.Series({0: "TIMED_OUT", 3: "SURVIVED"}))

    assert (result.score, result.test_strength) == (60, 75)


def test_full_run_is_exact():
    mutants = mutants_of(333)
    statuses = statuses_of(mutants)
    result = estimate(plan_of(mutants, 1), statuses)

    assert result.exact
    assert result.low == result.score == result.high == pytest.approx(100 * (statuses == "KILLED").mean())


def test_project_without_coverage_scores_exactly_zero():
    result = estimate(plan_of(mutants_of(5, uncovered=1), 0.5), pd.Series([], dtype=str))

    assert (result.score, result.high, result.exact, result.test_strength) == (0, 0, True, None)


def test_verdicts_outside_the_plan_do_not_count():
    mutants = mutants_of(500)
    plan, statuses = plan_of(mutants, 0.2), statuses_of(mutants)
    with_found_survivors = statuses[plan.table["representative"] | (statuses == "SURVIVED")]

    assert estimate(plan, with_found_survivors) == estimate(plan, statuses[plan.draws])


def test_draw_without_a_verdict_is_not_detected_but_raises_the_upper_bound():
    result = estimate(plan_by_hand([0, 1, 2, 3], [0, 1, 2, 3]), pd.Series(["KILLED", "SURVIVED", "STARTED"]))

    assert (result.low, result.score, result.high, result.exact) == (25, 25, 75, False)


def test_mutants_that_did_not_run_take_their_clusters_majority():
    plan = plan_by_hand([0, 0, 0, 0, 1, 1, 1, -1], [0, 1, 2, 4])
    statuses = pd.Series({0: "SURVIVED", 1: "KILLED", 2: "TIMED_OUT", 4: "SURVIVED", 6: "KILLED"})

    assert inferred_statuses(plan, statuses).to_dict() == {3: "KILLED", 5: "SURVIVED"}


@pytest.mark.parametrize("finished", [0.3, 0.9, 0.99])
def test_interval_of_a_run_that_is_cut_short_still_holds_the_score(finished):
    """Kills finish first, and survivors last."""
    mutants = mutants_of(1000)
    statuses = statuses_of(mutants)
    score, holds = 100 * (statuses == "KILLED").mean(), []
    for seed in range(40):
        plan = plan_of(mutants, 0.2, seed=seed)
        drawn = statuses[plan.draws].sample(frac=1, random_state=seed).sort_values(kind="stable")
        result = estimate(plan, drawn[: round(finished * len(drawn))])
        holds.append(result.low <= score <= result.high)

    assert np.mean(holds) >= 0.95
