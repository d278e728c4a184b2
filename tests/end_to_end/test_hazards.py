"""Each sample holds one trouble that makes a careless executor give a wrong verdict; see sample-projects/README.md."""

import itertools

import pytest
from support.answering import statement_that_passes
from support.builds import PLURAL_TEST, add_to_test, dependency, mutate_only, write
from support.command import pitbridge, reduce_all
from support.samples import Mutant, replace_in, set_arg_line, truth
from support.shared_build import SharedBuild

samples, build = SharedBuild("hazard-samples"), SharedBuild("hazards")
under_pit = SharedBuild("hazards-under-pit", executor="pit")
long = SharedBuild("long-hazards")


@samples.module(
    "blocked-forever",
    "endless-loop",
    "failed-initialiser",
    "leak-cleared-by-teardown",
    "leaked-jvm-defaults",
    "leaked-static-field",
    "needs-arg-line",
    "order-dependent-tests",
    "own-class-loader",
    "raw-standard-streams",
    "run-once-junit5",
    "scopes-junit4",
    "system-exit",
    sample=None,
)
def test_warm_worker_gives_the_builds_verdicts(project, name):
    outcome = yield

    assert outcome.statuses == truth(name)


@pytest.mark.slow
@long.module(
    "cold-mockito",
    "endless-loop-in-catch-all",
    "run-once-junit4",
    "slow-test",
    "inline-mocks",
    "leaked-thread",
    "tests-interfere-in-batch",
    "failure-in-before-all",
    sample=None,
)
def test_verdicts_are_the_builds_where_that_takes_long(project, name):
    outcome = yield

    assert outcome.statuses == truth(name)


