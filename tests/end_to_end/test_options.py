"""The options that choose mutants, tests and methods."""

import json

import pytest
from support.builds import PLURAL_TEST, RECTANGLE_TEST, add_to_test, write
from support.command import pitbridge, reduce_all
from support.samples import Mutant, by_mutant, replace_in, truth

RECTANGLE = "sample.shapes.Rectangle"


def truth_where(keep):
    return {mutant: status for mutant, status in truth("no-trouble").items() if keep(mutant)}


def test_class_glob_and_mutators_keep_only_what_matches(project):
    outcome = reduce_all(project, "--class", "sample.shapes.*", "--mutators", "MATH,NEGATE_CONDITIONALS")

    operators = ("Math", "NegateConditionals")
    assert outcome.statuses == truth_where(
        lambda each: each.class_name == RECTANGLE and each.operator.startswith(operators)
    )


def test_excluded_classes_methods_and_calls_have_no_mutants_and_excluded_tests_cover_nothing(project):
    audit = "class Audit { static void log(int count) {} int next(int count) { log(count + 1); \n return 0; } }"
    write(project / "src/main/java/sample/Audit.java", f"package sample; {audit}")
    write(
        project / "src/main/java/sample/Tax.java", "package sample; class Tax { class In { int of() { return 1; } } }"
    )
    excluded = ["--exclude", "~.+Tax", "--exclude-methods", "is*", "--exclude-methods", "~are+a"]
    excluded += ["--avoid-calls-to", "sample.Audit"]
    # A JVM refuses to start with a second collector.
    environment = {"JAVA_TOOL_OPTIONS": "-XX:+UseParallelGC", "MAVEN_OPTS": ""}

    outcome = pitbridge(
        project, "reduce", "--all", *excluded, "--exclude-tests", "~.+PluralTest", environment=environment
    )

    uncovered = dict.fromkeys(truth_where(lambda mutant: mutant.class_name != RECTANGLE), "NO_COVERAGE")
    assert outcome.succeeded().statuses == truth_where(lambda mutant: mutant.method == "perimeter") | uncovered


def test_arguments_after_two_dashes_reach_maven(sample):
    project = sample("needs-arg-line")
    replace_in(project / "pom.xml", "=EUR", "=${currency}")

    assert reduce_all(project, "--", "-Dcurrency=EUR").statuses == truth("needs-arg-line")


def test_fresh_run_reuses_nothing_from_the_run_before(scored):
    executed = json.loads((scored / "target/pitbridge/summary.json").read_bytes())["executed"]

    again = reduce_all(scored, "--fresh")

    assert again.summary["executed"] == executed > 0
    assert again.summary["reused"] == 0


def test_second_run_notices_a_stronger_test(scored):
    replace_in(scored / "src/test/java/sample/shapes/RectangleTest.java", "perimeter() > 0", "perimeter() == 10")

    now_killed = dict.fromkeys(truth_where(lambda mutant: mutant.method == "perimeter"), "KILLED")
    assert not now_killed.items() <= truth("no-trouble").items()
    assert reduce_all(scored).statuses == truth("no-trouble") | now_killed


@pytest.mark.parametrize(("method", "executor"), [("ward", "warm"), ("random", "pit")])
def test_method_runs_only_its_share(exported, method, executor):
    outcome = pitbridge(exported, "reduce", "--method", method, "--share", "50%", "--executor", executor).succeeded()

    covered = sum(status != "NO_COVERAGE" for status in truth("no-trouble").values())
    measured = by_mutant(outcome.measured, "status")
    assert outcome.summary["method"] == method
    assert len(measured) == pytest.approx(covered / 2, abs=1)
    assert measured.items() <= truth("no-trouble").items()


@pytest.mark.slow
def test_search_for_survivors_measures_more_and_leaves_the_estimate_alone(exported_showcase, sampled_showcase):
    drawn = ["--share", "25%", "--seed", "7"]
    outcome = pitbridge(exported_showcase, "reduce", *drawn, "--find-survivors").succeeded()

    def survivors(run):
        return {Mutant.of(row) for row in run.measured if row["status"] == "SURVIVED"}

    assert survivors(outcome) > survivors(sampled_showcase)
    assert {truth("showcase")[mutant] for mutant in survivors(outcome)} == {"SURVIVED"}
    for figure in ("score", "low", "high"):
        assert outcome.summary[figure] == sampled_showcase.summary[figure]
    assert "among those measured (--all finds every one)" in outcome.stdout


def test_ample_budget_runs_every_mutant(exported):
    outcome = pitbridge(exported, "reduce", "--budget", "1h").succeeded()

    assert outcome.summary["exact"]
    assert outcome.statuses == truth("no-trouble")


def test_budget_that_ends_before_any_estimate_leaves_a_gate_undecided(project):
    pitbridge(project, "reduce", "--budget", "0.2s", "--fail-under", "10").assert_refused(4, "--budget")


def test_budget_that_ends_in_coverage_names_the_test_and_keeps_the_rest(project):
    counts = """@Test public void counts() throws Exception {
        java.nio.file.Files.createTempFile(java.nio.file.Path.of("target"), "ran", "");
    }"""
    add_to_test(project, RECTANGLE_TEST, counts)
    add_to_test(project, PLURAL_TEST, "@Test public void waits() throws Exception { Thread.sleep(600_000); }")

    # The budget grows on a machine so slow that it ends before the coverage run.
    for seconds in (16, 60):
        outcome = pitbridge(project, "reduce", "--budget", f"{seconds}s", "--jobs", "2")
        if "PluralTest.waits" in outcome.stderr and "RectangleTest" not in outcome.stderr:
            break
    outcome.assert_refused(2, "PluralTest.waits was still running", "--exclude-tests")
    runs = len(list(project.glob("target/ran*")))

    pitbridge(project, "export", "--exclude-tests", "*.PluralTest").succeeded()

    assert len(list(project.glob("target/ran*"))) == runs > 0
