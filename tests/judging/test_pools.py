"""Confirmation: mutants share runs of the suite, and none hides or kills another."""

import pytest
from support.scripted import Ends, Group, Suite

from pitbridge.judging.judge import Alive
from pitbridge.judging.kills import Doubt
from pitbridge.model.trial import Ending
from pitbridge.model.verdict import Source, Status

KILLED, SURVIVED = Status.KILLED, Status.SURVIVED


def ignoring(*mutants, name="ignores"):
    def test(jvm):
        for mutant in mutants:
            jvm.value(6, 5, mutant)

    test.__name__ = name
    return test


def strangers(count):
    """Mutants of different classes, each with a test class of its own."""
    classes = [Group(f"A{number:02}Test", [ignoring(number)]) for number in range(count)]
    return classes, [f"Subject{number}.method" for number in range(count)]


def test_survivors_share_one_run_of_the_suite():
    classes, methods = strangers(30)
    suite = Suite(*classes, methods=methods)

    assert suite.statuses(*range(30)) == [SURVIVED] * 30
    assert suite.pools == [(list(range(30)), list(suite.classes))]


def test_culprit_is_sought_with_the_failing_class_and_judged_alone():
    def checks(jvm):
        assert jvm.value(6, 5, mutant=7) == 6 or not jvm.clean

    classes, methods = strangers(30)
    suite = Suite(*classes, Group("ZTest", [checks]), methods=methods)

    assert suite.statuses(*range(30), skips_screen=True) == [SURVIVED] * 7 + [KILLED] + [SURVIVED] * 22
    assert [mutants for mutants, classes in suite.pools if classes == ["ZTest"]] == [[], [7], [7]]
    assert sum(len(classes) > 1 for _, classes in suite.pools) == 2


def test_culprit_that_halving_has_found_must_fail_once_more_alone():
    def checks(jvm):
        jvm.value(6, 5, mutant=1)
        assert jvm.value(6, 5, mutant=0) == 6 or not jvm.clean

    own = [Group(f"A{mutant}Test", [ignoring(mutant, name=name) for name in "abc"]) for mutant in (0, 1)]
    suite = Suite(*own, Group("ZTest", [checks]), methods=["Cart.total", "Price.net"])

    assert suite.statuses(0, 1, skips_screen=True) == [KILLED, SURVIVED]
    assert [mutants for mutants, classes in suite.pools if classes == ["ZTest"]] == [[], [0, 1], [0], [0]]


@pytest.mark.parametrize(("seconds", "is_awaited"), [(0.1, False), (60, True)])
def test_pools_wait_for_a_try_alone_only_if_the_suite_is_far_longer(seconds, is_awaited):
    suite = Suite(Group("ATest", [ignoring(0)]), Group("LongTest", [ignoring()], seconds=seconds))

    assert suite.judge.is_worth_awaiting(Alive((Doubt(0, "a test failed on the original too"),))) == is_awaited


def test_culprit_that_the_screen_had_no_time_for_is_found_on_a_warm_worker():
    def checks(jvm):
        assert jvm.value(6, 5, mutant=7) == 6

    classes, methods = strangers(30)
    suite = Suite(*classes, Group("ZTest", [checks]), methods=methods)

    assert suite.statuses(*range(30), skips_screen=True).count(KILLED) == 1
    assert [len(mutants) for mutants, _ in suite.pools] == [30, 29]


def test_culprit_is_sought_on_a_warm_worker_with_the_failing_test_where_its_class_takes_too_long():
    def checks(jvm):
        assert [jvm.value(6, 5, mutant) for mutant in range(30)][7] == 6

    def takes_a_while(jvm):
        jvm.extra_seconds = 0.9

    own = [Group(f"A{mutant:02}Test", [ignoring(mutant, name=name) for name in "abc"]) for mutant in range(30)]
    suite = Suite(*own, Group("ZTest", [checks, takes_a_while]), methods=strangers(30)[1])

    assert suite.statuses(*range(30), skips_screen=True).count(KILLED) == 1
    assert [classes for _, classes in suite.pools if classes == ["ZTest"]] == []


def test_what_a_mutant_leaves_in_a_library_kills_it_in_a_later_class():
    def leaks(jvm):
        jvm.library["request"] = jvm.value(None, "r1", mutant=3)

    def expects_none(jvm):
        assert jvm.library.get("request") is None

    classes, methods = strangers(8)
    suite = Suite(Group("ATest", [leaks]), *classes, Group("ZTest", [expects_none]), methods=methods)

    assert suite.statuses(*range(8)) == [SURVIVED] * 3 + [KILLED] + [SURVIVED] * 4


