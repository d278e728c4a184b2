"""When pitbridge may call javac in Maven's place."""

import pytest

from pitbridge.build_tools.javac import with_compilations
from pitbridge.build_tools.maven.compilations import Goal, compilations_of
from pitbridge.model.build import Build

USUAL = {"compilerId": "javac", "compilePath": ["a.jar"], "outputDirectory": "out", "debug": True, "showWarnings": True}


def compiler(goal="compile", **parameters):
    return Goal("maven-compiler-plugin", goal, USUAL | parameters)


def described(*goals):
    return with_compilations(Build([], [], "java", [], "", [], []), lambda: compilations_of(list(goals)))


def test_settings_become_javacs_options():
    main = compiler(source="8", target="8", parameters=True, compilerArgs=["-Xlint:all"], debuglevel="lines")
    tests = compiler("testCompile", release="8", testRelease="17", proc="none", encoding="UTF-8")

    first, second = described(Goal("maven-antrun-plugin", "run", {}), main, tests).compilations

    assert first.options == ["-g:lines", "-parameters", "-source", "8", "-target", "8", "-Xlint:all"]
    assert second.options == ["-g", "-proc:none", "--release", "17", "-encoding", "UTF-8"]
    assert (first.processor_path, second.processor_path) == (["a.jar"], [])


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ([compiler(compilerArgs=["-Xplugin:ErrorProne"])], "-Xplugin"),
        ([compiler(compilerArgs=["--patch-module", "a=b"])], "--patch-module"),
        ([compiler(compilerId="eclipse")], "another compiler"),
        ([compiler(annotationProcessorPaths=["lombok"])], "annotationProcessorPaths"),
        ([compiler(), compiler(outputDirectory="other")], "twice"),
        ([compiler(), Goal("any-plugin", "any", {}, ["Cart.class"])], "any-plugin"),
        ([compiler(), Goal("hibernate-enhance-maven-plugin", "enhance", {})], "hibernate"),
        ([compiler(), Goal("maven-jar-plugin", "jar", {})], "jar"),
        ([Goal("kotlin-maven-plugin", "compile", {}), compiler()], "kotlin"),
    ],
)
def test_anything_else_needs_the_build_tool(goals, cause):
    build = described(*goals)

    assert build.compilations == []
    assert cause in build.why_no_compilations


@pytest.mark.parametrize(
    "goal",
    [
        Goal("any-plugin", "check", {}),
        Goal("any-plugin", "stamp", {}, ["MANIFEST.MF"]),
        Goal("maven-dependency-plugin", "copy-dependencies", {}, ["a.jar"]),
    ],
)
def test_goal_that_writes_nothing_from_the_classes_is_skipped(goal):
    assert len(described(compiler(), goal).compilations) == 1


def test_of_two_runs_into_one_folder_the_last_with_code_counts():
    runs = [compiler(release="9"), compiler(release="8"), compiler(release="11", includes=["module-info.java"])]

    assert [each.options[-1] for each in described(*runs).compilations] == ["8"]


def test_module_is_compiled_on_the_class_path(tmp_path):
    (tmp_path / "module-info.class").touch()
    modular = compiler(outputDirectory=str(tmp_path), compilerArgs=["--module-version", "1.0", "-Xlint"])

    assert described(modular).compilations[0].options == ["-g", "-Xlint"]


def test_processor_in_another_module_of_the_build_needs_the_build_tool(tmp_path):
    (tmp_path / "META-INF/services").mkdir(parents=True)
    (tmp_path / "META-INF/services/javax.annotation.processing.Processor").write_text("sample.Processor")

    assert "processor" in described(compiler(compilePath=[str(tmp_path)])).why_no_compilations
    assert described(compiler(compilePath=[str(tmp_path)], proc="none")).compilations