@under_pit.module("needs-arg-line", "system-exit", sample=None)
def test_pit_executor_gives_the_builds_verdicts(project, name):
    outcome = yield

    assert outcome.statuses == truth(name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cold-mockito", "endless-loop", "failed-initialiser", "run-once-junit4"])
def test_pit_executor_gives_the_builds_verdicts_where_that_takes_long(sample, name):
    assert reduce_all(sample(name), executor="pit").statuses == truth(name)


@under_pit.module("leak-cleared-by-teardown", "leaked-static-field", sample=None)
def test_leak_under_pit_makes_no_false_kill_and_the_kill_that_is_missed_is_marked(project, name):
    outcome = yield

    (missed,) = [row for row in outcome.results if row["status"] != truth(name)[Mutant.of(row)]]
    assert (missed["status"], missed["note"].partition(":")[0]) == ("SURVIVED", "only PIT's verdict")


@samples.module(sample="exhausted-memory")
def test_exhausted_memory_is_detected_and_harms_no_other_mutant(project):
    expected = truth("exhausted-memory")
    (greedy,) = [mutant for mutant in expected if mutant.operator == "VoidMethodCallMutator"]

    statuses = (yield).statuses

    # Whether the test's own error or a memory watchdog comes first is a race.
    assert statuses[greedy] in {"KILLED", "MEMORY_ERROR"}
    assert statuses == expected | {greedy: statuses[greedy]}


@build.module()
def test_hooks_in_the_jdk_pass_the_verifier(project):
    """Later JDKs verify their own classes when an agent changes them."""
    set_arg_line(project, "-XX:+UnlockDiagnosticVMOptions -XX:+BytecodeVerificationLocal")

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@build.module(sample="scopes-junit4")
def test_junit4_scopes_hold_on_the_vintage_engine(project):
    vintage = dependency("org.junit.vintage:junit-vintage-engine:5.13.1")
    replace_in(project / "pom.xml", "</dependencies>", f"{vintage}</dependencies>")

    outcome = yield

    assert outcome.statuses == truth("scopes-junit4")


@build.module()
def test_cases_of_a_vintage_class_are_made_twice_as_under_surefire(project):
    vintage = dependency("org.junit.vintage:junit-vintage-engine:5.13.1")
    replace_in(project / "pom.xml", "</dependencies>", f"{vintage}</dependencies>")
    code = "static int calls; static int next(int n) { return ++calls == 1 ? n * 2 : n * 3; }"
    write(project / "src/main/java/sample/Sizes.java", f"package sample; class Sizes {{\n{code} }}")
    test = """package sample; import org.junit.runners.Parameterized;
        @org.junit.runner.RunWith(Parameterized.class) public class SizesTest {
            @Parameterized.Parameters public static Object[] sizes() { return new Object[] {Sizes.next(2)}; }
            @Parameterized.Parameter public int size;
            @org.junit.Test public void isSix() { org.junit.Assert.assertEquals(6, size); } }"""
    write(project / "src/test/java/sample/SizesTest.java", test)
    mutate_only(project, "*.Sizes", "MATH")

    outcome = yield

    assert sorted(outcome.statuses.values()) == ["KILLED", "SURVIVED", "SURVIVED"]


@pytest.mark.slow
def test_test_that_needs_an_earlier_class_is_not_refused_on_two_workers(sample):
    outcome = pitbridge(sample("scopes-jupiter"), "reduce", "--all", "--jobs", "2").succeeded()

    assert (outcome.summary["executor"], outcome.statuses) == ("warm", truth("scopes-jupiter"))


def test_limits_of_time_stack_jvms_and_files_are_the_builds(sample):
    project = sample("limits")

    outcome = pitbridge(project, "reduce", "--all", "--jobs", "2").succeeded()

    assert outcome.statuses == truth("limits")
    assert (project / "data/fixture.txt").read_text() == "A file of the user's.\n"
    (deleting,) = [row["key"] for row in outcome.results if row["method"] == "clean"]
    assert any(deleting in note and "data/fixture.txt" in note for note in outcome.summary["notes"])


def test_a_file_of_the_users_that_a_test_rewrites_is_put_back_and_the_run_stays_current(project):
    write(project / "src/docs/rules.md", "kept")
    test = """@Test public void documents() throws Exception {
        try (java.io.Writer out = new java.io.FileWriter("src/docs/rules.md", true)) { out.write(Plural.shout("a")); }
        assertEquals("a!", Plural.shout("a")); }"""
    add_to_test(project, PLURAL_TEST, test)

    reduce_all(project, "--class", "*.Plural")

    assert (project / "src/docs/rules.md").read_text() == "kept"
    assert "has changed" not in pitbridge(project, "show").succeeded().stderr


def test_pit_executor_loses_no_file_and_says_which_verdicts_are_only_pits(project):
    code = """static final int SIX = twice(3); static int twice(int n) { return n * 2; }
        static void clean(int days, java.io.File file) { if (days * 2 < 2) { file.delete(); } }"""
    write(project / "src/main/java/sample/words/Sizes.java", f"package sample.words; class Sizes {{\n{code} }}")
    write(project / "fixture", "kept")
    test = """@Test public void sizes() { java.io.File file = new java.io.File("fixture");
        Sizes.clean(1, file); assertEquals(true, file.exists()); }"""
    add_to_test(project, PLURAL_TEST, test)

    outcome = reduce_all(project, "--class", "*.Sizes", "--mutators", "MATH", executor="pit")

    found = {row["method"]: (row["status"], row["note"].partition(":")[0]) for row in outcome.results}
    assert found == {"clean": ("KILLED", ""), "twice": ("SURVIVED", "only PIT's verdict")}
    assert (project / "fixture").read_text() == "kept"
    assert "deleted fixture" in outcome.output
    assert "1 verdict may differ from the build's" in outcome.output


def test_run_in_which_most_mutants_get_no_verdict_is_no_success(project):
    with statement_that_passes(itertools.chain([True], itertools.repeat(False))) as check:
        add_to_test(project, PLURAL_TEST, f"@org.junit.After public void once() throws Exception {{ {check} }}")

        outcome = pitbridge(project, "reduce", "--all", "--class", "*.Plural", "--jobs", "1")

    outcome.assert_refused(3, "most mutants got no verdict")
    assert outcome.summary["score"] == 0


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


@pytest.mark.slow
@long.module(*SLOW_STARTS)
def test_wait_that_ends_is_no_hang_in_a_fresh_jvm(project, start):
    """Mockito waits so for the process that attaches it. Here only the mutant waits, so no limit has allowed for it."""
    code = "static int twice(int n) { return n * 2; }"
    write(project / "src/main/java/sample/words/Sizes.java", f"package sample.words; class Sizes {{\n{code} }}")
    test = f"""static class Held {{ static final int SIX = Sizes.twice(3); }}
        @Test public void sizes() throws Exception {{ if (Held.SIX != 6) {{ {SLOW_STARTS[start]} }} }}"""
    add_to_test(project, PLURAL_TEST, test)
    mutate_only(project, "*.Sizes", "MATH")

    outcome = yield

    assert list(outcome.statuses.values()) == ["SURVIVED"]


@pytest.mark.slow
@long.module()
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
    mutate_only(project, "*.Sizes", "INVERT_NEGS")

    outcome = yield

    assert list(outcome.statuses.values()) == ["SURVIVED"]


def with_a_pool(project, code, test):
    """The pool's thread outlives coverage, and waits with a time limit."""
    pool = "static final java.util.concurrent.Executor POOL = java.util.concurrent.Executors.newCachedThreadPool();"
    write(project / "src/main/java/sample/words/Jobs.java", f"package sample.words; class Jobs {{ {pool}\n{code} }}")
    add_to_test(project, PLURAL_TEST, f"@Test public void runsJobs() {{ Jobs.POOL.execute(() -> {{}}); {test} }}")
    mutate_only(project, "*.Jobs", "INVERT_NEGS")


@build.module()
def test_idle_thread_of_an_earlier_test_does_not_hide_a_stuck_loop(project):
    with_a_pool(project, "static void settle(int n) { while (-n > 0) Thread.onSpinWait(); }", "Jobs.settle(1);")

    outcome = yield

    assert [(row["status"], row["note"]) for row in outcome.results] == [("TIMED_OUT", "")]


@build.module()
def test_loop_that_waits_for_an_old_thread_at_work_is_not_stuck(project):
    code = """static volatile boolean isDone;
        static void await(int n) { int millis = 500 + 500 * -n; isDone = false;
            POOL.execute(() -> { try { Thread.sleep(millis); } catch (InterruptedException e) {} isDone = true; });
            while (!isDone) Thread.onSpinWait(); }"""
    with_a_pool(project, code, "Jobs.await(1);")

    outcome = yield

    assert list(outcome.statuses.values()) == ["SURVIVED"]


@pytest.mark.slow
@long.module()
def test_mutant_that_sleeps_past_pits_limit_and_then_passes_survives(project):
    code = """static void pause(int n) {
        try { Thread.sleep(4_000 + 4_000 * -n); } catch (InterruptedException e) { throw new AssertionError(e); } }"""
    with_a_pool(project, code, "Jobs.pause(1);")

    outcome = yield

    assert list(outcome.statuses.values()) == ["SURVIVED"]
