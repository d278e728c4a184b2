"""When a run stops waiting for its last representatives."""

import pytest
from support.made_up import mutants_of, statuses_of

from pitbridge.scoring import estimate
from pitbridge.selection.options import Goal, Selection
from pitbridge.selection.patience import SECONDS_OF_PATIENCE, Patience
from pitbridge.selection.rounds import Rounds

MUTANTS = mutants_of(1000, uncovered=0, harmless=0)
STATUSES = statuses_of(MUTANTS, survives=MUTANTS.index % 5 == 0)


def score_without(open_draws, share=1.0):
    plan = Rounds(MUTANTS, Selection(), Goal(share=share)).next_plan(None)
    return estimate(plan, STATUSES.drop(plan.draws[:open_draws]))


def test_waiting_begins_when_the_margin_is_met():
    patience = Patience(margin=2)

    assert not patience.is_over(score_without(100), now=0)
    assert not patience.is_over(score_without(100), now=1000)
    assert not patience.is_over(score_without(10), now=1001)
    assert not patience.is_over(score_without(5), now=1000 + SECONDS_OF_PATIENCE)
    assert patience.is_over(score_without(5), now=1001 + SECONDS_OF_PATIENCE)
    assert not patience.is_over(score_without(100), now=2000)


def test_open_draws_lower_the_score_by_at_most_the_margin():
    assert score_without(21).half_width < 2
    assert Patience(margin=2).can_bear(score_without(20))
    assert not Patience(margin=2).can_bear(score_without(21))


def test_sample_that_only_just_meets_the_margin_bears_no_open_draw():
    patience = Patience(margin=score_without(0, share=0.25).half_width)

    assert patience.can_bear(score_without(0, share=0.25))
    assert not patience.can_bear(score_without(2, share=0.25))


@pytest.mark.parametrize("share", [0.25, 0.7, 1])
def test_open_draws_stand_for_their_clusters(share):
    plan = Rounds(MUTANTS, Selection(), Goal(share=share)).next_plan(None)

    assert score_without(7, share).evidence.open_mutants == pytest.approx(plan.weights[:7].sum())
