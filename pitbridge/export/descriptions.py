"""Turns what the Maven extension and the PIT plugin wrote about each module into a `Build`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pitbridge.export import surefire
from pitbridge.export.build import Build, Module, Suite
from pitbridge.export.surefire import Element
from pitbridge.jvm import PIT_VERSION


class _FromMaven(Struct, rename="camel"):
    name: str
    folder: str
    classes: str
    test_classes: str
    source_roots: list[str]
    class_path: list[str]
    java: str
    local_repository: str
    user_properties: dict[str, str]
    surefire: list[Element]
    pit: Element
    encoding: str = "utf-8"
    pinned_pit_version: str = PIT_VERSION


class _FromPit(Struct, rename="camel"):
    options: dict[str, Any]
    tool_class_path: list[str]


def read_descriptions(folder: Path) -> Build:
    """A module that PIT passes over, such as one with only a pom, has no `.pit.json` and is left out."""
    modules: list[Module] = []
    suites: list[Suite] = []
    tools: list[str] = []
    notes = []
    java = repository = ""
    for path in sorted(folder.glob("*.pit.json"), key=lambda path: int(path.name.partition(".")[0])):
        pit = msgspec.json.decode(path.read_bytes(), type=_FromPit)
        maven = msgspec.json.decode(path.with_name(path.name.replace("pit", "build")).read_bytes(), type=_FromMaven)
        options = pit.options | {"classPath": _class_path(maven, pit), "codePaths": [maven.classes]}
        suites += _suites(len(modules), maven, options)
        modules.append(
            Module(
                maven.name, maven.folder, maven.classes, maven.test_classes, maven.source_roots, maven.encoding, options
            )
        )
        tools += pit.tool_class_path
        java, repository = maven.java, maven.local_repository
        if maven.pinned_pit_version != PIT_VERSION:
            notes.append(
                f"The build names PIT {maven.pinned_pit_version}, but PIT {PIT_VERSION} runs, so mutants may differ."
            )
    return Build(modules, suites, java, list(dict.fromkeys(tools)), repository, list(dict.fromkeys(notes)))


def _class_path(maven: _FromMaven, pit: _FromPit) -> list[str]:
    """PIT's entries in Maven's order, since PIT moves other modules ahead of the tests."""
    wanted = dict.fromkeys(pit.options["classPath"])
    entries = list(dict.fromkeys([*(entry for entry in maven.class_path if entry in wanted), *wanted]))
    if not any(Path(entry).name.startswith("junit-platform-launcher") for entry in entries):
        entries = [entry for entry in entries if not Path(entry).name.startswith("pitest-junit5-plugin")]
    return entries


def _suites(module: int, maven: _FromMaven, options: dict[str, Any]) -> Iterator[Suite]:
    root = Path(maven.test_classes)
    compiled = {".".join(path.relative_to(root).with_suffix("").parts) for path in root.rglob("*.class")}
    candidates = [name for name in options["testClasses"] if name in compiled]
    # Tests that the project names for PIT are taken as they are, whatever Surefire would run.
    named_for_pit = maven.pit.items("targetTests") or "targetTests" in maven.user_properties
    for execution in maven.surefire or [Element()]:
        if execution.is_on("skip") or execution.is_on("skipTests"):
            continue
        arguments = [*options["jvmArguments"], *surefire.split_arguments(maven.pit.text("argLine"))]
        arguments += surefire.split_arguments(execution.text("argLine"))
        if execution.text("enableAssertions").lower() == "false":
            arguments = [argument for argument in arguments if argument != "-ea"]
        yield Suite(
            module=module,
            test_classes=candidates if named_for_pit else surefire.chosen_classes(execution, candidates),
            java=options.get("java") or execution.text("jvm") or maven.java,
            class_path=[*options["classPath"], *execution.items("additionalClasspathElements")],
            jvm_arguments=[each for each in arguments if not (each.startswith("-javaagent") and "jacoco" in each)],
            system_properties=surefire.system_properties(
                execution, maven.folder, maven.local_repository, maven.user_properties
            ),
            environment=execution.pairs("environmentVariables") | options["environment"],
            working_folder=surefire.working_folder(execution, maven.folder),
            included_groups=options["includedGroups"] or execution.items("groups"),
            excluded_groups=options["excludedGroups"] + execution.items("excludedGroups"),
            included_methods=options["includedTestMethods"],
            ignores_failures=options["skipFailingTests"] or execution.is_on("testFailureIgnore"),
        )
