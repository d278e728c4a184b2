"""`--fail-under` decides as the full run would."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import hypergeom
from support.made_up import covered_of, mutants_of, population_of, run, statuses_of

from pitbridge.comparison.replay import replay
from pitbridge.scoring import estimate
from pitbridge.scoring.gate import Decision, _hypergeometric_tails
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.selection.rounds import Rounds

MUTANTS = mutants_of(1500)
STATUSES = statuses_of(MUTANTS)
POPULATION = population_of(MUTANTS, STATUSES)


@pytest.mark.parametrize("method", [Method.BALANCED, Method.RANDOM])
@pytest.mark.parametrize("distance", [-15, -2, 0, 0.001, 2, 15])
def test_at_most_two_percent_of_decisions_are_wrong(method, distance):
    goal = Goal(fail_under=POPULATION.score + distance)
    design = design_for(covered_of(MUTANTS), Selection(method), goal)
    outcomes = replay(POPULATION, design, goal, range(600))

    right = Decision.PASSED if distance <= 0 else Decision.FAILED
    assert np.mean([outcome.gate != right for outcome in outcomes]) <= 0.02
    if abs(distance) == 15:
        assert np.mean([outcome.estimate.evidence.drawn for outcome in outcomes]) <= 150


def test_score_on_the_threshold_runs_every_mutant_and_passes():
    runs = [run(MUTANTS, STATUSES, Goal(fail_under=POPULATION.score), seed=seed) for seed in range(10)]

    assert sum(result.exact and gate == Decision.PASSED for _, result, gate in runs) >= 9


def test_close_gate_goes_on_beyond_the_share():
    plans, _, gate = run(MUTANTS, STATUSES, Goal(share=0.1, fail_under=POPULATION.score + 1))

    assert len(plans) > 1
    assert gate == Decision.FAILED


def test_gate_is_undecided_when_the_budget_ends_first():
    rounds = Rounds(MUTANTS, Selection(), Goal(budgeted=True, fail_under=POPULATION.score))

    assert rounds.next_plan(estimate(rounds.next_plan(None), STATUSES), affordable=0) is None
    assert rounds.gate == Decision.UNDECIDED


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(1, 5000), st.data())
def test_tail_chances_equal_scipys(pool, data):
    marked, size = data.draw(st.integers(0, pool)), data.draw(st.integers(1, min(pool, 100)))
    expected = hypergeom.sf(np.arange(size + 2) - 1, pool, marked, size)

    assert _hypergeometric_tails(pool, marked, size) == pytest.approx(expected, abs=1e-9)
