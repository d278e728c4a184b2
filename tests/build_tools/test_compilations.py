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
        ([compiler(), compiler()], "twice"),
        ([compiler(), Goal("hibernate-enhance-maven-plugin", "any", {})], "hibernate"),
        ([Goal("kotlin-maven-plugin", "compile", {}), compiler()], "kotlin"),
    ],
)
def test_anything_else_needs_the_build_tool(goals, cause):
    build = described(*goals)

    assert build.compilations == []
    assert cause in build.why_no_compilations
