"""Each sample holds one trouble that makes a careless executor give a wrong verdict; see sample-projects/README.md."""

import pytest
from support_builds import PLURAL_TEST, add_to_test, write
from support_command import pitbridge, reduce_all
from support_samples import truth


@pytest.mark.parametrize(
    "name",
    [
        "blocked-forever",
        "cold-mockito",
        "endless-loop",
        "endless-loop-in-catch-all",
        "failed-initialiser",
        "failure-in-before-all",
        "inline-mocks",
        "leak-cleared-by-teardown",
        "leaked-jvm-defaults",
        "leaked-static-field",
        "leaked-thread",
        "needs-arg-line",
        "own-class-loader",
        "raw-standard-streams",
        "run-once-junit4",
        "slow-test",
        "system-exit",
        "tests-interfere-in-batch",
    ],
)
def test_warm_worker_gives_the_verdict_of_the_mutant_run_alone(sample, name):
    assert reduce_all(sample(name)).statuses == truth(name)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("cold-mockito", marks=pytest.mark.slow),
        pytest.param("endless-loop", marks=pytest.mark.slow),
        pytest.param("failed-initialiser", marks=pytest.mark.slow),
        "leak-cleared-by-teardown",
        "leaked-static-field",
        "needs-arg-line",
        pytest.param("run-once-junit4", marks=pytest.mark.slow),
        "system-exit",
    ],
)
def test_pit_executor_gives_the_verdict_of_the_mutant_run_alone(sample, name):
    assert reduce_all(sample(name), executor="pit").statuses == truth(name)


def test_exhausted_memory_is_detected_and_harms_no_other_mutant(sample):
    expected = truth("exhausted-memory")
    (greedy,) = [mutant for mutant in expected if mutant.operator == "VoidMethodCallMutator"]

    statuses = reduce_all(sample("exhausted-memory")).statuses

    # Whether the test's own error or a memory watchdog comes first is a race, in stock PIT too.
    assert statuses[greedy] in {"KILLED", "MEMORY_ERROR"}
    assert statuses == expected | {greedy: statuses[greedy]}


def test_survivor_stands_under_junit5_only_if_its_instruction_ran(sample):
    """Stock PIT runs a JUnit 5 class on the original before any mutant, so there such code never runs mutated.

    The two samples have the same code and the same assertions. The singleton's null check does run, so there
    PIT's verdict stands.
    """
    under_junit4, stock = truth("run-once-junit4"), truth("run-once-junit5")
    missed = {mutant for mutant, status in stock.items() if status != under_junit4[mutant]}
    assert {mutant.method for mutant in missed} == {"secondsIn", "compute", "<init>", "instance"}
    never_run = {mutant: "KILLED" for mutant in missed if mutant.method != "instance"}

    assert reduce_all(sample("run-once-junit5")).statuses == stock | never_run


def test_test_that_fails_singly_on_the_original_kills_nothing_by_that(sample):
    """Stock PIT runs the second test without the first, and takes its failure for a kill of whatever it covers."""
    stock = truth("order-dependent-tests")
    # With the first test before it, the second accepts a weight of 6 / 2 as it does 6 * 2.
    (unnoticed,) = [mutant for mutant in stock if (mutant.method, mutant.operator) == ("weight", "MathMutator")]
    assert stock[unnoticed] == "KILLED"

    assert reduce_all(sample("order-dependent-tests")).statuses == stock | {unnoticed: "SURVIVED"}


def test_initialiser_is_noticed_by_a_worker_that_did_not_take_coverage(project):
    """The boundary comes first, and has the new worker look at the test again before any mutant has run there."""
    code = "static boolean big(int n) { return n > 9; } static int twice(int n) { return n * 2; }"
    write(project / "src/main/java/sample/words/Sizes.java", f"package sample.words; class Sizes {{\n{code} }}")
    test = """static class Held { static final int SIX = Sizes.twice(3); }
        @Test public void sizes() { Sizes.big(Sizes.twice(1)); assertEquals(6, Held.SIX); }"""
    add_to_test(project, PLURAL_TEST, test)
    scope = ["--class", "*.Sizes", "--mutators", "CONDITIONALS_BOUNDARY,MATH"]
    pitbridge(project, "export", *scope).succeeded()

    statuses = reduce_all(project, *scope).statuses

    assert {mutant.method: status for mutant, status in statuses.items()} == {"big": "SURVIVED", "twice": "KILLED"}


SLOW_STARTS = {
    "child-process": 'new ProcessBuilder("sleep", "5").start().waitFor();',
    "short-wait-after-long-work": """long end = System.nanoTime() + 4_200_000_000L;
        while (System.nanoTime() < end) Thread.yield();
        java.util.concurrent.Semaphore done = new java.util.concurrent.Semaphore(0);
        Thread helper = new Thread(() -> { java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000L);
            done.release(); });
        helper.setDaemon(true); helper.start(); done.acquire();""",
}


@pytest.mark.parametrize("start", SLOW_STARTS)
def test_wait_that_ends_is_no_hang_in_a_fresh_jvm(project, start):
    """Mockito waits so for the process that attaches it. Here only the mutant waits, so no limit has allowed for it."""
    code = "static int twice(int n) { return n * 2; }"
    write(project / "src/main/java/sample/words/Sizes.java", f"package sample.words; class Sizes {{\n{code} }}")
    test = f"""static class Held {{ static final int SIX = Sizes.twice(3); }}
        @Test public void sizes() throws Exception {{ if (Held.SIX != 6) {{ {SLOW_STARTS[start]} }} }}"""
    add_to_test(project, PLURAL_TEST, test)

    statuses = reduce_all(project, "--class", "*.Sizes", "--mutators", "MATH").statuses

    assert list(statuses.values()) == ["SURVIVED"]


def test_filling_a_cache_that_an_earlier_test_had_filled_is_no_endless_loop(project):
    code = """static long total;
        static long total() { if (total == 0) for (int i = 0; i < 500_000_000; i++) total = total * 31 + i | 1;
            return total; }
        static int negative(int n) { return -n; }"""
    write(project / "src/main/java/sample/words/Sizes.java", f"package sample.words; class Sizes {{\n{code} }}")
    tests = """static class Held { static final int LOW = Sizes.negative(3); }
        @Test public void totalIsFilled() { Sizes.total(); }
        @Test public void totalIsUsed() { assertEquals(0, Held.LOW * Sizes.total() * 0); }"""
    add_to_test(project, PLURAL_TEST, tests)

    statuses = reduce_all(project, "--class", "*.Sizes", "--mutators", "INVERT_NEGS").statuses

    assert list(statuses.values()) == ["SURVIVED"]
