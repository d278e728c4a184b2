"""Projects that are written to break a shortcut: digests of static state, direct calls of tests, and frozen probes."""

import pytest
from support.builds import write
from support.shared_build import SharedBuild
from support.subjects import by_method, subject

build, under_pit = SharedBuild("shortcuts"), SharedBuild("shortcuts-under-pit", executor="pit")
long = SharedBuild("long-shortcuts")


@build.module()
def test_later_test_sees_a_mutant_in_every_kind_of_object(project):
    code = """
        static final StringBuilder LOG = new StringBuilder(); static final int[] SLOTS = new int[2];
        static final Map<Integer, String> NAMES = new HashMap<>();
        static final ThreadLocal<Integer> MINE = new ThreadLocal<>();
        static void log(int n) { LOG.append(n * 2); }
        static void fill(int n) { SLOTS[1] = n * 2; }
        static void name(int n) { NAMES.put(n * 2, "x"); }
        static void own(int n) { MINE.set(n * 2); }
        static int unchecked(int n) { return n * 2; }"""
    subject(
        project,
        code,
        ATest="""class ATest { @Test void sets() {
            Subject.log(4); Subject.fill(4); Subject.name(4); Subject.own(4); Subject.unchecked(4); } }""",
        BTest="""class BTest { @Test void checks() {
            assertEquals("8 8 [8] 8", Subject.LOG + " " + Subject.SLOTS[1] + " " + Subject.NAMES.keySet() + " "
                + Subject.MINE.get()); Subject.unchecked(4); } }""",
    )

    outcome = yield

    assert by_method(outcome) == dict.fromkeys(["log", "fill", "name", "own"], "KILLED") | {"unchecked": "SURVIVED"}


@build.module()
def test_key_that_a_mutant_makes_in_two_tests_alike_kills_nothing(project):
    code = "static final Set<Integer> SEEN = new HashSet<>(); static int key(int n) { return n * 2; }"
    subject(
        project,
        code,
        ATest="""class ATest { @Test void adds() throws Exception {
            Thread.sleep(80); Subject.SEEN.add(Subject.key(4)); } }""",
        BTest="class BTest { @Test void removes() { assertTrue(Subject.SEEN.remove(Subject.key(4))); } }",
    )

    assert by_method((yield)) == {"key": "SURVIVED"}


@pytest.mark.slow
@long.module()
def test_what_an_initialiser_does_to_another_class_is_not_lost(project):
    code = """
        static final List<Integer> PLUGINS = new ArrayList<>();
        static int size(int n) { return n * 2; } static int unchecked(int n) { return n * 2; }
        static int passedOn(int n) { return n * 2; } static int limit;"""
    subject(
        project,
        code,
        ATest="class ATest { @Test void sets() { Subject.limit = Subject.passedOn(4); } }",
        BTest="""class BTest {
            static class Plugin { static final int LIMIT = Subject.limit; static { Subject.PLUGINS.add(1); } }
            @Test void registers() { new Plugin(); Subject.unchecked(4); assertEquals(List.of(1), Subject.PLUGINS);
                assertEquals(8, Subject.size(4)); assertEquals(8, Plugin.LIMIT); } }""",
    )

    assert by_method((yield)) == {"size": "KILLED", "unchecked": "SURVIVED", "passedOn": "KILLED"}


@build.module()
def test_hooks_and_assumptions_work_as_under_the_launcher(project):
    methods = ("inherited", "atTheEnd", "assumed", "constructed", "overridden")
    subject(
        project,
        "".join(f"static int {name}(int n) {{ return n * 2; }}" for name in methods),
        Base="""abstract class Base { int first; @BeforeEach void base() { first = Subject.inherited(4); } }""",
        ATest="""class ATest extends Base { int second, last; int made = Subject.constructed(4);
            @BeforeEach void own() { second = first; }
            @Test void checks() { assertEquals(16, second + made); last = Subject.atTheEnd(4); }
            @AfterEach void after() { assertEquals(8, last); } }""",
        BTest="class BTest { @Test void assumes() { assumeTrue(Subject.assumed(4) == 8); } }",
        CTest="""class CTest extends Base { @Override void base() { fail("It is no hook without the annotation"); }
            @Test void runs() { Subject.overridden(4); } }""",
    )

    statuses = by_method((yield))

    assert statuses == dict.fromkeys(methods, "KILLED") | {"assumed": "SURVIVED", "overridden": "SURVIVED"}


