"""The screen: it looks only for kills, and cheaply."""

import pytest
from support.scripted import Ends, Group, Suite

from pitbridge.judging import order as orders
from pitbridge.judging.facts import Facts
from pitbridge.judging.outcome import Outcome
from pitbridge.model.trial import Ending
from pitbridge.model.verdict import JUDGED_ALONE, Source, Status, Verdict


def checks(jvm):
    assert jvm.value(6, 5) == 6


def ignores(jvm):
    jvm.value(6, 5)


def is_not_infected(jvm):
    assert jvm.value(6, 6) == 6


def test_failing_test_kills_on_a_warm_worker():
    suite = Suite(Group("CartTest", [ignores, checks]))

    verdict = suite.verdict()

    assert (verdict.status, verdict.killing_test, verdict.note) == (Status.KILLED, "CartTest.checks", "")
    assert (suite.clean_runs, suite.new_loaders) == ([], 0)


def test_survivor_is_screened_on_the_classes_that_it_infects_and_confirmed_on_all():
    suite = Suite(Group("CartTest", [ignores, is_not_infected]), Group("TaxTest", [is_not_infected]))

    assert (suite.verdict().status, suite.screened_on()) == (Status.SURVIVED, ["ignores", "CartTest"])
    assert suite.pools == [([0], ["CartTest", "TaxTest"])]


def test_mutant_that_changes_no_value_skips_the_screen():
    suite = Suite(Group("CartTest", [is_not_infected]))
    verdict = suite.verdict()

    assert (verdict.status, verdict.source, suite.screened_on()) == (Status.SURVIVED, Source.PROVED, [])


def test_screen_keeps_to_its_budget_and_leaves_the_other_tests_to_a_pool():
    suite = Suite(*(Group(f"A{number}Test", [ignores]) for number in range(40)), Group("ZTest", [checks]), seconds=0.3)

    assert suite.verdict().killing_test == "ZTest.checks"
    assert len(suite.screened_on()) < 10


def test_budget_counts_the_set_up_of_each_class_once_that_has_been_timed():
    suite = Suite(*(Group(f"A{number:02}Test", [ignores]) for number in range(10)))
    order, tests = orders.TestOrder(Facts(suite.coverage, [], [])), list(range(0, 20, 2))
    assert order.within(tests, 1.0) == tests

    seconds = {test + 1: 0.301 for test in tests} | dict.fromkeys(tests, 0.001)
    order.learn_from(Outcome(seconds=seconds), tests, on_mutant=False)

    assert order.within(tests, 1.0) == tests[:3]
    assert order.seconds([0, 1]) == pytest.approx(0.3, abs=0.01)


def test_likeliest_dear_test_is_tried_past_the_budget():
    suite = Suite(Group("ATest", [ignores]), Group("SubjectTest", [checks], seconds=20))

    assert (suite.verdict().status, suite.clean_runs) == (Status.KILLED, [])


def checks_each(jvm):
    jvm.turns = 10**6
    assert [jvm.value(6, 5, mutant) for mutant in range(3)] == [6] * 3


def test_kills_by_a_long_test_share_one_control_in_a_clean_jvm():
    suite = Suite(Group("SubjectTest", [checks_each], seconds=20))

    assert suite.statuses() == [Status.KILLED] * 3
    assert [trial.mutant for trial in suite.trials] == [0, 1, 2]
    assert [mutants for mutants, _ in suite.pools] == [[], [0], [0], [1], [2]]


def test_long_test_that_reads_what_an_earlier_one_set_is_checked_in_that_state():
    def sets(mode):
        return Group(f"{mode}Test", [lambda jvm: jvm.write(mode)])

    def checks_unless_lax(jvm):
        jvm.turns = 10**6
        assert (jvm.read(), jvm.value(6, 5)) in [("Lax", 5), (jvm.read(), 6)]

    suite = Suite(sets("Lax"), Group("SubjectTest", [checks_unless_lax], seconds=20), sets("Strict"))

    assert (suite.verdict().status, suite.build_detects()) == (Status.SURVIVED, False)


