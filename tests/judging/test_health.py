"""Only a failure that the mutant caused is a kill."""

import itertools
import random

import pytest
from support.scripted import MUTANTS, Group, Suite

from pitbridge.judging.health import kills_to_repeat
from pitbridge.model import verdict as verdicts
from pitbridge.model.verdict import Status, Verdict


def following(outcomes):
    """A test that checks nothing of any mutant, and passes or fails as it is told."""

    def varies(jvm):
        for mutant in range(MUTANTS):
            jvm.value(6, 5, mutant)
        assert next(outcomes)

    return varies


@pytest.mark.parametrize("seconds", [0.001, 30])
def test_test_that_both_passes_and_fails_is_flaky_whatever_its_length(seconds):
    suite = Suite(Group("CartTest", [following(itertools.cycle([True, False]))]), seconds=seconds)

    assert [suite.verdict(mutant).status for mutant in range(MUTANTS)] == [Status.SURVIVED] * MUTANTS
    assert suite.judge.health.record.flaky == {"CartTest.varies"}


@pytest.mark.parametrize("seed", range(20))
def test_once_a_test_is_flaky_no_other_kills_by_chance(seed):
    draw = random.Random(seed)
    suite = Suite(Group("CartTest", [following(itertools.chain([True], iter(lambda: draw.random() > 0.3, None)))]))
    suite.judge.health.learn(verdicts.TestRecord(flaky=frozenset(["OtherTest.varies"])))

    assert Status.KILLED not in [suite.verdict(mutant).status for mutant in range(MUTANTS)]


def test_steady_killer_is_proven_once_and_then_believed():
    def checks(jvm):
        assert jvm.value(6, 5) == jvm.value(6, 5, mutant=1) == 6

    suite = Suite(Group("CartTest", [checks]))
    suite.judge.health.learn(verdicts.TestRecord(flaky=frozenset(["OtherTest.varies"])))

    assert [suite.verdict(mutant).status for mutant in (0, 1)] == [Status.KILLED, Status.KILLED]
    assert (len(suite.screened_on(0)) > 5, len(suite.screened_on(1))) == (True, 1)


@pytest.mark.parametrize(("survivors", "runs_of_a_kill"), [(1, 4), (80, 2)])
def test_test_that_varied_once_needs_fewer_failures_the_more_often_it_has_passed(survivors, runs_of_a_kill):
    def checks(jvm):
        assert not jvm.machine.pop("clash", False)
        jvm.value(6, 5, mutant=0)
        assert jvm.value(6, 5, mutant=1) == jvm.value(6, 5, mutant=2) == 6

    suite = Suite(Group("CartTest", [checks]))
    for _ in range(survivors):
        suite.screened(0)
    suite.machine["clash"] = True
    suite.screened(0)

    assert [suite.screened(mutant).status for mutant in (1, 2)] == [Status.KILLED] * 2
    assert (len(suite.screened_on(1)) > 5, len(suite.screened_on(2))) == (True, runs_of_a_kill)


@pytest.mark.parametrize(
    ("lapse", "clean_passes", "repeats"),
    [("note_warm_lapse", 0, 1), ("note_clean_lapse", 0, 8), ("note_clean_lapse", 20, 2)],
)
def test_proven_killer_repeats_a_kill_in_clean_jvms_as_its_record_demands(lapse, clean_passes, repeats):
    health, runs = Suite(Group("CartTest", [following(itertools.repeat(True))])).judge.health, []
    health.note_warm_passes([0] * 100)
    health.note_clean_passes([0] * clean_passes)
    getattr(health, lapse)(0)

    for _ in range(2):
        runs.append([])
        assert health.is_steady(0, *[lambda: not runs[-1].append("run")] * 2, is_warm=False)

    assert list(map(len, runs)) == [8, repeats]


@pytest.mark.parametrize(("passes", "stays"), [(1, False), (40, True)])
def test_test_that_seldom_varies_stays_in_the_screen(passes, stays):
    suite = Suite(Group("CartTest", [following(itertools.repeat(True))]))
    suite.judge.health.note_warm_passes([0] * passes)

    for _ in range(2):
        suite.judge.health.note_warm_lapse(0)
    suite.screened(1)

    assert bool(suite.screened_on(1)) == stays