def test_what_the_original_left_in_a_library_hides_no_kill():
    def stores(jvm):
        if jvm.value(True, False):
            jvm.library["bob"] = True
        assert "bob" in jvm.library

    assert Suite(Group("ATest", [stores])).verdict().status == KILLED


def test_two_that_fail_only_together_both_survive():
    def checks_twice(jvm):
        assert jvm.value(True, False, 0) | jvm.value(True, False, 1)

    def one(jvm):
        jvm.value(6, 5, 0)

    def other(jvm):
        jvm.value(6, 5, 1)

    classes = [Group("ATest", [checks_twice]), *(Group(f"B{n}Test", [one]) for n in range(3)), Group("C", [other])]
    suite = Suite(*classes, methods=["One.check", "Other.check"])

    assert suite.statuses(0, 1) == [SURVIVED, SURVIVED]
    assert suite.pools[0][0] == [0, 1]


def test_member_that_another_keeps_from_taking_effect_waits_for_another_pool():
    def takes_a_short_cut(jvm):
        assert jvm.value(False, True, 0) or jvm.value(6, 5, 1) == 6

    others = [Group(f"B{n}Test", [ignoring(0)]) for n in range(3)]
    suite = Suite(Group("ATest", [takes_a_short_cut]), *others, Group("C", [ignoring(1)]), methods=["A.a", "B.b"])

    assert suite.statuses(0, 1, skips_screen=True) == [SURVIVED, KILLED]
    assert suite.pools[0][0] == [0, 1]


@pytest.mark.parametrize("methods", [["Gate.run"] * 2, ["Gate.enter", "Gate.leave"], ["Entry.enter", "Exit.leave"]])
@pytest.mark.parametrize("seconds", [0.001, 100])
def test_two_that_would_cancel_each_other_are_kept_apart(methods, seconds):
    def visits(jvm):
        jvm.library["active"] = jvm.value(1, -1, 0) + jvm.value(-1, 1, 1)

    def expects_none(jvm):
        assert jvm.library.get("active", 0) == 0

    suite = Suite(Group("ATest", [visits]), Group("BTest", [expects_none]), methods=methods, seconds=seconds)

    assert suite.statuses(0, 1) == [KILLED, KILLED]


def test_mutant_that_changes_no_value_rides_along_and_is_not_called_proved_if_it_takes_effect():
    def draws(jvm):
        jvm.value(6, 6, 0)
        jvm.value(6, 5 if jvm.clean else 6, 1)

    suite = Suite(Group("ATest", [draws, ignoring(2)]))

    assert [each.source for each in suite.verdicts()] == [Source.PROVED, Source.RUN, Source.RUN]
    assert [(run.mutants, run.observed) for run in suite.clean_runs] == [([2], [0, 1]), ([1], [])]


@pytest.mark.parametrize("infects_another_test", [False, True])
def test_mutant_that_would_undo_a_companions_effect_hides_no_kill(infects_another_test):
    def stores(jvm):
        if jvm.value(True, False, 0):
            jvm.library["bob"] = True
        assert jvm.value("bob" in jvm.library, True, 1)

    others = [Group("BTest", [ignoring(1)])] * infects_another_test

    assert Suite(Group("ATest", [stores]), *others, methods=["A.add", "B.has"]).statuses(0, 1) == [KILLED, SURVIVED]


def with_a_long_class(long_test, first=None):
    """Eight survivors of one method, and a class of minutes that none of them reaches."""
    own = Group("ATest", [first or ignoring(*range(8))])
    return Suite(own, Group("LongTest", [long_test], seconds=200), methods=["Subject.method"] * 8)


def test_long_class_is_shared_by_mutants_that_cannot_share_a_pool():
    suite = with_a_long_class(ignoring())

    assert suite.statuses(*range(8)) == [SURVIVED] * 8
    long_runs = [mutants for mutants, classes in suite.pools if "LongTest" in classes]
    assert (len(long_runs), sorted(mutant for each in long_runs for mutant in each)) == (1, list(range(8)))


