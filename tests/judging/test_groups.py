"""Effects that live as long as a class or another group."""

import itertools

import pytest
from support.scripted import Ends, Group, Suite

from pitbridge.model.coverage import Sharing
from pitbridge.model.trial import Ending
from pitbridge.model.verdict import Status


def does_nothing(jvm):
    pass


def makes_total(jvm):
    jvm.instance["total"] = jvm.value(6, 5)


def checks_total(jvm):
    assert jvm.instance["total"] == 6


def test_every_test_of_a_class_can_kill_a_mutant_in_its_set_up():
    suite = Suite(Group("CartTest", [does_nothing, Group("Nested", [checks_total])], before=makes_total))

    assert suite.verdict().killing_test == "CartTest.checks_total"
    assert suite.coverage.test_names(0) == ["CartTest.does_nothing", "CartTest.checks_total"]


def test_code_that_runs_after_the_last_test_covers_and_kills():
    def checks(jvm):
        assert jvm.value(6, 5) == 6

    assert Suite(Group("CartTest", [does_nothing], after=checks)).verdict().status == Status.KILLED


@pytest.mark.parametrize("is_static", [False, True])
@pytest.mark.parametrize(("mutated", "status"), [(2, Status.SURVIVED), (None, Status.KILLED)])
def test_last_check_of_a_class_counts_only_after_all_its_tests(is_static, mutated, status):
    def seen(jvm):
        return (jvm.read() if is_static else jvm.instance.get("seen")) or 0

    def see(jvm, count):
        jvm.write(count) if is_static else jvm.instance.update(seen=count)

    def sees_one(jvm):
        see(jvm, jvm.value(1, mutated))

    def tidies_up(jvm):
        see(jvm, min(seen(jvm), 1))

    def has_seen_one(jvm):
        assert seen(jvm) == 1

    suite = Suite(Group("CartTest", [sees_one, tidies_up], Sharing.SET_UP, after=has_seen_one))

    assert suite.verdict().status == status
    assert suite.build_detects() == (status == Status.KILLED)


def test_check_that_a_runner_makes_only_of_a_whole_class_kills():
    def finds_unused_stub(jvm):
        assert jvm.is_filtered or jvm.instance["total"] == 6

    suite = Suite(Group("CartTest", [makes_total, does_nothing], Sharing.SET_UP, after=finds_unused_stub))

    assert suite.verdict().killing_test == "CartTest"


@pytest.mark.parametrize("sharing", [Sharing.SET_UP, Sharing.STEPS, Sharing.CONTEXT])
def test_later_test_kills_by_what_an_earlier_one_did(sharing):
    assert Suite(Group("CartTest", [makes_total, checks_total], sharing)).verdict().status == Status.KILLED


def test_step_is_not_tried_without_the_steps_before_it():
    def fills(jvm):
        jvm.instance["items"] = 1

    def adds(jvm):
        assert jvm.instance.get("items", 0) + jvm.value(1, 0) > 0

    assert Suite(Group("CartTest", [fills, adds], Sharing.STEPS)).verdict().status == Status.SURVIVED


def takes_long(jvm):
    jvm.extra_seconds = 0.3
    jvm.instance["items"] = 1


def test_dear_steps_run_only_to_check_a_failure():
    def checks(jvm):
        jvm.value(6, 5, mutant=0)
        assert jvm.value(6, 5, mutant=1) == 6

    suite = Suite(Group("CartTest", [takes_long, checks], Sharing.STEPS))

    assert suite.statuses(0, 1) == [Status.SURVIVED, Status.KILLED]
    assert (suite.screened_on(0), suite.screened_on(1)) == (["checks"], ["checks", "takes_long", "checks"])


@pytest.mark.parametrize("loops", [False, True])
def test_failure_that_dear_steps_would_have_prevented_kills_nothing(loops):
    def adds(jvm):
        if not jvm.instance.get("items", 0) + jvm.value(1, 0):
            raise Ends(Ending.LOOPED) if loops else AssertionError

    assert Suite(Group("CartTest", [takes_long, adds], Sharing.STEPS)).verdict().status == Status.SURVIVED


def test_class_whose_test_fails_without_its_dear_steps_gets_them_from_then_on():
    def checks(jvm):
        assert jvm.instance["items"] + jvm.value(1, 0, mutant=0) + jvm.value(1, 0, mutant=1) == 3

    suite = Suite(Group("CartTest", [takes_long, checks], Sharing.STEPS))

    assert [suite.screened(mutant).status for mutant in (0, 1)] == [Status.KILLED] * 2
    assert suite.screened_on(1)[0] == "takes_long"


