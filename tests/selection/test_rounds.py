"""When a run goes on, and when it stops."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.made_up import mutants_of, run, statuses_of

from pitbridge.commands.request import Request
from pitbridge.commands.select import rounds_for
from pitbridge.model.settings import ExecutorKind
from pitbridge.scoring import estimate
from pitbridge.scoring.gate import Decision
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.selection.rounds import Rounds

MUTANTS = mutants_of(3000)
STATUSES = statuses_of(MUTANTS)


def test_default_is_a_margin_of_two_points_in_a_few_rounds():
    plans, result, gate = run(MUTANTS, STATUSES, Goal())

    assert 1.5 < result.half_width <= 2
    assert len(plans) <= 6
    assert gate is None


def test_share_takes_one_round():
    assert len(run(MUTANTS, STATUSES, Goal(share=0.3))[0]) == 1


def test_all_run_where_nearly_all_would_be_needed():
    _, result, _ = run(MUTANTS, STATUSES, Goal(margin=0.2))

    assert result.exact
    assert result.score == pytest.approx(100 * (STATUSES == "KILLED").mean())


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    count=st.integers(1, 400),
    uncovered=st.sampled_from([0, 0.5, 1]),
    harmless=st.sampled_from([0, 0.5, 1]),
    margin=st.floats(1e-9, 60),
    threshold=st.none() | st.floats(0, 100),
    budgeted=st.booleans(),
    method=st.sampled_from([Method.BALANCED, Method.RANDOM]),
)
def test_every_run_ends_with_its_goal_met(count, uncovered, harmless, margin, threshold, budgeted, method):
    mutants = mutants_of(count, uncovered=uncovered, harmless=harmless)
    goal = Goal(margin=margin, fail_under=threshold, budgeted=budgeted)
    _, result, gate = run(mutants, statuses_of(mutants), goal, method=method)

    assert result.half_width <= margin
    assert gate != Decision.UNDECIDED


def test_run_ends_although_missing_verdicts_keep_the_interval_wide():
    statuses = STATUSES.mask((STATUSES == "KILLED") & (STATUSES.index % 5 == 1), "STARTED")
    _, result, gate = run(MUTANTS, statuses, Goal(margin=2, fail_under=60))

    assert result.half_width > 2
    assert not result.exact
    assert gate == Decision.UNDECIDED


def test_budget_alone_runs_as_much_as_fits():
    rounds, fits = Rounds(MUTANTS, Selection(Method.RANDOM), Goal(budgeted=True)), 500
    result, done = None, 0
    while (plan := rounds.next_plan(result, affordable=fits - done)) is not None:
        result, done = estimate(plan, STATUSES), len(plan.draws)

    assert 0.9 * fits < done <= fits


def test_ample_budget_ends_at_the_share():
    plans, _, _ = run(MUTANTS, STATUSES, Goal(share=0.2, budgeted=True))

    assert len(plans) > 1
    assert plans[-1].table.equals(run(MUTANTS, STATUSES, Goal(share=0.2))[0][0].table)


@pytest.mark.parametrize(
    ("count", "steps", "goal", "executor", "context_seconds", "is_exact"),
    [
        (400, 100, Goal(), ExecutorKind.WARM, 0, True),
        (3000, 100, Goal(), ExecutorKind.WARM, 0, False),
        (400, 10**8, Goal(), ExecutorKind.WARM, 0, False),
        (400, 100, Goal(margin=2), ExecutorKind.WARM, 0, False),
        (400, 100, Goal(), ExecutorKind.PIT, 0, False),
        (400, 100, Goal(), ExecutorKind.WARM, 0.1, False),
    ],
)
def test_default_is_exact_where_counts_show_that_to_be_cheap(count, steps, goal, executor, context_seconds, is_exact):
    mutants = mutants_of(count).assign(steps=steps)
    export = SimpleNamespace(coverage=SimpleNamespace(context_seconds=context_seconds))

    for seconds in (0.001, 100):
        rounds = rounds_for(export, mutants.assign(test_seconds=seconds), executor, Request(goal=goal))
        plan = rounds.next_plan(None)
        assert estimate(plan, statuses_of(mutants)[plan.draws]).exact == is_exact


def test_rehearsal_with_a_wrong_guess_leaves_the_real_rounds_alone():
    rounds = Rounds(MUTANTS, Selection(), Goal())
    first = rounds.next_plan(None)
    guessed = rounds.rehearsal().next_plan(estimate(first, STATUSES.mask(MUTANTS.index % 3 == 0, "SURVIVED")))

    second = rounds.next_plan(estimate(first, STATUSES))

    assert list(second.draws) == list(run(MUTANTS, STATUSES, Goal())[0][1].draws)
    assert set(second.draws) <= set(guessed.draws)