def test_long_class_that_a_mutant_does_not_reach_can_still_kill_it():
    def leaks(jvm):
        ignoring(*range(8))(jvm)
        jvm.library["left"] = jvm.value(False, True, 5)

    def expects_none(jvm):
        assert not jvm.library.get("left")

    assert with_a_long_class(expects_none, leaks).statuses(*range(8)) == [SURVIVED] * 5 + [KILLED] + [SURVIVED] * 2


def prepares(jvm):
    jvm.library["ready"] = True


def needs_it(jvm):
    ignoring(*range(8))(jvm)
    assert jvm.library["ready"]


def test_short_run_that_lacks_a_class_which_its_tests_need_kills_nothing():
    suite = Suite(Group("LongTest", [prepares], seconds=200), Group("ZTest", [needs_it]), methods=["A.a"] * 8)

    assert suite.statuses(*range(8)) == [SURVIVED] * 8
    assert not suite.judge.health.broken


@pytest.mark.parametrize("is_checked", [False, True])
def test_member_that_was_hidden_in_one_class_runs_only_that_class_again(is_checked):
    def takes_a_short_cut(jvm):
        assert jvm.value(False, True, 0) or jvm.value(6, 5, 1) == 6 or not is_checked

    others = [Group(f"B{n}Test", [ignoring(0)]) for n in range(3)]
    long_class = Group("LongTest", [ignoring(1)], seconds=200)
    suite = Suite(Group("ATest", [takes_a_short_cut]), *others, long_class, methods=["A.a", "B.b"])

    assert suite.statuses(0, 1, skips_screen=True) == [SURVIVED, KILLED if is_checked else SURVIVED]
    assert [mutants for mutants, classes in suite.pools if "LongTest" in classes] == [[0, 1]]


def test_members_that_were_hidden_in_one_pool_share_the_next():
    def hides_the_others(jvm):
        assert jvm.value(False, True, 0) or sum(jvm.value(1, 2, mutant) for mutant in range(1, 9))

    own = [Group(f"B{n}Test", [ignoring(0)]) for n in range(3)]
    suite = Suite(Group("ATest", [hides_the_others], seconds=200), *own, methods=[f"S{n}.m" for n in range(9)])

    assert suite.statuses(*range(9), skips_screen=True) == [SURVIVED] * 9
    assert len(suite.pools) <= 4


def test_only_the_members_that_infect_the_long_class_each_need_a_run_of_it():
    own, long_class = Group("ATest", [ignoring(*range(8))]), Group("LongTest", [ignoring(8, 9)], seconds=200)
    suite = Suite(own, long_class, methods=["Subject.method"] * 8 + ["Other.method"] * 2)

    assert suite.statuses(*range(10), skips_screen=True) == [SURVIVED] * 10
    assert sum("LongTest" in classes for _, classes in suite.pools) == 2


def failing_together(*pairs, count=16):
    """Each mutant has tests of its own, so that they all share a pool."""

    def checks(jvm):
        on = [jvm.value(False, True, mutant) for mutant in range(count)]
        assert not any(on[one] and on[other] for one, other in pairs)

    own = [Group(f"A{mutant:02}Test", [ignoring(mutant, name=name) for name in "abc"]) for mutant in range(count)]
    return Suite(*own, Group("ZTest", [checks]), methods=[f"Subject{mutant}.method" for mutant in range(count)])


@pytest.mark.parametrize("pair", [(0, 15), (3, 4), (7, 8), (9, 12)])
def test_only_one_of_two_that_fail_together_leaves_a_large_pool(pair):
    suite = failing_together(pair)

    assert suite.statuses(*range(16), skips_screen=True) == [SURVIVED] * 16
    assert [len(mutants) for mutants, classes in suite.pools if len(classes) > 1] == [16, 15, 1]


@pytest.mark.parametrize("quarrelsome", [0, 6, 15])
def test_member_that_fails_with_any_other_costs_one_search(quarrelsome):
    suite = failing_together(*((quarrelsome, other) for other in range(16) if other != quarrelsome))

    assert suite.statuses(*range(16), skips_screen=True) == [SURVIVED] * 16
    assert sum(quarrelsome in mutants and len(mutants) > 1 for mutants, classes in suite.pools if len(classes) > 1) == 1


