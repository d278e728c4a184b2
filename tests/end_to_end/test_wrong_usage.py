"""Wrong usage or input ends with exit code 2, the cause and the next step."""

import os
import shutil

import pytest
from support.command import pitbridge
from support.holding import IN_COVERAGE, held_run


def test_folder_without_a_pom_is_refused(tmp_path):
    pitbridge(tmp_path, "reduce").assert_refused(2, "pom.xml")


def test_missing_maven_is_named(project, tmp_path):
    only_java = folder_of_programs(tmp_path, "java")
    environment = {"PATH": only_java, "MAVEN_HOME": "", "M2_HOME": ""}

    pitbridge(project, "reduce", environment=environment).assert_refused(2, "Maven")


def test_missing_java_is_named(project, tmp_path):
    # The others are what Maven's start script calls.
    only_maven = folder_of_programs(tmp_path, "mvn", "sh", "uname", "dirname", "ls", "expr", "tr", "which")

    pitbridge(project, "reduce", environment={"PATH": only_maven, "JAVA_HOME": ""}).assert_refused(2, "Java")


def test_project_without_tests_is_refused(project):
    shutil.rmtree(project / "src" / "test")

    pitbridge(project, "reduce").assert_refused(2, "no tests")


def test_project_whose_test_classes_hold_no_tests_is_refused(project):
    for test in (project / "src" / "test").rglob("*.java"):
        test.write_text(test.read_text().replace("@Test", ""))

    pitbridge(project, "reduce").assert_refused(2, "no tests")


def test_scope_without_mutants_is_refused(project):
    pitbridge(project, "reduce", "--class", "com.absent.*").assert_refused(2, "no mutants")


def test_unknown_operator_is_named(project):
    pitbridge(project, "reduce", "--mutators", "MATHS").assert_refused(2, "MATHS")


@pytest.mark.parametrize(
    ("arguments", "evidence"),
    [(["--share", "25"], "%"), (["--share", "25%", "--all"], "--all"), (["--jobs", "0"], "--jobs")],
)
def test_wrong_option_is_refused_before_any_build(project, arguments, evidence):
    pitbridge(project, "reduce", *arguments).assert_refused(2, evidence)

    assert not (project / "target" / "classes").exists()


def test_second_run_in_the_same_output_folder_is_refused(project):
    with held_run(project, IN_COVERAGE) as first:
        pitbridge(project, "reduce").assert_refused(2, "another", "--out")

        assert first.process.poll() is None


def folder_of_programs(parent, *names):
    if os.name != "posix":
        pytest.skip("needs symbolic links")
    folder = parent / "bin"
    folder.mkdir()
    for name in names:
        if program := shutil.which(name):
            (folder / name).symlink_to(program)
    return str(folder)
