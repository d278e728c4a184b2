"""Gates on a part of the mutants, and the ratchet."""

from itertools import pairwise

import numpy as np
import pytest
from support.made_up import mutants_of, plan_of, statuses_of

from pitbridge.model.limits import Limits
from pitbridge.scoring import estimate
from pitbridge.scoring.gate import Decision
from pitbridge.scoring.ratchet import ratchet
from pitbridge.scoring.thresholds import Thresholds, in_part
from pitbridge.selection.options import Goal, Selection
from pitbridge.selection.rounds import Rounds

MUTANTS = mutants_of(800)
STATUSES = statuses_of(MUTANTS)


def decided(limits, seed, accepted=()):
    rounds, score = Rounds(MUTANTS, Selection(seed=seed), Goal(margin=8)), None
    thresholds = Thresholds(MUTANTS, limits, accepted)
    while (plan := rounds.next_plan(score, None, thresholds.is_open)) is not None:
        known = STATUSES[np.union1d(plan.draws, np.flatnonzero(thresholds.needed_first))]
        score = estimate(plan, known)
        thresholds.look(plan, known)
    return [result.decision for result in thresholds.results]


def results(statuses, share=1.0, seed=1):
    plan = plan_of(MUTANTS, share, seed=seed)
    inferred = plan.covered & ~plan.table["representative"]
    source = np.select([inferred, plan.covered], ["inferred", "run"], "uncovered")
    return plan.table.assign(key=MUTANTS["key"], status=statuses.mask(inferred, ""), source=source)


def score_of(rows):
    return 100 * (STATUSES[rows] == "KILLED").mean()


@pytest.mark.parametrize(("distance", "right"), [(0, Decision.PASSED), (0.001, Decision.FAILED)])
def test_thresholds_at_the_very_score_of_a_part_are_seldom_decided_wrongly(distance, right):
    accepted = MUTANTS["class"] == "shop.part0.Class0"
    kept = ~accepted | (STATUSES == "KILLED")
    limits = Limits(
        score=score_of(kept) + distance,
        strength=score_of(kept & (MUTANTS["covering_tests"] > 0)) + distance,
        parts=(("shop.part1", score_of(in_part(MUTANTS, "shop.part1")) + distance),),
        ignores_accepted=True,
    )

    decisions = np.array([decided(limits, seed, set(MUTANTS["key"][accepted])) for seed in range(40)])

    assert (decisions != right).mean() <= 0.02


def test_package_takes_in_those_below_it_and_no_longer_name():
    assert in_part(MUTANTS.assign(module="m"), "shop").all()
    assert not in_part(MUTANTS, "shop.part").any()


def test_ratchet_on_samples_seldom_sees_a_drop_that_is_not_there_and_sees_a_large_one():
    weaker = STATUSES.mask((STATUSES == "KILLED") & (STATUSES.index % 4 == 0), "SURVIVED")
    before = [results(STATUSES, 0.25, seed) for seed in range(41)]

    alarms = [ratchet(old, new, ()).decision for old, new in pairwise(before)]

    assert alarms.count(Decision.FAILED) <= 1
    assert ratchet(before[1], results(weaker, 0.25), ()).decision == Decision.FAILED


@pytest.mark.parametrize(
    ("status", "is_ignored", "decision"),
    [("SURVIVED", False, Decision.FAILED), ("SURVIVED", True, Decision.PASSED), ("STARTED", False, Decision.UNDECIDED)],
)
def test_ratchet_on_exact_scores_notices_one_mutant(status, is_ignored, decision):
    row = STATUSES.eq("KILLED").idxmax()
    after = results(STATUSES.mask(STATUSES.index == row, status))

    assert ratchet(results(STATUSES), after, {MUTANTS["key"][row]} if is_ignored else ()).decision == decision