def test_few_that_fail_only_together_are_all_parted_at_once():
    def checks_thrice(jvm):
        assert sum(jvm.value(0, 1, mutant) for mutant in range(3)) < 2

    classes, methods = strangers(6)
    own = [Group(f"B{n}{m}Test", [ignoring(n)]) for n in range(3) for m in range(2)]
    suite = Suite(*classes, *own, Group("ZTest", [checks_thrice]), methods=methods, seconds=10)

    assert suite.statuses(*range(6), skips_screen=True) == [SURVIVED] * 6
    assert sum(len({0, 1, 2} & set(mutants)) > 1 for mutants, classes in suite.pools if len(classes) > 1) == 1


@pytest.mark.parametrize(("jobs", "whole_runs"), [(2, 1), (16, 8)])
def test_short_runs_come_first_only_where_cores_are_too_few_for_whole_ones(jobs, whole_runs):
    own, long_class = Group("ATest", [ignoring(*range(8))]), Group("LongTest", [ignoring()], seconds=200)
    suite = Suite(own, long_class, methods=["Subject.method"] * 8, jobs=jobs)

    assert suite.statuses(*range(8), skips_screen=True) == [SURVIVED] * 8
    assert sum("LongTest" in classes for _, classes in suite.pools) == whole_runs


@pytest.mark.parametrize(("long_class", "are_whole"), [("ATest", True), ("ZTest", False)])
def test_short_run_saves_nothing_by_leaving_out_the_class_that_loaded_the_framework(long_class, are_whole):
    classes = [Group("MTest", [ignoring(*range(8))]), Group(long_class, [ignoring()], seconds=1)]
    judge = Suite(*sorted(classes, key=lambda each: each.name), methods=["Subject.method"] * 8).judge

    pools = judge.pools([member for mutant in range(8) for member in judge.members(mutant)])

    assert [pool.is_whole for pool in pools] == [are_whole] * 8


@pytest.mark.parametrize(("jobs", "pools"), [(2, 2), (12, 6)])
def test_spare_cores_keep_mutants_of_the_same_tests_apart(jobs, pools):
    methods = [f"Subject{number}.method" for number in range(8)]
    judge = Suite(Group("ATest", [ignoring(*range(8))], seconds=200), methods=methods, jobs=jobs).judge

    assert len(judge.pools([member for mutant in range(8) for member in judge.members(mutant)])) == pools


def test_members_with_a_fairly_long_class_wait_for_the_whole_runs_that_must_follow_anyway():
    own, middle = Group("ATest", [ignoring(*range(8))]), Group("MiddleTest", [ignoring(8, 9)], seconds=90)
    methods = ["Subject.method"] * 8 + ["Other.method"] * 2
    suite = Suite(own, middle, Group("LongTest", [ignoring()], seconds=110), methods=methods, jobs=2)

    assert suite.statuses(*range(10), skips_screen=True) == [SURVIVED] * 10
    assert [classes for _, classes in suite.pools if "MiddleTest" in classes] == [list(suite.classes)] * 2


def test_slow_member_is_not_run_again_for_the_kill_of_another():
    classes, methods = strangers(6)
    judge = Suite(*classes, methods=methods).judge
    members = [member for mutant in range(6) for member in judge.members(mutant)]
    members[4].extra_seconds = 30

    assert [[each.mutant for each in pool.members] for pool in judge.pools(members)] == [[4], [0, 1, 2, 3, 5]]


def long_test(body):
    def takes_long(jvm):
        jvm.extra_seconds = 200
        body(jvm)

    return takes_long


def test_long_test_is_shared_by_the_mutants_that_infect_only_the_rest_of_its_class():
    suite = Suite(Group("ATest", [ignoring(*range(8)), long_test(ignoring())]), methods=["Subject.method"] * 8)

    assert suite.statuses(*range(8)) == [SURVIVED] * 8
    assert [list(run.mutants) for run in suite.clean_runs if not run.skipped] == [list(range(8))]


def test_short_run_that_lacks_a_long_test_which_its_class_needs_kills_nothing():
    suite = Suite(Group("ATest", [long_test(prepares), needs_it]), methods=["A.a"] * 8)

    assert suite.statuses(*range(8)) == [SURVIVED] * 8
    assert not (suite.judge.health.broken or suite.judge.health.record.flaky)


def test_class_that_a_mutant_passed_in_a_short_run_can_still_kill_it_after_a_long_one():
    def sets_strict(jvm):
        jvm.library["strict"] = jvm.clean

    def checks_if_strict(jvm):
        ignoring(*range(8))(jvm)
        assert jvm.value(6, 5, mutant=5) == 6 or not jvm.library.get("strict")

    classes = Group("LongTest", [sets_strict], seconds=200), Group("ZTest", [checks_if_strict])

    assert Suite(*classes, methods=["A.a"] * 8).statuses(*range(8)) == [SURVIVED] * 5 + [KILLED] + [SURVIVED] * 2


