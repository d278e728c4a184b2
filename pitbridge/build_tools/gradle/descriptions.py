"""Turns what describe.gradle wrote about each project into a `Build`."""

import re
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.build_tools.javac import with_compilations
from pitbridge.build_tools.pit_settings import PitSettings
from pitbridge.build_tools.test_jvm import without_coverage_agents
from pitbridge.build_tools.testng import in_suite_order
from pitbridge.build_tools.unhonoured import NO_SECOND_TRY, Consequence, Parameters
from pitbridge.model.build import Build, Compilation, Framework, GradleFilter, Module, NeedsBuildTool, Suite
from pitbridge.runtime.errors import UsageError

_FRAMEWORKS = {"JUnitPlatform": Framework.PLATFORM, "TestNG": Framework.TESTNG, "JUnit": Framework.JUNIT4}
# In Gradle's installation: the code of its test filters, and what that needs.
_FILTER_JARS = re.compile(r"gradle-(testing-(base|jvm|junit)|base-services|stdlib-java)|commons-lang|guava")
# Every other property of a test task is in `_Tests`, or concerns only reports, logging, debugging or parallelism.
_OTHER_PARAMETERS = Parameters(
    honoured="forkEvery",
    harmless="",
    noted={
        "dryRun": Consequence("pitbridge runs the tests all the same."),
        "doFirst": Consequence("pitbridge does not run that action, so the tests lack whatever it provides."),
        "maxRetries": Consequence(NO_SECOND_TRY),
    },
)


class _Tests(Struct, rename="camel"):
    name: str
    framework: str
    class_files: list[str]
    class_folders: list[str]
    includes: list[str]
    excludes: list[str]
    java: str
    class_path: list[str]
    module_path: list[str]
    jvm_arguments: list[str]
    environment: dict[str, str]
    working_folder: str
    included_groups: list[str]
    excluded_groups: list[str]
    included_engines: list[str]
    excluded_engines: list[str]
    listeners: list[str]
    suite_files: list[str]
    ignores_failures: bool
    jacoco_version: str
    others: dict[str, Any]


class _Project(Struct, rename="camel"):
    name: str
    folder: str
    classes: list[str]
    class_path: list[str]
    source_roots: list[str]
    encoding: str
    tests: list[_Tests]
    task_names: list[str]
    pit: dict[str, Any]
    pit_plugins: list[str]
    gradle_java: str
    gradle_home: str
    installation: str
    folders_by_jar: dict[str, list[str]]
    build_folders: list[str]
    input_folders: list[str]
    included_builds: list[str]
    compilers: list[Compilation]
    other_tasks: list[str]


def read_gradle_descriptions(folder: Path, test_tasks: Iterable[str]) -> Build:
    paths = sorted(folder.glob("*.gradle.json"), key=lambda path: int(path.name.partition(".")[0]))
    projects = [msgspec.json.decode(path.read_bytes(), type=_Project) for path in paths]
    known = sorted({name for project in projects for name in project.task_names})
    if unknown := [name for name in test_tasks if name not in known]:
        raise UsageError(f"the build has no test task named {unknown[0]}", f"Choose from {', '.join(known)}.")
    modules, suites = [], []
    notes: list[str] = []
    for number, project in enumerate(projects):
        pit = PitSettings(project.pit)
        own = [pit.applied_to(_suite(number, project, tests)) for tests in project.tests]
        classes = [each for each in project.classes if Path(each).is_dir()]
        entries = [*(entry for suite in own for entry in suite.class_path), *classes, *project.class_path]
        test_classes = list(dict.fromkeys(each for tests in project.tests for each in tests.class_folders))
        options = pit.options(classes, list(dict.fromkeys(entries)), project.folder)
        modules.append(
            Module(project.name, project.folder, classes, test_classes, project.source_roots, project.encoding, options)
        )
        suites += own
        notes += pit.notes()
        for tests in (each for each in project.tests if each.class_files):
            notes += _OTHER_PARAMETERS.notes(f"the task {tests.name}", tests.others, ())
    first = projects[0]
    build = Build(
        modules,
        suites,
        first.gradle_java,
        list(dict.fromkeys(jar for project in projects for jar in project.pit_plugins)),
        first.gradle_home,
        [*first.build_folders, *(each for root in first.included_builds for each in _projects_in(Path(root)))],
        first.input_folders,
        list(dict.fromkeys(notes)),
    )
    return with_compilations(build, lambda: _compilations(projects))


def _compilations(projects: list[_Project]) -> list[Compilation]:
    """Each comes after those whose classes it needs."""
    by_output = {}
    for project in projects:
        if project.other_tasks:
            raise NeedsBuildTool(f"the task {project.other_tasks[0]} may do more than javac does")
        for each in project.compilers:
            path = [folder for entry in each.class_path for folder in project.folders_by_jar.get(entry, [entry])]
            by_output[each.output] = replace(each, class_path=path)
    if any(
        Path(entry).is_dir() or entry in projects[0].folders_by_jar
        for each in by_output.values()
        for entry in each.processor_path
    ):
        raise NeedsBuildTool("the project has an annotation processor of its own")
    needs = {output: set(each.class_path) & by_output.keys() - {output} for output, each in by_output.items()}
    return [by_output[output] for output in TopologicalSorter(needs).static_order()]


def _projects_in(included_build: Path) -> list[str]:
    """Gradle tells an init script only the root of an included build."""
    marks = [*included_build.rglob("src"), *included_build.rglob("build.gradle*")]
    inside = (mark.parent for mark in marks if not {"build", "src"} & set(mark.relative_to(included_build).parts[:-1]))
    return sorted({str(included_build), *map(str, inside)})


def _suite(module: int, project: _Project, tests: _Tests) -> Suite:
    # Gradle looks for tests in every class, in the order in which it finds them. An anonymous one cannot hold any.
    names = [path.removesuffix(".class").replace("/", ".") for path in tests.class_files if path.endswith(".class")]
    # Gradle puts another project's jar on the class path, where Maven puts its folders.
    folders = [each for entry in tests.class_path for each in project.folders_by_jar.get(entry, [entry])]
    class_path = [entry for entry in dict.fromkeys([*folders, *tests.module_path]) if Path(entry).exists()]
    jars = sorted(Path(project.installation, "lib").rglob("*.jar")) if tests.includes or tests.excludes else []
    return Suite(
        module=module,
        test_classes=in_suite_order((name for name in names if not re.search(r"\$\d|-info$", name)), tests.suite_files),
        java=tests.java,
        class_path=class_path,
        jvm_arguments=without_coverage_agents(tests.jvm_arguments, tests.jacoco_version),
        system_properties={"org.gradle.test.worker": "1"},
        environment=tests.environment,
        working_folder=tests.working_folder,
        included_groups=tests.included_groups,
        excluded_groups=tests.excluded_groups,
        included_methods=[],
        ignores_failures=tests.ignores_failures,
        frameworks=[_FRAMEWORKS[tests.framework]],
        gradle=GradleFilter(
            tests.includes,
            tests.excludes,
            tests.included_engines,
            tests.excluded_engines,
            [str(jar) for jar in jars if _FILTER_JARS.match(jar.name)],
        ),
        suite_files=tests.suite_files,
        listeners=tests.listeners,
        module_path=tests.module_path,
        module_arguments=["--add-modules", "ALL-MODULE-PATH"] if tests.module_path else [],
        fork_every=int(tests.others.get("forkEvery") or 0),
    )
