"""The project's own build as the judge."""

import os

import pytest
from support.builds import PLURAL_TEST, add_to_test, write
from support.command import pitbridge, reduce_all
from support.holding import IN_SUREFIRE, held_run
from support.samples import truth


def compiled(project):
    return {path: path.read_bytes() for path in (project / "target/classes").rglob("*.class")}


def test_build_judges_covered_and_uncovered_mutants(project):
    outcome = reduce_all(project, "--class", "*.Plural", executor="build")

    assert outcome.statuses == {key: each for key, each in truth("no-trouble").items() if "Plural" in key.class_name}
    assert set(outcome.sources.values()) == {"run"}
    assert (outcome.summary["score"], outcome.summary["test_strength"]) == (pytest.approx(200 / 3), pytest.approx(100))


def test_audit_finds_a_verdict_that_the_build_does_not_share(project):
    only_in_the_build = """@Test public void shouts() {
        if (System.getProperty("sun.java.command").contains("surefire")) { assertEquals("a!", Plural.shout("a")); }
    }"""
    add_to_test(project, PLURAL_TEST, only_in_the_build)
    write(
        project / "src/test/java/a/OtherTest.java",
        "package a; public class OtherTest { @org.junit.Test public void runs() {} }",
    )

    outcome = reduce_all(project, "--audit", "2", "--", "-DexcludedTestClasses=*.OtherTest")

    assert outcome.summary["audit"]["checked"] == 2
    (difference,) = outcome.summary["audit"]["differences"]
    assert (difference["status"], difference["build_status"]) == ("NO_COVERAGE", "KILLED")
    assert "1 of 2 verdicts differ" in outcome.stdout
    assert outcome.summary["audit"]["tests"]["differences"] == ["a.OtherTest: 0 tests here, 1 in the build"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.slow
def test_killed_run_leaves_the_classes_intact_and_no_jvm(project):
    with held_run(
        project, f'{IN_SUREFIRE} && !Plural.of(2, "a").equals("as")', "--executor", "build", "--class", "*.Plural"
    ) as run:
        during = compiled(project)
        run.process.kill()

        assert run.lingering() == []
    (project / "target/classes").rename(project / "target/left")
    pitbridge(project, "export", "--fresh").succeeded()
    assert during == compiled(project) != {}