def test_failure_in_a_whole_run_is_not_excused_by_a_second_look_that_crashes():
    def sets_strict(jvm):
        jvm.library["strict"] = jvm.clean

    def checks_if_strict(jvm):
        ignoring(*range(8))(jvm)
        if len(jvm.on) == 8 and "strict" not in jvm.library:
            raise Ends(Ending.CRASHED)
        assert jvm.value(6, 5, mutant=5) == 6 or not jvm.library.get("strict")

    classes = Group("LongTest", [sets_strict], seconds=200), Group("ZTest", [checks_if_strict])

    assert Suite(*classes, methods=["A.a"] * 8).statuses(*range(8))[5] == KILLED


def test_member_that_is_killed_while_its_pool_waits_is_not_run_there():
    def checks(jvm):
        assert jvm.value(6, 5, mutant=1) == 6

    classes, methods = strangers(3)
    suite = Suite(*classes, Group("ZTest", [checks]), methods=methods)
    (pool,) = suite.judge.pools([member for mutant in range(3) for member in suite.judge.members(mutant)])

    suite.screened(1)

    assert [member.mutant for member, _ in suite.judge.confirm(pool)] == [0, 2]
    assert [mutants for mutants, _ in suite.pools] == [[0, 2]]


def test_members_that_have_each_passed_a_test_and_fail_it_together_need_no_second_whole_run():
    def bears_one(jvm):
        assert sum(jvm.value(0, 1, mutant) for mutant in range(8)) < 2

    suite = with_a_long_class(ignoring(), bears_one)

    assert suite.statuses(*range(8)) == [SURVIVED] * 8
    assert sum("LongTest" in classes for _, classes in suite.pools) == 1


def test_member_that_is_hidden_time_after_time_gets_its_tests_to_itself():
    def falls_through(jvm):
        any(jvm.value(False, True, mutant) for mutant in range(7))

    own = [Group(f"B{n}{m}Test", [ignoring(n)]) for n in range(7) for m in range(3)]
    suite = Suite(Group("ATest", [falls_through], seconds=200), *own, methods=[f"S{n}.m" for n in range(7)])

    assert suite.statuses(*range(7), skips_screen=True) == [SURVIVED] * 7
    assert max(sum(mutant in mutants for mutants, _ in suite.pools) for mutant in range(7)) == 3


def test_forecast_of_the_pools_has_the_whole_run_that_follows_the_short_ones():
    judge = with_a_long_class(ignoring()).judge

    assert 200 < judge.seconds_to_confirm(range(8)) < 220


def with_a_test_that_now_fails_after_another_class(on_failure=lambda: None):
    def prepares_a_failure(jvm):
        ignoring(0, 1)(jvm)
        jvm.library["zone"] = bool(jvm.clean)

    def depends_on_the_date(jvm):
        if jvm.library.get("zone"):
            on_failure()
            raise AssertionError

    classes = Group("LongTest", [prepares_a_failure], seconds=200), Group("ZTest", [depends_on_the_date])
    return Suite(*classes, methods=["A.a"] * 2)


def test_one_long_control_shows_that_a_test_fails_without_any_mutant():
    suite = with_a_test_that_now_fails_after_another_class()

    assert suite.statuses(0, 1) == [SURVIVED] * 2
    assert [mutants for mutants, classes in suite.pools if "LongTest" in classes] == [[0], [0], [], [0], [1]]


def test_pools_that_run_side_by_side_share_what_they_learn_of_such_a_test():
    failures, found = [], []

    def runs_the_second_pool_during_the_second_try():
        failures.append(True)
        if len(failures) == 2:
            found.extend(suite.judge.confirm(second))

    suite = with_a_test_that_now_fails_after_another_class(runs_the_second_pool_during_the_second_try)
    first, second = suite.judge.pools([member for mutant in range(2) for member in suite.judge.members(mutant)])

    found.extend(list(suite.judge.confirm(first)))

    assert [verdict.status for _, verdict in found] == [SURVIVED] * 2
    assert [mutants for mutants, classes in suite.pools if "LongTest" in classes] == [[0], [0], [1], [], [1]]