@build.module()
def test_extension_that_no_test_names_still_takes_part(project):
    subject(
        project,
        "static int twice(int n) { return n * 2; }",
        ATest="class ATest { int seen; @Test void runs() { seen = Subject.twice(4); } }",
        Check="""public class Check implements AfterEachCallback { public void afterEach(ExtensionContext context) {
            assertEquals(8, ((ATest) context.getRequiredTestInstance()).seen); } }""",
    )
    resources = project / "src/test/resources"
    write(resources / "META-INF/services/org.junit.jupiter.api.extension.Extension", "sample.Check")
    write(resources / "junit-platform.properties", "junit.jupiter.extensions.autodetection.enabled=true")

    assert by_method((yield)) == {"twice": "KILLED"}


@pytest.mark.slow
@long.module()
def test_frozen_probes_see_a_late_infection_and_come_on_again(project):
    code = """
        static int late(int n) { return 7 + n; } static int hot(int n) { return n * 2; }
        static int never(int n) { return 7 + n; }"""
    subject(
        project,
        code,
        ATest="""class ATest { @Test void computes() { int last = 0, turns = 120_000_000;
            for (int i = 1; i <= turns; i++) { Subject.hot(4); Subject.never(0); last = Subject.late(i / turns); }
            assertEquals(8, last); } }""",
        BTest="class BTest { @Test void checks() { assertEquals(8, Subject.hot(4)); } }",
    )

    outcome = yield

    assert by_method(outcome) == {"late": "KILLED", "hot": "KILLED", "never": "SURVIVED"}
    assert by_method(outcome, "source")["never"] == "proved"


@pytest.mark.slow
@long.module()
def test_long_loop_that_ends_is_no_timeout_in_a_test_that_is_late(project):
    code = """
        static int pause(int n) { return n / 40; }
        static void visit(List<String> all) { for (String each : all) { if (each == null) { return; } } }"""
    subject(
        project,
        code,
        ATest="""class ATest { @Test void waits() throws Exception {
            Thread.sleep(Subject.pause(40)); Subject.visit(Collections.nCopies(100_000, "")); } }""",
    )

    assert by_method((yield)) == {"pause": "SURVIVED"}


@pytest.mark.slow
@long.module()
def test_flooded_cache_is_seen_by_later_tests_if_the_mutant_fills_it(project):
    code = """
        static final Map<Integer, int[]> CACHE = new HashMap<>();
        static int stored(int n) { return n * 2; } static int unchecked(int n) { return n * 2; }"""
    subject(
        project,
        code,
        ATest="""class ATest { @Test void floods() { for (int i = 0; i < 30_000; i++) {
            Subject.CACHE.put(i, new int[] {i == 29_999 ? Subject.stored(4) : Subject.unchecked(4)}); } } }""",
        BTest="""class BTest { @Test void reads() {
            assertEquals(8, Subject.CACHE.getOrDefault(29_999, new int[] {8})[0]); } }""",
    )

    assert by_method((yield)) == {"stored": "KILLED", "unchecked": "SURVIVED"}


@under_pit.module()
def test_own_time_limit_kills_under_pit_only_with_the_builds_compiler(project):
    subject(
        project,
        "static int twice(int n) { return n * 2; }",
        ATest="""class ATest { @Test void isQuick() {
            String flags = java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().toString();
            assertFalse(Subject.twice(4) != 8 && flags.contains("TieredStopAtLevel"), "timed out after 1 s"); } }""",
    )

    assert by_method((yield)) == {"twice": "SURVIVED"}
