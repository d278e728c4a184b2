"""What every method's plans have in common."""

import io
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.made_up import covered_of, mutants_of, plan_of

from pitbridge.runtime.errors import UsageError
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import CHARACTERISTICS, THESIS_CHARACTERISTICS, Goal, Method, Selection
from pitbridge.selection.priorities import priorities
from pitbridge.store.plan_file import plan_from_table

MUTANTS = mutants_of(300)


def drawn_keys(mutants, share=0.25, **selection):
    return set(mutants["key"][plan_of(mutants, share, **selection).draws])


@pytest.mark.parametrize("method", Method)
@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    count=st.integers(1, 60),
    share=st.floats(0.01, 1),
    uncovered=st.sampled_from([0, 0.3, 1]),
    harmless=st.sampled_from([0, 0.3, 1]),
)
def test_representatives_carry_the_weight_of_exactly_the_covered_mutants(method, count, share, uncovered, harmless):
    mutants = mutants_of(count, uncovered=uncovered, harmless=harmless)
    table = plan_of(mutants, share, method=method).table

    assert ((table["cluster"] == -1) == (mutants["covering_tests"] == 0)).all()
    clusters = table[table["cluster"] >= 0].groupby("cluster")["weight"]
    assert clusters.sum().to_numpy() == pytest.approx(clusters.size().to_numpy())
    if method != Method.FCM and (covered := len(covered_of(mutants))):
        assert table["representative"].sum() == max(1, round(share * covered))


@pytest.mark.parametrize("method", Method)
def test_larger_sample_keeps_every_representative_of_a_smaller_one(method):
    covered = covered_of(MUTANTS)
    design = design_for(covered, Selection(method), Goal(margin=2))
    lottery = priorities(covered["key"], [1])
    samples = [set(design.clusters(count).draw(lottery)[0]) for count in range(design.fewest, len(covered) + 1)]

    assert all(smaller < larger for smaller, larger in pairwise(samples))
    assert len(samples[-1]) == len(covered)


@pytest.mark.parametrize("method", Method)
def test_every_mutant_gets_a_weight_of_one_on_average(method):
    covered, draws = covered_of(MUTANTS), 4000
    clusters = design_for(covered, Selection(method), Goal(share=0.25)).clusters(120)
    drawn = clusters.draw(priorities(covered["key"], range(draws)))

    mean_weights = np.bincount(drawn.ravel(), np.tile(clusters.weights, draws), len(covered)) / draws
    assert mean_weights == pytest.approx(1, abs=0.25)


def test_seed_decides_the_draw():
    assert drawn_keys(MUTANTS, seed=5) == drawn_keys(MUTANTS, seed=5) != drawn_keys(MUTANTS, seed=6)


@pytest.mark.parametrize("method", Method)
def test_plan_depends_neither_on_measured_times_nor_on_the_order_of_rows(method):
    shuffled = MUTANTS.assign(test_seconds=9.0).sample(frac=1, random_state=0, ignore_index=True)

    assert drawn_keys(shuffled, method=method) == drawn_keys(MUTANTS, method=method)


def test_stored_plan_reads_back():
    plan = plan_of(MUTANTS, 0.2, method=Method.FCM)
    stored = plan_from_table(pd.read_csv(io.StringIO(plan.table.to_csv(index=False))))

    assert list(stored.draws) == list(plan.draws)
    assert stored.weights == pytest.approx(plan.weights)


def test_damaged_plan_is_refused():
    table = plan_of(MUTANTS, 0.2).table

    with pytest.raises(UsageError, match="cannot be read"):
        plan_from_table(table.drop(columns="weight"))
    with pytest.raises(UsageError, match="do not add up"):
        plan_from_table(table.drop(index=table["weight"].idxmax()))


@pytest.mark.parametrize("method", [Method.BALANCED, Method.WARD])
@pytest.mark.parametrize("name", CHARACTERISTICS)
def test_characteristic_that_is_left_out_has_no_effect(method, name):
    mutants = mutants_of(80, uncovered=0)
    scrambled = mutants.assign(**{name: np.random.default_rng(0).permutation(mutants[name])})
    options = {"method": method, "leave_out": (name,)}

    assert drawn_keys(scrambled, **options) == drawn_keys(mutants, **options)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (lambda: Selection(leave_out=("colour",)), "no characteristic named colour"),
        (lambda: Selection(leave_out=THESIS_CHARACTERISTICS), "no characteristic is left"),
        (lambda: Selection(radius=0), "radius"),
        (lambda: Selection(fuzzifier=1), "fuzzifier"),
        (lambda: Goal(share=0.5, margin=2), "both"),
        (lambda: Goal(share=0), "share"),
        (lambda: Goal(margin=float("nan")), "margin"),
        (lambda: Goal(fail_under=101), "threshold"),
    ],
)
def test_senseless_option_is_refused(wrong, words):
    with pytest.raises(UsageError, match=words):
        wrong()


def test_default_path_loads_no_heavy_library(tmp_path):
    MUTANTS.to_pickle(tmp_path / "mutants")
    program = """
import sys, pandas
from pitbridge.scoring import estimate, group_scores
from pitbridge.selection.options import Goal, Selection
from pitbridge.selection.rounds import Rounds
mutants = pandas.read_pickle(sys.argv[1])
rounds = Rounds(mutants, Selection(), Goal(margin=2, fail_under=60))
plan = rounds.next_plan(None)
statuses = pandas.Series("KILLED", index=plan.draws)
rounds.next_plan(estimate(plan, statuses))
group_scores(mutants, plan, statuses)
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "mutants"], capture_output=True, check=True)

    assert not {b"scipy", b"sklearn", b"skfuzzy", b"matplotlib"} & set(done.stdout.split())
