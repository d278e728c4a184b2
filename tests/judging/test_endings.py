"""Loops, hangs, crashes, and files."""

import pytest
from support.scripted import Ends, Group, Suite

from pitbridge.judging.time_limits import PIT_CONSTANT_SECONDS, PIT_FACTOR, PitLimit, TimeLimits
from pitbridge.model.trial import Ending, Loader
from pitbridge.model.verdict import Status


def ending_in(ending, when=lambda jvm: True):
    def ends(jvm):
        if jvm.value(False, True) and when(jvm):
            raise Ends(ending)

    return ends


def test_stuck_loop_is_a_timeout_without_a_clean_jvm():
    suite = Suite(Group("CartTest", [ending_in(Ending.LOOPED)]))

    assert (suite.verdict().status, suite.clean_runs) == (Status.TIMED_OUT, [])


def test_slow_mutant_that_passes_at_full_speed_survives():
    suite = Suite(Group("CartTest", [ending_in(Ending.SLOW, lambda jvm: not (jvm.clean and jvm.clean.as_built))]))

    assert suite.verdict().status == Status.SURVIVED


def test_slow_mutant_times_out_only_at_full_speed():
    def never_ends(jvm):
        if jvm.value(False, True):
            raise Ends(Ending.OVERDUE if jvm.clean else Ending.SLOW)

    assert Suite(Group("CartTest", [never_ends])).verdict().status == Status.TIMED_OUT


def test_slow_mutant_that_another_test_kills_is_never_timed():
    def checks(jvm):
        assert not jvm.value(False, True)

    suite = Suite(Group("CartTest", [ending_in(Ending.SLOW), checks]))

    assert (suite.verdict().status, suite.clean_runs) == (Status.KILLED, [])


def test_tests_own_time_limit_kills_only_at_full_speed():
    def has_a_limit(jvm):
        assert not jvm.value(False, True) or (jvm.clean and jvm.clean.as_built), "test timed out after 100 milliseconds"

    assert Suite(Group("CartTest", [has_a_limit])).verdict().status == Status.SURVIVED


@pytest.mark.parametrize(
    ("ending", "status"),
    [(Ending.HUNG, Status.TIMED_OUT), (Ending.CRASHED, Status.RUN_ERROR), (Ending.OUT_OF_MEMORY, Status.MEMORY_ERROR)],
)
def test_lost_worker_counts_only_if_a_clean_jvm_is_lost_too(ending, status):
    assert Suite(Group("CartTest", [ending_in(ending)])).verdict().status == status
    assert Suite(Group("CartTest", [ending_in(ending, lambda jvm: not jvm.clean)])).verdict().status == (
        Status.SURVIVED
    )


def test_one_crash_of_a_clean_jvm_is_no_verdict():
    def crashes_twice(jvm):
        jvm.machine["crashes"] = jvm.machine.get("crashes", 0) + 1
        return jvm.machine["crashes"] <= 2

    assert Suite(Group("CartTest", [ending_in(Ending.CRASHED, crashes_twice)])).verdict().status == Status.SURVIVED


def test_mutant_that_deletes_a_file_runs_by_itself_and_meets_every_test():
    def cleans(jvm):
        if jvm.value(False, True):
            jvm.delete_file("data/fixture.txt")

    def reads(jvm):
        assert not jvm.changed_files

    verdict = Suite(Group("ATest", [cleans]), Group("BTest", [reads])).verdict()

    assert (verdict.killing_test, verdict.changed_files) == ("BTest.reads", ("data/fixture.txt",))


@pytest.mark.parametrize("seconds", [0.001, 3, 100])
@pytest.mark.parametrize("own", [PitLimit(), PitLimit(5, 60), PitLimit(1, 0)])
def test_no_last_limit_is_shorter_than_pits(seconds, own):
    limits = TimeLimits(Suite(Group("CartTest", [ending_in(Ending.HUNG)]), seconds=seconds).coverage, [own])
    pits = max(seconds * PIT_FACTOR + PIT_CONSTANT_SECONDS, seconds * own.factor + own.constant_seconds)

    assert min(*limits.clean(1, None, seconds), limits.clean_waiting([1])) >= pits
    assert min(limits.clean(1, 0, seconds)) >= pits


