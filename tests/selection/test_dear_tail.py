"""Clusters whose representatives are dear to finish are merged."""

import numpy as np
import pytest
from support.made_up import mutants_of, statuses_of

from pitbridge.model.verdict import Pending
from pitbridge.scoring import estimate
from pitbridge.selection.dear_tail import DearTail
from pitbridge.selection.options import Goal, Selection
from pitbridge.selection.priorities import priorities
from pitbridge.selection.rounds import Rounds
from pitbridge.store.plan_file import plan_from_table

MUTANTS = mutants_of(3000, uncovered=0, harmless=0).assign(number=range(3000))
# The first 40 mutants are of one method.
MUTANTS.loc[:39, "method"] = "long"
CROWD = dict.fromkeys(range(40), Pending.POOL)


def plans(pending, mutants=MUTANTS, seed=1, margin=2, share=0.2):
    plan = Rounds(mutants, Selection(seed=seed), Goal(share=share)).next_plan(None)
    return plan, DearTail(mutants, seed, margin).merged(plan, pending)


def dropped(plan, merged):
    return set(plan.draws) - set(merged.draws)


def test_method_with_many_survivors_keeps_fewer_representatives():
    plan, merged = plans(CROWD)

    assert 2 <= len(CROWD.keys() & merged.draws) < len(CROWD.keys() & plan.draws)
    assert dropped(plan, merged) <= CROWD.keys()
    assert set(merged.draws) < set(plan.draws)


def test_merged_plan_is_one_that_could_have_been_drawn():
    _, merged = plans(CROWD | dict.fromkeys(range(100, 3000, 70), Pending.SLOW_KILL))
    table = merged.table.assign(priority=priorities(MUTANTS["key"], [1])[0])

    assert list(merged.draws) == list(table.groupby("cluster")["priority"].idxmin())
    assert list(plan_from_table(table).weights) == list(table.groupby("cluster").size())


@pytest.mark.parametrize(
    ("pending", "mutants"),
    [
        (dict.fromkeys(range(40), Pending.DOUBT), MUTANTS),
        (dict.fromkeys(range(40, 3000, 5), Pending.POOL), MUTANTS),
        (CROWD, MUTANTS.assign(infecting_tests=0)),
    ],
    ids=["cheap-doubts", "two-to-a-method", "riders"],
)
def test_nothing_is_merged_where_that_saves_no_run(pending, mutants):
    assert not dropped(*plans(pending, mutants))


def test_slow_kills_are_merged_across_methods():
    slow = dict.fromkeys(range(100, 3000, 70), Pending.SLOW_KILL)
    plan, merged = plans(slow)

    assert 1 <= len(slow.keys() & merged.draws) <= len(slow.keys() & plan.draws) / 2


def test_nothing_is_merged_that_the_margin_cannot_bear():
    assert not dropped(*plans(CROWD, margin=0.2))


def test_exact_score_stays_exact():
    assert not dropped(*plans(CROWD, share=1))


def test_kills_among_the_merged_count_for_their_true_share():
    mutants = MUTANTS[:200]
    # Only every fourth mutant of the crowd is killed, and the screen has missed those.
    statuses = statuses_of(mutants, survives=(mutants.index >= 40) | (mutants.index % 4 > 0))
    pairs = [plans(CROWD, mutants, seed, margin=25) for seed in range(150)]

    assert np.mean([len(dropped(*pair)) for pair in pairs]) > 2
    assert np.mean([estimate(merged, statuses).score for _, merged in pairs]) == pytest.approx(5, abs=0.8)
