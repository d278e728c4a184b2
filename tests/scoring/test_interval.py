"""The 95% interval holds the full score."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.made_up import covered_of, mutants_of, plan_of, population_of, statuses_of

from pitbridge.comparison.accuracy import measure
from pitbridge.scoring import estimate
from pitbridge.scoring.evidence import weigh
from pitbridge.scoring.interval import Z, detected_bounds, stray_reach
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection

MUTANTS = mutants_of(1200)
LUCK = np.random.default_rng(2).random(len(MUTANTS))
GOALS = [Goal(share=0.1), Goal(margin=2)]


def replayed(mutants, statuses, goal, method=Method.BALANCED):
    design = design_for(covered_of(mutants), Selection(method), goal)
    return measure(population_of(mutants, statuses), design, goal, range(1500))


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("goal", GOALS)
def test_interval_holds_for_every_method_without_bias(method, goal):
    found = replayed(MUTANTS, statuses_of(MUTANTS), goal, method)

    assert found.interval_coverage >= 0.94
    assert abs(found.bias) < 0.2 * found.rmse


@pytest.mark.parametrize("survival", [0.002, 0.01, 0.04, 0.96, 0.99, 0.998])
@pytest.mark.parametrize("goal", GOALS)
def test_interval_holds_near_0_and_100(survival, goal):
    assert replayed(MUTANTS, statuses_of(MUTANTS, survival > LUCK), goal).interval_coverage >= 0.94


@pytest.mark.parametrize("goal", GOALS)
def test_interval_holds_when_a_few_strays_hide_in_pure_clusters(goal):
    mutants = mutants_of(1200, harmless=0.5)
    statuses = statuses_of(mutants, (mutants["infecting_tests"] == 0) | (LUCK < 0.03))

    assert replayed(mutants, statuses, goal).interval_coverage >= 0.94


def test_interval_allows_for_four_survivors_that_half_of_the_mutants_often_miss():
    survives = MUTANTS.index.isin(covered_of(MUTANTS).index[::300])

    assert replayed(MUTANTS, statuses_of(MUTANTS, survives), Goal(share=0.5), Method.RANDOM).interval_coverage >= 0.95


def test_lone_survivor_from_a_large_cluster_may_be_the_only_one():
    weights = np.array([5.0] * 100 + [10.0] + [5.0] * 100)
    survived = (weights == 10)[None]
    (evidence,) = weigh(~survived, survived, weights, ordered=True, covered=1010, mutants=1010)

    assert detected_bounds(evidence)[1] == 1009


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.integers(1, 150), st.floats(0.01, 1), st.floats(0, 1), st.sampled_from([Method.BALANCED, Method.RANDOM]))
def test_interval_holds_the_estimate_and_only_scores_that_the_verdicts_allow(count, share, survival, method):
    mutants = mutants_of(count)
    plan, statuses = plan_of(mutants, share, method=method), statuses_of(mutants, LUCK[:count] < survival)
    result, seen = estimate(plan, statuses), statuses[plan.draws]

    lowest, highest = (seen == "KILLED").sum(), plan.covered.sum() - (seen == "SURVIVED").sum()
    assert 100 * lowest / count <= result.low <= result.score <= result.high <= 100 * highest / count
    assert (result.low == result.high) == result.exact or count < 10


@settings(derandomize=True)
@given(st.integers(0, 200), st.integers(0, 200))
def test_reach_of_strays_solves_the_score_test_for_two_poisson_counts(raising, lowering):
    total, lead = raising + lowering, raising - lowering
    reach = stray_reach(total, lead, unit=1)

    variance_at_bound = total / 2 + math.sqrt(total**2 / 4 + reach * (lead + reach))
    assert reach == pytest.approx(Z * math.sqrt(variance_at_bound), rel=1e-5)
