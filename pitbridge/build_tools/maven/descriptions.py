"""Turns what the Maven extension and the PIT plugin wrote about each module into a `Build`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.build_tools.maven import surefire
from pitbridge.build_tools.maven.surefire import Element
from pitbridge.build_tools.test_jvm import without_coverage_agents
from pitbridge.model.build import Build, Module, Suite
from pitbridge.runtime.java import PIT_VERSION, other_version_note

# PIT adds this by itself, and a test can notice.
_HEADLESS = "-Djava.awt.headless=true"
_FRAMEWORK_BY_PLUGIN = {"pitest-junit5-plugin": "junit-platform-launcher", "pitest-testng-plugin": r"testng-\d"}


class _FromMaven(Struct, rename="camel"):
    group: str
    name: str
    folder: str
    classes: str
    test_classes: str
    source_roots: list[str]
    input_folders: list[str]
    class_path: list[str]
    dependencies: dict[str, str]
    java: str
    maven_java: str
    local_repository: str
    user_properties: dict[str, str]
    surefire: list[Element]
    pit: Element
    providers: list[str] = []
    # It is built only because the chosen modules depend on it.
    is_only_needed: bool = False
    encoding: str = "utf-8"
    pinned_pit_version: str = PIT_VERSION


class _FromPit(Struct, rename="camel"):
    options: dict[str, Any]
    tool_class_path: list[str]


def read_maven_descriptions(folder: Path) -> Build:
    """A module that PIT passes over, such as one with only a pom, has no `.pit.json` and is left out."""
    paths = sorted(folder.glob("*.build.json"), key=lambda path: int(path.name.partition(".")[0]))
    described = [msgspec.json.decode(path.read_bytes(), type=_FromMaven) for path in paths]
    names = Counter(maven.name for maven in described)
    modules: list[Module] = []
    suites: list[Suite] = []
    tools: list[str] = []
    for path, maven in zip(paths, described, strict=True):
        pit_file = path.with_name(path.name.replace("build", "pit"))
        if maven.is_only_needed or not pit_file.exists():
            continue
        pit = msgspec.json.decode(pit_file.read_bytes(), type=_FromPit)
        options = pit.options | {"classPath": _class_path(maven, pit), "codePaths": [maven.classes]}
        suites += _joined(_suites(len(modules), maven, options))
        name = maven.name if names[maven.name] == 1 else f"{maven.group}:{maven.name}"
        modules.append(
            Module(
                name, maven.folder, [maven.classes], [maven.test_classes], maven.source_roots, maven.encoding, options
            )
        )
        tools += pit.tool_class_path
    return Build(
        modules,
        suites,
        described[0].maven_java,
        list(dict.fromkeys(tools)),
        described[0].local_repository,
        [maven.folder for maven in described],
        [each for maven in described for each in maven.source_roots + maven.input_folders],
        sorted({other_version_note(maven.pinned_pit_version) for maven in described} - {""}),
    )


def _class_path(maven: _FromMaven, pit: _FromPit) -> list[str]:
    """PIT's entries in Maven's order, since PIT moves other modules ahead of the tests."""
    wanted = dict.fromkeys(pit.options["classPath"])
    entries = list(dict.fromkeys([*(entry for entry in maven.class_path if entry in wanted), *wanted]))
    if maven.providers and not any(re.search("platform|engine", provider) for provider in maven.providers):
        entries = [entry for entry in entries if entry not in _named(entries, "junit-platform-launcher")]
    for plugin, framework in _FRAMEWORK_BY_PLUGIN.items():
        if not _named(entries, framework):
            entries = [entry for entry in entries if entry not in _named(entries, plugin)]
    if old_junit := _named(entries, r"junit-(3\.|4\.[0-5]\.)"):
        place = entries.index(old_junit[0])
        entries[place:place] = _named(pit.tool_class_path, r"junit-4\.|hamcrest-core")
    return entries


def _named(entries: list[str], start: str) -> list[str]:
    return [entry for entry in entries if re.match(start, Path(entry).name)]


def _joined(suites: Iterable[Suite]) -> list[Suite]:
    """Executions that differ only in their tests become one, so that no test runs twice in the same way."""
    by_settings: dict[bytes, Suite] = {}
    for suite in suites:
        settings = msgspec.json.encode(replace(suite, test_classes=[]))
        earlier = by_settings.get(settings, suite)
        by_settings[settings] = replace(suite, test_classes=[*dict.fromkeys(earlier.test_classes + suite.test_classes)])
    return list(by_settings.values())


def _suites(module: int, maven: _FromMaven, options: dict[str, Any]) -> Iterator[Suite]:
    found_by_pit = set(options["testClasses"])
    compiled = [name for name in surefire.classes_in(Path(maven.test_classes)) if name in found_by_pit]
    # Tests that the project names for PIT are taken as they are, whatever Surefire would run.
    named_for_pit = maven.pit.items("targetTests") or "targetTests" in maven.user_properties
    for execution in maven.surefire or [Element()]:
        if execution.is_on("skip") or execution.is_on("skipTests"):
            continue
        candidates = surefire.in_run_order(execution, compiled)
        arguments = [
            each for each in options["jvmArguments"] if each != _HEADLESS or each in maven.pit.items("jvmArgs")
        ]
        arguments += surefire.split_arguments(maven.pit.text("argLine"))
        arguments += surefire.split_arguments(execution.text("argLine"))
        if execution.text("enableAssertions").lower() == "false":
            arguments = [argument for argument in arguments if argument != "-ea"]
        yield Suite(
            module=module,
            test_classes=candidates if named_for_pit else surefire.chosen_classes(execution, candidates, maven.folder),
            java=options.get("java") or execution.text("jvm") or maven.java,
            class_path=surefire.class_path(execution, options["classPath"], maven.dependencies, maven.folder),
            jvm_arguments=without_coverage_agents(arguments),
            system_properties=surefire.system_properties(
                execution, maven.folder, maven.local_repository, maven.user_properties
            ),
            environment=execution.pairs("environmentVariables") | options["environment"],
            working_folder=surefire.working_folder(execution, maven.folder),
            included_groups=options["includedGroups"] or execution.items("groups"),
            excluded_groups=options["excludedGroups"] + execution.items("excludedGroups"),
            included_methods=options["includedTestMethods"],
            ignores_failures=options["skipFailingTests"] or execution.is_on("testFailureIgnore"),
            discovers_twice=True,
        )
