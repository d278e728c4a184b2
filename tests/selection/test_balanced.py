"""The default method."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from support.made_up import PACKAGE, covered_of, mutants_of, plan_of, population_of, run, statuses_of

from pitbridge.comparison.accuracy import measure
from pitbridge.selection.balanced import balanced
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.selection.risk import survival_log_odds
from pitbridge.selection.runs import cut_order

MUTANTS = mutants_of(2000)


def test_error_is_well_below_a_uniform_samples_where_survivors_gather():
    in_weak_class = MUTANTS.index // 100 % 4 == 0
    survives = np.random.default_rng(3).random(len(MUTANTS)) < np.where(in_weak_class, 0.85, 0.03)
    goal, population = Goal(share=0.25), population_of(MUTANTS, statuses_of(MUTANTS, survives))
    ours, uniform = (
        measure(population, design_for(covered_of(MUTANTS), Selection(method), goal), goal, range(500))
        for method in (Method.BALANCED, Method.RANDOM)
    )

    assert ours.rmse < 0.8 * uniform.rmse
    assert ours.mean_half_width < 2.4 * ours.rmse


def test_clusters_are_smaller_where_the_verdict_is_less_certain():
    covered = covered_of(mutants_of(2000, harmless=0))
    clusters = balanced(covered, 0.1, {"base": -4, "operator=MathMutator": 4}).clusters(180)
    sizes = pd.Series(clusters.sizes[clusters.labels]).groupby(covered["mutator"].to_numpy()).mean()

    assert 1.5 * sizes[PACKAGE + "MathMutator"] < sizes[PACKAGE + "VoidMethodCallMutator"]


def test_harmless_mutants_all_run_for_a_margin_but_do_not_use_up_a_share():
    harmless = covered_of(MUTANTS).query("infecting_tests == 0").index
    plans, _, _ = run(MUTANTS, statuses_of(MUTANTS), Goal(margin=5))

    assert set(plans[0].table["weight"][harmless]) == {1}
    assert plan_of(MUTANTS, 0.1).table["representative"][harmless].mean() < 0.15


def test_deleting_a_method_keeps_most_representatives():
    edited = MUTANTS[MUTANTS["method"] != "method77"].reset_index(drop=True)
    before, after = (set(table["key"][plan_of(table, 0.25).draws]) for table in (MUTANTS, edited))

    assert len(before & after) > 0.75 * len(after)


def test_shipped_model_ranks_a_removed_call_above_a_negated_condition():
    covered = covered_of(mutants_of(300, harmless=0))
    risk = pd.Series(survival_log_odds(covered)).groupby(covered["mutator"].to_numpy()).mean()

    assert risk[PACKAGE + "VoidMethodCallMutator"] > risk[PACKAGE + "NegateConditionalsMutator"]


def test_unknown_operator_and_unknown_reach_still_give_a_plan():
    foreign = MUTANTS.assign(mutator="com.acme.OwnMutator", reached=-1, test_set="", steps=0)

    assert len(plan_of(foreign, 0.1).draws) == round(len(covered_of(foreign)) / 10)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 1000), min_size=1, max_size=80), st.data())
def test_row_is_cut_once_at_every_position(mass, data):
    cuts = cut_order(np.array(mass, dtype=float), data.draw(st.integers(1, len(mass))))

    assert sorted(cuts) == list(range(1, len(mass)))


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 500), st.data())
def test_even_row_is_cut_evenly_at_the_wanted_count(length, data):
    count = data.draw(st.integers(1, length))
    sizes = np.diff([0, *sorted(cut_order(np.ones(length), count)[: count - 1]), length])

    assert sizes.max() - sizes.min() <= 1