def test_test_that_now_always_fails_leaves_no_verdict():
    suite = Suite(Group("CartTest", [following(itertools.chain([True], itertools.repeat(False)))]))

    verdict = suite.verdict()

    assert (verdict.status, verdict.note) == (Status.STARTED, "CartTest.varies now fails without any mutant")


@pytest.mark.parametrize("teardown_clears", [False, True])
def test_what_one_mutant_left_in_a_library_does_not_kill_the_next(teardown_clears):
    def expects_clean(jvm):
        jvm.value(6, 5, mutant=1)
        assert not (jvm.library.pop if teardown_clears else jvm.library.get)("handler", None)

    def leaks(jvm):
        jvm.library["handler"] = jvm.value(None, "left")

    suite = Suite(Group("CartTest", [expects_clean, leaks]))

    assert [suite.verdict(mutant).status for mutant in (0, 1)] == [Status.SURVIVED, Status.SURVIVED]


def test_test_that_passes_only_once_in_a_jvm_is_left_to_clean_jvms():
    def installs(jvm):
        assert "factory" not in jvm.library
        jvm.library["factory"] = jvm.value(6, 5)
        assert jvm.value(6, 5, mutant=1) == 6

    suite = Suite(Group("CartTest", [installs]))

    assert [suite.verdict(mutant).status for mutant in (0, 1)] == [Status.SURVIVED, Status.KILLED]
    assert not suite.judge.health.record.flaky


def test_kills_are_revoked_once_their_killer_varies():
    def checks(jvm):
        assert not jvm.machine.pop("clash", False)
        jvm.value(6, 5, mutant=1)
        assert jvm.value(6, 5) == 6

    def is_unrelated(jvm):
        assert jvm.value(6, 5, mutant=2) == 6

    suite = Suite(Group("CartTest", [checks]), Group("TaxTest", [is_unrelated]))
    suite.verdicts(0, 2)
    assert suite.judge.health.take_revoked() == []

    suite.machine["clash"] = True

    assert suite.verdict(1).status == Status.SURVIVED
    assert suite.judge.health.take_revoked() == [0]


def test_test_that_fails_in_a_used_jvm_is_struck_off_after_one_new_worker():
    def installs(jvm):
        for mutant in range(MUTANTS):
            jvm.value(6, 5, mutant)
        assert "factory" not in jvm.library
        jvm.library["factory"] = True

    suite = Suite(Group("CartTest", [installs]))
    suite.verdict(0)
    worker = suite.worker

    assert suite.statuses(1, 2) == [Status.SURVIVED] * 2
    assert (worker.is_alive, suite.screened_on(1), suite.screened_on(2)) == (True, [], [])


def test_pools_that_clash_over_something_unknown_end_up_apart_and_no_test_is_called_flaky():
    def uses_database(jvm):
        assert not jvm.clean or jvm.clean.exclusive or not next(jvm.machine["is_in_use"])
        jvm.value(6, 5)

    suite = Suite(Group("ATest", [uses_database]))
    suite.machine["is_in_use"] = itertools.cycle([True, False, False, False])

    assert [suite.verdict().status for _ in range(6)] == [Status.SURVIVED] * 6
    assert (suite.clean_runs[-1].exclusive, suite.judge.health.record.flaky) == (True, frozenset())


def test_flaky_test_has_its_kills_and_one_of_each_unproven_killer_repeated():
    kills = dict(enumerate(Verdict(Status.KILLED, killing_test=name) for name in "ffuupp"))

    assert kills_to_repeat(kills, verdicts.TestRecord()) == []
    assert kills_to_repeat(kills, verdicts.TestRecord(frozenset("f"), frozenset("p"))) == [0, 1, 3]


@pytest.mark.parametrize("collected_before_run", range(2, 7))
def test_test_that_passes_again_only_after_a_garbage_collection_kills_nothing(collected_before_run):
    def registers(jvm):
        jvm.value(6, 5)
        runs = jvm.library["runs"] = jvm.library.get("runs", 0) + 1
        assert runs in (1, collected_before_run), "the name is taken"

    assert Suite(Group("RegistryTest", [registers])).verdict().status == Status.SURVIVED
