"""Gradle gives the same export as Maven, with no edit of the build."""

import shutil

import pytest
from support.builds import (
    JUNIT4,
    JUNIT5,
    PLURAL_TEST,
    RECTANGLE_TEST,
    add_failing_test,
    add_to_test,
    move,
    to_junit5,
    write,
)
from support.command import pitbridge, reduce_all
from support.samples import replace_in, truth
from support.tools import lacking

GROOVY_BUILD = f"""
plugins {{ id 'java'; id 'jacoco' }}
jacoco.toolVersion = '0.8.8'
repositories {{ mavenCentral() }}
dependencies {{
    testImplementation '{JUNIT5}', '{JUNIT4}', 'org.junit.vintage:junit-vintage-engine:5.13.1'
    testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
}}
test {{
    useJUnitPlatform {{ excludeTags 'network'; excludeEngines 'junit-vintage' }}
    exclude '**/Slow*'
    filter {{ excludeTestsMatching '*LongTest'; excludeTestsMatching '*isBroken' }}
    forkEvery = 50
    systemProperty 'unit', 'cm'
    environment 'REGION', 'north'
}}
"""
KOTLIN_SETTINGS = """
include("shapes", "words")
dependencyResolutionManagement { repositories { mavenCentral() } }
"""
KOTLIN_BUILD = "plugins {{ `java-library` }}\ndependencies {{ {} }}"

KOTLIN_TASKS = """
tasks.test { filter.includeTestsMatching("RectangleTest") }
tasks.register<Test>("wordsTest") {
    testClassesDirs = sourceSets["test"].output.classesDirs
    classpath = sourceSets["test"].runtimeClasspath
    filter.includeTestsMatching("*ToSeveral")
}
"""


@pytest.fixture
def gradle_project(project):
    if not shutil.which("gradle"):
        lacking("Put gradle on the PATH.")
    (project / "pom.xml").unlink()
    return project


def test_groovy_build_with_its_test_settings(gradle_project):
    write(gradle_project / "build.gradle", GROOVY_BUILD)
    to_junit5(gradle_project)
    check = 'assertEquals("cm north", System.getProperty("unit") + " " + System.getenv("REGION"));'
    # The agent of that JaCoCo allows this.
    check += 'String.class.getDeclaredField("value").setAccessible(true);'
    add_to_test(gradle_project, RECTANGLE_TEST, f"@Test void hasItsSettings() throws Exception {{ {check} }}")
    for name, tag in (("SlowTest", ""), ("LongTest", ""), ("WebTest", '@org.junit.jupiter.api.Tag("network")')):
        add_failing_test(gradle_project, name, tag, "org.junit.jupiter.api.Test")
    add_failing_test(gradle_project, "OldTest")
    add_to_test(gradle_project, PLURAL_TEST, "@Test void isBroken() { throw new AssertionError(); }")

    outcome = reduce_all(gradle_project, "--audit", "1")

    assert outcome.statuses == truth("no-trouble")
    tests = {"here": 5, "build": 5, "differences": []}
    assert outcome.summary["audit"] == {"checked": 1, "differences": [], "tests": tests}
    assert outcome.summary["notes"] == []
    assert (outcome.out / ".gitignore").read_text() == "*\n"


def test_kotlin_build_of_isolated_projects_whose_tests_are_in_two_tasks_of_one(gradle_project):
    write(gradle_project / "gradle.properties", "org.gradle.unsafe.isolated-projects=true")
    write(gradle_project / "settings.gradle.kts", KOTLIN_SETTINGS)
    write(gradle_project / "shapes/build.gradle.kts", KOTLIN_BUILD.format(""))
    needs = f'implementation(project(":shapes")); testImplementation("{JUNIT4}")'
    write(gradle_project / "words/build.gradle.kts", KOTLIN_BUILD.format(needs) + KOTLIN_TASKS)
    for name, test in (("shapes", RECTANGLE_TEST), ("words", PLURAL_TEST)):
        move(gradle_project / test, gradle_project / "words" / test)
        move(gradle_project / "src/main/java/sample" / name, gradle_project / name / "src/main/java/sample" / name)

    add_to_test(gradle_project / "words", PLURAL_TEST, "@Test public void isBroken() { throw new AssertionError(); }")

    outcome = reduce_all(gradle_project, "--test-task", "wordsTest")

    assert outcome.statuses == truth("no-trouble")
    assert {row["module"] for row in outcome.results} == {"shapes", "words"}

    replace_in(gradle_project / "shapes/src/main/java/sample/shapes/Rectangle.java", "width * height", "height * width")
    edited = reduce_all(gradle_project, "--test-task", "wordsTest")
    assert ("Building" in edited.output, edited.statuses) == (False, truth("no-trouble"))


def test_edit_in_an_included_build_is_noticed(gradle_project):
    needs = f'testImplementation("sample:checks:1"); testImplementation("{JUNIT4}")'
    write(gradle_project / "settings.gradle", "includeBuild 'checks'")
    write(
        gradle_project / "build.gradle",
        f"plugins {{ id 'java' }}\nrepositories {{ mavenCentral() }}\ndependencies {{ {needs} }}",
    )
    write(gradle_project / "checks/settings.gradle", "")
    write(gradle_project / "checks/build.gradle", "plugins { id 'java' }\ngroup = 'sample'")
    helper = gradle_project / "checks/src/main/java/checks/Check.java"
    write(helper, "package checks; public class Check {}")
    pitbridge(gradle_project, "export").succeeded()
    pitbridge(gradle_project, "select").succeeded()

    replace_in(helper, "{}", "{ int strictness; }")

    pitbridge(gradle_project, "run").assert_refused(2, "has changed")


def test_compile_error_is_shown_with_its_file(gradle_project):
    write(gradle_project / "build.gradle", GROOVY_BUILD)
    replace_in(gradle_project / "src/main/java/sample/words/Plural.java", 'noun + "!"', "undeclared")

    pitbridge(gradle_project, "reduce").assert_refused(3, "Plural.java", "cannot find symbol")
