"""A build or a test that fails without any mutant ends with exit code 3 and the real reason."""

from support.command import pitbridge, reduce_all
from support.samples import replace_in, set_arg_line, truth

RECTANGLE_TEST = "src/test/java/sample/shapes/RectangleTest.java"


def test_compile_error_is_shown_with_its_file(project):
    replace_in(project / "src/main/java/sample/words/Plural.java", 'noun + "!"', "undeclared")

    pitbridge(project, "reduce").assert_refused(3, "Plural.java", "cannot find symbol")


def test_failing_test_is_named_with_its_whole_failure_and_its_line(project):
    replace_in(project / RECTANGLE_TEST, "assertEquals(6,", 'assertEquals("\\nThe area\\nis wrong:", 7,')
    lines = (project / RECTANGLE_TEST).read_text().splitlines()
    (line,) = [number for number, text in enumerate(lines, 1) if "The area" in text]

    outcome = pitbridge(project, "reduce")

    outcome.assert_refused(
        3, "multipliesItsSides", "The area is wrong: expected:<7> but was:<6>", "--skip-failing-tests"
    )
    assert f"at RectangleTest.java:{line}" in outcome.stderr
    assert outcome.stderr.index("is wrong") < outcome.stderr.index("under PIT")
    assert not (outcome.out / "summary.json").exists()


def test_skipped_failing_test_is_listed_and_kills_nothing(project):
    replace_in(project / RECTANGLE_TEST, "assertEquals(6,", "assertEquals(7,")

    outcome = reduce_all(project, "--skip-failing-tests")

    uncovered = {mutant: "NO_COVERAGE" for mutant in truth("no-trouble") if mutant.method == "area"}
    assert outcome.statuses == truth("no-trouble") | uncovered
    assert "multipliesItsSides" in outcome.output
    (dropped,) = outcome.summary["dropped_tests"]
    assert "multipliesItsSides" in dropped


def test_jvm_that_cannot_start_for_coverage_shows_its_own_complaint(project):
    set_arg_line(project, "-XX:+NoSuchOption")

    pitbridge(project, "reduce").assert_refused(3, "Unrecognized VM option 'NoSuchOption'")


def test_worker_that_cannot_start_shows_its_own_complaint(project):
    options = project / "jvm.options"
    options.write_text("-Xss2m\n")
    set_arg_line(project, "-XX:VMOptionsFile=jvm.options")
    pitbridge(project, "export").succeeded()
    pitbridge(project, "select", "--all").succeeded()
    options.write_text("-XX:+NoSuchOption\n")

    pitbridge(project, "run").assert_refused(3, "Unrecognized VM option 'NoSuchOption'")


def test_tests_that_fail_only_on_warm_workers_are_run_by_pit_instead(project):
    only_under_pit = """public class RectangleTest {
        @org.junit.Before
        public void insistOnPit() {
            assertTrue("not started by PIT", System.getProperty("sun.java.command").contains("Minion"));
        }
    """
    replace_in(project / RECTANGLE_TEST, "public class RectangleTest {", only_under_pit)

    outcome = pitbridge(project, "reduce", "--all").succeeded()

    assert outcome.summary["executor"] == "pit"
    assert "not started by PIT" in " ".join(outcome.output.split())
    assert outcome.statuses == truth("no-trouble")