def test_mutant_that_was_too_slow_in_one_long_test_is_not_tried_in_another():
    def hangs(jvm):
        if jvm.value(False, True):
            raise Ends(Ending.SLOW)

    suite = Suite(*(Group(f"Subject{number}Test", [hangs], seconds=20) for number in range(3)))

    assert (suite.verdict().status, suite.screened_on()) == (Status.TIMED_OUT, ["hangs"])


def test_test_whose_values_vary_proves_nothing():
    def draws(jvm):
        jvm.machine["runs"] = runs = jvm.machine.get("runs", 0) + 1
        assert jvm.value(runs, 1) == runs

    assert Suite(Group("CartTest", [draws])).verdict().status == Status.KILLED


def test_killer_of_a_neighbour_is_tried_first():
    def ignores_both(jvm):
        jvm.value(6, 5), jvm.value(6, 5, mutant=1)

    def checks_both(jvm):
        assert jvm.value(6, 5) == jvm.value(6, 5, mutant=1) == 6

    suite = Suite(Group("CartTest", [ignores_both, checks_both]))
    suite.verdict(0)

    assert (suite.verdict(1).status, suite.screened_on(1)) == (Status.KILLED, ["checks_both"])


def test_survivor_without_a_switch_is_settled_in_a_clean_jvm():
    suite = Suite(Group("CartTest", [ignores]), unwoven={0})

    assert (suite.verdict().status, suite.pools) == (Status.SURVIVED, [([0], ["CartTest"])])


def test_test_that_fails_without_any_mutant_kills_nothing_when_its_class_runs():
    def always_fails(jvm):
        raise AssertionError

    suite = Suite(Group("CartTest", [ignores, always_fails], before=ignores))

    assert suite.verdict().status == Status.SURVIVED
    assert "CartTest" in suite.screened_on()


def test_last_killer_is_tried_first():
    suite = Suite(Group("CartTest", [ignores]), Group("TaxTest", [checks], seconds=5))

    verdict = suite.screened(0, Verdict(Status.KILLED, killing_test="TaxTest.checks"))

    assert (verdict.status, set(suite.screened_on())) == (Status.KILLED, {"checks"})


def test_last_killer_that_no_longer_fails_kills_nothing():
    suite = Suite(Group("CartTest", [ignores]))

    for note in ("", f"{JUDGED_ALONE}: its pool failed"):
        alive = suite.screened(0, Verdict(Status.KILLED, killing_test="CartTest.ignores", note=note))
        assert suite.judge.try_alone(0, alive) is None


def test_last_survivor_goes_straight_to_a_pool():
    suite = Suite(Group("CartTest", [ignores]))

    assert suite.screened(0, Verdict(Status.STARTED, passed_classes=("CartTest",))).doubts == ()
    assert suite.trials == []


@pytest.mark.parametrize(("extra_seconds", "classes"), [(0, 9), (6, 1)])
def test_mutant_that_slows_its_tests_down_is_left_to_its_pool(extra_seconds, classes):
    def crawls(jvm):
        jvm.extra_seconds = jvm.value(0.001, extra_seconds)

    suite = Suite(*(Group(f"A{number}Test", [crawls]) for number in range(9)))

    assert suite.verdict().status == Status.SURVIVED
    assert len({name for trial in suite.trials if trial.mutant == 0 for name, _ in trial.parts}) == classes


def test_class_whose_failures_never_recur_alone_is_soon_left_to_confirmation():
    def numbered(number):
        def test(jvm):
            left_before, jvm.instance["left"] = jvm.instance.get("left", 6), jvm.value(6, 5)
            assert left_before == 6

        test.__name__ = f"case{number}"
        return test

    suite = Suite(Group("CartTest", [numbered(each) for each in range(200)]))

    assert suite.verdict().status == Status.KILLED
    assert len(suite.trials) < 20