def test_killer_without_dear_steps_is_tried_first():
    def checks(jvm):
        assert jvm.value(6, 5) == 6

    def checks_too(jvm):
        checks(jvm)

    suite = Suite(Group("ATest", [takes_long, checks], Sharing.STEPS), Group("BTest", [checks_too], seconds=0.01))

    assert suite.screened().killing_test == "BTest.checks_too"


def test_case_that_only_the_mutant_produces_kills():
    def fails(jvm):
        raise AssertionError

    def cases(jvm):
        return dict(list({"first": does_nothing, "second": fails}.items())[: jvm.value(1, 2)])

    verdict = Suite(Group("CartTest", [], factory=cases)).verdict()

    assert (verdict.status, verdict.killing_test) == (Status.KILLED, "CartTest")


def test_test_whose_name_varies_is_not_taken_to_have_passed():
    def checks(jvm):
        assert jvm.value(6, 5) == 6

    names = itertools.count()
    suite = Suite(Group("CartTest", [], factory=lambda jvm: {f"case {next(names)}": checks}))

    assert suite.verdict().status == Status.KILLED


@pytest.mark.parametrize("skips_screen", [False, True])
def test_failure_that_a_runner_makes_up_for_a_varied_name_kills_nothing(skips_screen):
    def counts(jvm):
        jvm.write(jvm.value(1, 2))
        assert jvm.value(6, 5, mutant=1) == 6

    def reads(jvm):
        jvm.read()

    names = itertools.count()
    cases = Group("ATest", [], factory=lambda jvm: {f"case {next(names)}": counts}, rejects_unknown_names=True)
    suite = Suite(cases, Group("BTest", [reads]))

    assert suite.statuses(1, 0, skips_screen=skips_screen) == [Status.KILLED, Status.SURVIVED]


@pytest.mark.parametrize("skips_screen", [False, True])
def test_earlier_test_whose_name_varies_runs_before_the_test_that_builds_on_it(skips_screen):
    def fills(jvm):
        jvm.write("full")

    def checks(jvm):
        assert (jvm.value(6, 5) == 6) | (jvm.read() == "full")

    names = itertools.count()
    suite = Suite(Group("ATest", [], factory=lambda jvm: {f"case {next(names)}": fills}), Group("BTest", [checks]))
    suite.worker.is_alive = False

    assert suite.statuses(skips_screen=skips_screen) == [Status.SURVIVED]
    assert not suite.build_detects()


def test_thread_that_a_mutant_leaves_running_meets_every_later_test():
    def serves(jvm):
        jvm.library["threads"] = jvm.value(0, 1)

    def counts_threads(jvm):
        assert not jvm.library.get("threads")

    suite = Suite(Group("ATest", [serves]), Group("BTest", [counts_threads]))

    assert suite.verdict().killing_test == "BTest.counts_threads"


def test_test_that_needs_an_earlier_class_runs_after_it():
    def sets_locale(jvm):
        jvm.set_default("de")

    def formats(jvm):
        assert jvm.defaults.get("locale") == "de"
        jvm.value(6, 5)
        assert jvm.value(6, 5, mutant=1) == 6

    suite = Suite(Group("ATest", [sets_locale]), Group("BTest", [formats]))
    suite.worker.is_alive = False

    assert [suite.verdict(mutant).status for mutant in (0, 1)] == [Status.SURVIVED, Status.KILLED]


def test_test_that_its_runner_cannot_pick_out_runs_with_its_class_and_is_not_flaky():
    def checks(jvm):
        assert jvm.value(6, 5) == 6

    def cases(jvm):
        is_filtered = any(names for _, names in jvm.trial.parts)
        return {} if is_filtered else {"checks[0]": checks}

    suite = Suite(Group("DataTest", [], factory=cases))

    assert (suite.verdict().status, suite.clean_runs) == (Status.KILLED, [])
    assert not suite.judge.health.record.flaky


def test_test_that_runs_only_with_its_long_class_comes_after_one_that_can_run_alone():
    def passes(jvm):
        jvm.value(1, 2)
        jvm.value(1, 2, mutant=1)

    def checks(jvm):
        assert jvm.value(6, 5, mutant=1) == 6

    names = itertools.count()
    cases = Group("ATest", [], factory=lambda jvm: {f"case {next(names)}": passes for _ in range(100)}, seconds=0.03)
    suite = Suite(cases, Group("BTest", [checks], seconds=0.3))
    suite.screened(0)

    assert suite.screened(1).status == Status.KILLED
    assert set(suite.screened_on(1)) <= {"BTest", "checks"}
