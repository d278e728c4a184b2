"""How the score moved between two results."""

import numpy as np
import pytest
from support.made_up import mutants_of, plan_of, statuses_of

from pitbridge.scoring import estimate
from pitbridge.scoring.difference import score_change

MUTANTS = mutants_of(800)
BEFORE = statuses_of(MUTANTS)
AFTER = BEFORE.mask((BEFORE == "SURVIVED") & (BEFORE.index % 3 == 0), "KILLED")


def results(statuses, share=0.25, seed=1):
    """Of as many of the mutants as have a status."""
    mutants = MUTANTS[: len(statuses)]
    plan = plan_of(mutants, share, seed=seed)
    inferred = plan.covered & ~plan.table["representative"]
    source = np.select([inferred, plan.covered], ["inferred", "run"], "uncovered")
    return plan.table.assign(key=mutants["key"], status=statuses.mask(inferred, ""), source=source)


def true_change(before, after):
    return 100 * ((after == "KILLED").mean() - (before == "KILLED").mean())


def test_two_full_runs_give_the_exact_change():
    found = score_change(results(BEFORE[:700], 1), results(AFTER, 1))

    assert found.exact
    assert found.low == found.high == found.change == pytest.approx(true_change(BEFORE[:700], AFTER))


def test_change_is_the_difference_of_the_two_scores():
    before, after = estimate(plan_of(MUTANTS, 0.1), BEFORE), estimate(plan_of(MUTANTS, 0.3), AFTER)

    assert score_change(results(BEFORE, 0.1), results(AFTER, 0.3)).change == pytest.approx(after.score - before.score)


def test_same_draw_gives_a_narrow_interval_that_still_allows_for_unseen_changes():
    found = score_change(results(BEFORE), results(BEFORE))

    assert found.low < found.change == 0 < found.high < estimate(plan_of(MUTANTS, 0.25), BEFORE).half_width / 2


def test_swapping_the_results_mirrors_the_interval():
    old, new = results(BEFORE[:700]), results(AFTER, 0.4)
    forth, back = score_change(old, new), score_change(new, old)

    assert (forth.low, forth.high) == pytest.approx((-back.high, -back.low))


@pytest.mark.parametrize(
    ("before", "share", "seed_offset"),
    [(BEFORE, 0.25, 0), (BEFORE[:600], 0.25, 0), (BEFORE, 1, 0), (BEFORE, 0.25, 1000)],
    ids=["new tests", "new code", "full baseline", "another seed"],
)
def test_interval_holds(before, share, seed_offset):
    found = [score_change(results(before, share, seed + seed_offset), results(AFTER, seed=seed)) for seed in range(40)]

    assert sum(not one.low <= true_change(before, AFTER) <= one.high for one in found) <= 3


def test_a_killed_mutant_that_has_lost_its_tests_is_a_new_survivor():
    old, new = results(BEFORE, 1), results(BEFORE, 1)
    lost = old.query("status == 'KILLED'").index[0]
    new.loc[lost, ["status", "source"]] = ["NO_COVERAGE", "uncovered"]

    assert score_change(old, new).new_survivors == (new["key"][lost],)


def test_survivors_are_new_or_fixed_only_by_measured_verdicts():
    old, new = results(BEFORE[:700], 1), results(BEFORE, 1)
    lost, fixed, unknown = old.query("status == 'KILLED'").index[0], *old.query("status == 'SURVIVED'").index[:2]
    new.loc[[lost, fixed], "status"] = ["SURVIVED", "KILLED"]
    old.loc[unknown, ["status", "source"]] = ["", "inferred"]
    found = score_change(old, new)

    in_new_code = new[700:].query("status == 'SURVIVED'")["key"]
    assert set(found.new_survivors) == {new["key"][lost], *in_new_code}
    assert found.fixed_survivors == (new["key"][fixed],)


def test_missing_verdict_keeps_the_change_from_being_exact():
    stuck = BEFORE.mask(BEFORE.index == (BEFORE == "KILLED").idxmax(), "STARTED")
    found = score_change(results(BEFORE, 1), results(stuck, 1))

    assert not found.exact
    assert (found.low, found.high) == pytest.approx((-100 / len(MUTANTS), 0))
