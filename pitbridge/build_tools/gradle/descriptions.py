"""Turns what describe.gradle wrote about each project into a `Build`."""

import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pitbridge.build_tools.patterns import gradle_filter, pit_globs
from pitbridge.build_tools.test_jvm import without_coverage_agents
from pitbridge.model.build import Build, Module, Suite
from pitbridge.runtime.java import PIT_VERSION, jar, other_version_note

_PLUGIN_BY_FRAMEWORK = {"JUnitPlatform": "pitest-junit5-plugin-", "TestNG": "pitest-testng-plugin-"}


class _Tests(Struct, rename="camel"):
    framework: str
    class_files: list[str]
    class_folders: list[str]
    includes: list[str]
    excludes: list[str]
    java: str
    class_path: list[str]
    jvm_arguments: list[str]
    environment: dict[str, str]
    working_folder: str
    included_groups: list[str]
    excluded_groups: list[str]
    ignores_failures: bool


class _PitSettings(Struct, rename="camel"):
    """The defaults are those of pitest-maven, so that both build tools give the same mutants."""

    pitest_version: str = PIT_VERSION
    target_classes: list[str] = []
    excluded_classes: list[str] = []
    excluded_methods: list[str] = []
    avoid_calls_to: list[str] = []
    mutators: list[str] = []
    features: list[str] = []
    target_tests: list[str] = []
    excluded_test_classes: list[str] = []
    jvm_args: list[str] = []
    timeout_const_in_millis: int = 3000
    timeout_factor: float = 1.25


class _Project(Struct, rename="camel"):
    name: str
    folder: str
    classes: list[str]
    source_roots: list[str]
    encoding: str
    tests: list[_Tests]
    pit: _PitSettings
    tool_class_path: list[str]
    gradle_java: str
    gradle_home: str
    folders_by_jar: dict[str, list[str]]
    build_folders: list[str]
    input_folders: list[str]
    included_builds: list[str]


def read_gradle_descriptions(folder: Path) -> Build:
    paths = sorted(folder.glob("*.gradle.json"), key=lambda path: int(path.name.partition(".")[0]))
    projects = [msgspec.json.decode(path.read_bytes(), type=_Project) for path in paths]
    modules, suites = [], []
    for number, project in enumerate(projects):
        own = [_suite(number, project, tests) for tests in project.tests]
        classes = [each for each in project.classes if Path(each).is_dir()]
        class_path = list(dict.fromkeys([*(entry for suite in own for entry in suite.class_path), *classes]))
        test_classes = [each for tests in project.tests for each in tests.class_folders]
        options = _pit_options(project, classes, class_path)
        modules.append(
            Module(project.name, project.folder, classes, test_classes, project.source_roots, project.encoding, options)
        )
        suites += own
    first = projects[0]
    # The JUnit Platform in PIT's own dependencies is for its tests' side, and would clash with the project's.
    tools = [each for each in first.tool_class_path if Path(each).name.startswith(("pitest-", "asm-", "commons-"))]
    return Build(
        modules,
        suites,
        first.gradle_java,
        [str(jar("pit-plugin")), *tools],
        first.gradle_home,
        [*first.build_folders, *(each for root in first.included_builds for each in _projects_in(Path(root)))],
        first.input_folders,
        sorted({other_version_note(each.pit.pitest_version) for each in projects} - {""}),
    )


def _projects_in(included_build: Path) -> list[str]:
    """Gradle tells an init script only the root of an included build."""
    marks = [*included_build.rglob("src"), *included_build.rglob("build.gradle*")]
    inside = (mark.parent for mark in marks if not {"build", "src"} & set(mark.relative_to(included_build).parts[:-1]))
    return sorted({str(included_build), *map(str, inside)})


def _suite(module: int, project: _Project, tests: _Tests) -> Suite:
    # Gradle runs classes in the order in which it finds them.
    names = [path.removesuffix(".class").replace("/", ".") for path in tests.class_files if path.endswith(".class")]
    chosen = gradle_filter(tests.includes, tests.excludes)
    targeted, excluded = pit_globs(project.pit.target_tests or ["*"]), pit_globs(project.pit.excluded_test_classes)
    # Gradle puts another project's jar on the class path, where Maven puts its folders.
    class_path = [each for entry in tests.class_path for each in project.folders_by_jar.get(entry, [entry])]
    if tests.framework != "JUnitPlatform":
        class_path = [entry for entry in class_path if not Path(entry).name.startswith("junit-platform-launcher")]
    wanted = (f"pitest-{PIT_VERSION}", _PLUGIN_BY_FRAMEWORK.get(tests.framework, f"pitest-{PIT_VERSION}"))
    class_path += [entry for entry in project.tool_class_path if Path(entry).name.startswith(wanted)]
    return Suite(
        module=module,
        # Gradle looks for tests in every class, whatever its name. An anonymous one cannot hold any.
        test_classes=[
            name
            for name in names
            if chosen(name) and targeted(name) and not excluded(name) and not re.search(r"\$\d|-info$", name)
        ],
        java=tests.java,
        class_path=[entry for entry in dict.fromkeys(class_path) if Path(entry).exists()],
        jvm_arguments=without_coverage_agents([*tests.jvm_arguments, *project.pit.jvm_args]),
        system_properties={},
        environment=tests.environment,
        working_folder=tests.working_folder,
        included_groups=tests.included_groups,
        excluded_groups=tests.excluded_groups,
        included_methods=[],
        ignores_failures=tests.ignores_failures,
    )


def _pit_options(project: _Project, classes: list[str], class_path: list[str]) -> dict[str, Any]:
    pit = project.pit
    return {
        "classPath": class_path,
        "codePaths": classes,
        "targetClasses": pit.target_classes or ["*"],
        "excludedClasses": pit.excluded_classes,
        "excludedMethods": pit.excluded_methods,
        "avoidCallsTo": pit.avoid_calls_to,
        "mutators": pit.mutators,
        "features": pit.features,
        "mutationEngine": "gregor",
        "detectInlinedCode": True,
        "projectBase": project.folder,
        "includedGroups": [],
        "excludedGroups": [],
        "excludedRunners": [],
        "includedTestMethods": [],
        "jvmArguments": [],
        "timeoutConstant": pit.timeout_const_in_millis,
        "timeoutFactor": pit.timeout_factor,
    }