def test_loop_is_not_stuck_before_it_is_longer_than_all_of_its_test():
    coverage = Suite(Group("CartTest", [ending_in(Ending.HUNG)])).coverage
    coverage.tests[0].turns = 5_000_000

    limits = TimeLimits(coverage, [PitLimit()]).warm_on_mutant([0], Loader.SAME, is_impatient=False, quickest=0)

    assert {each.turns for each in limits.one_loop} == {5_000_000}


def test_mutant_that_waits_costs_no_worker_and_no_whole_suite():
    def is_unrelated(jvm):
        pass

    suite = Suite(Group("ATest", [is_unrelated]), Group("CartTest", [ending_in(Ending.SLOW)]))
    worker = suite.worker

    assert suite.verdict().status == Status.TIMED_OUT
    assert (worker.is_alive, suite.pools) == (True, [([], ["CartTest"]), ([0], ["CartTest"])])


def test_overflow_that_only_the_builds_stack_has_kills():
    def recurses(jvm):
        assert not (jvm.value(False, True) and jvm.clean), "java.lang.StackOverflowError"

    suite = Suite(Group("CartTest", [recurses]))

    assert (suite.verdict().status, suite.clean_runs[-1].as_built) == (Status.KILLED, True)


def test_test_that_fails_only_on_warm_workers_is_left_to_confirmation():
    def expects_overflow(jvm):
        assert jvm.clean
        assert jvm.value(6, 5, mutant=1) == 6

    def checks(jvm):
        assert jvm.value(6, 5) == 6

    suite = Suite(Group("CartTest", [expects_overflow, checks]))

    assert (suite.verdict(0).status, suite.clean_runs) == (Status.KILLED, [])
    assert suite.verdict(1).killing_test == "CartTest.expects_overflow"
    assert not suite.coverage.dropped


def test_mutant_that_passes_near_its_limit_gets_that_time_in_its_pool():
    def crawls(jvm):
        is_on = jvm.value(False, True)
        own.seconds = 5 if is_on else 0.001
        if is_on and not jvm.clean:
            raise Ends(Ending.SLOW)

    suite = Suite(own := Group("CartTest", [crawls]))

    assert suite.verdict().status == Status.SURVIVED
    _, alone, pool = suite.clean_runs
    assert pool.limit("CartTest", "").busy > alone.limit("CartTest", "").busy + 5


def hashing(*mutants):
    """A test of much work, which each of the mutants makes far slower."""

    def fills_a_table(jvm):
        jvm.turns = 40_000_000
        slowed = sum(jvm.value(0, 1, mutant) for mutant in mutants)
        jvm.extra_seconds = 0.5 + 12 * slowed
        if slowed and not jvm.clean:
            raise Ends(Ending.SLOW)

    return fills_a_table


def test_only_a_test_that_does_much_work_is_given_time_to_crawl():
    suite = Suite(Group("CartTest", [hashing(0), ending_in(Ending.SLOW)]))
    suite.verdict()
    limit = suite.clean_runs[-1].limit

    assert limit("CartTest", "CartTest.ends").busy < 10
    assert min(limit("CartTest", name).busy for name in ("CartTest.fills_a_table", "CartTest.renamed", "")) > 30


def test_hang_is_waited_out_in_the_test_that_shows_it_soonest():
    suite = Suite(Group("CartTest", [hashing(0), ending_in(Ending.SLOW)]))

    assert suite.verdict().status == Status.TIMED_OUT
    assert suite.clean_runs[-1].forks == [[("CartTest", ["ends"])]]


def test_slow_mutants_of_one_method_crawl_through_their_test_alone_only_once():
    suite = Suite(Group("CartTest", [hashing(0, 1, 2)]), methods=["Key.hashCode"] * 3)

    assert suite.screened(0).is_likely_kill
    assert suite.statuses() == [Status.SURVIVED] * 3
    assert [mutants for mutants, _ in suite.pools if mutants] == [[0], [1], [2], [0, 1, 2]]
