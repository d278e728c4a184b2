"""Turns what Surefire told a test JVM into a `Suite`."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from pitbridge.build_tools.maven.executions import Execution, Fork
from pitbridge.build_tools.maven.surefire_parameters import PARAMETERS, PROVIDER_PROPERTIES
from pitbridge.build_tools.patterns import translated
from pitbridge.build_tools.test_jvm import split_arguments, without_coverage_agents
from pitbridge.build_tools.testng import classes_in, in_suite_order
from pitbridge.model.build import Framework, Suite, SurefireProvider
from pitbridge.runtime.java import library

_FRAMEWORK_BY_PROVIDER = {
    "JUnitPlatformProvider": Framework.PLATFORM,
    "JUnitCoreProvider": Framework.JUNIT4,
    "JUnit4Provider": Framework.JUNIT4,
    "JUnit3Provider": Framework.JUNIT4,
    "TestNGProvider": Framework.TESTNG,
}
_FORK_NUMBER = re.compile(r"\$\{surefire\.(fork|thread)Number}")
# What a provider reads to choose tests, besides the project's own `properties`. Much else changes with every run.
_CHOOSING = re.compile(r"(?i)groups|excludegroups|(in|ex)cludejunit5engines|junit\..*|testng\.version")
# Tests are not given pitbridge's own, or a new threshold would void every verdict.
_OWN_PROPERTY = re.compile(r"maven\.ext\.class\.path|pitbridge\..*")


def suite_of(execution: Execution, fork: Fork, module: int, java: str) -> Suite:
    parameters = execution.parameters
    module_path, module_arguments = _modules(fork)
    patches = [each.partition("=")[2] for before, each in pairwise(module_arguments) if before == "--patch-module"]
    class_path = list(dict.fromkeys([*patches, *module_path, *fork.numbered("classPathUrl.")]))
    frameworks = _frameworks(fork, class_path)
    suite_files = _suite_files(fork) if Framework.TESTNG in frameworks else []
    arg_line = "" if execution.is_inside_maven else _FORK_NUMBER.sub("1", parameters.get("argLine") or "")
    assertions = ["-ea"] if fork.booter.get("enableAssertions") == "true" else []
    properties = {
        name: value for name, value in sorted(fork.system_properties.items()) if not _OWN_PROPERTY.match(name)
    }
    environment = parameters.get("environmentVariables") or {}
    return Suite(
        module=module,
        test_classes=_test_classes(execution, fork, suite_files),
        java=parameters.get("jvm") or java,
        class_path=list(dict.fromkeys([*_with_junit4(class_path), *fork.numbered("surefireClassPathUrl.")])),
        jvm_arguments=without_coverage_agents([*assertions, *split_arguments(arg_line)]),
        system_properties=properties,
        environment={name: _FORK_NUMBER.sub("1", value) for name, value in sorted(environment.items())},
        working_folder=fork.working_folder,
        included_groups=fork.items("groups"),
        excluded_groups=fork.items("excludegroups"),
        included_methods=re.findall(r"[^+]+", fork.booter.get("requestedTestMethod", "")),
        ignores_failures=bool(parameters.get("testFailureIgnore")),
        frameworks=frameworks,
        surefire=SurefireProvider(fork.provider, _provider_properties(execution, fork)),
        suite_files=suite_files,
        listeners=fork.items("listener") if Framework.TESTNG in frameworks else [],
        module_path=module_path,
        module_arguments=module_arguments,
        # Suite files always share one JVM.
        fork_every=int(execution.forks_for_each_class and not suite_files),
    )


def with_groups_told(suite: Suite) -> Suite:
    """The provider must also hear of the groups that the project names to PIT."""
    groups = {"groups": suite.included_groups, "excludegroups": suite.excluded_groups}
    told = suite.surefire.properties | {name: ",".join(each) for name, each in groups.items() if each}
    return replace(suite, surefire=replace(suite.surefire, properties=told))


def notes_on(execution: Execution) -> Iterator[str]:
    if not execution.forks:
        return
    owner, values = execution.plugin.capitalize(), dict(execution.parameters)
    if not execution.is_inside_maven:
        values.pop("forkCount", None)
    yield from PARAMETERS.notes(owner, values, execution.configured)
    for fork in execution.forks:
        provider, own = fork.provider.rpartition(".")[2], values.get("properties") or {}
        framework = _FRAMEWORK_BY_PROVIDER.get(provider)
        if framework is None:
            yield f"pitbridge does not know {owner}'s provider {fork.provider}, and runs the tests of JUnit and TestNG."
        if framework != Framework.PLATFORM:
            yield from PROVIDER_PROPERTIES.notes(f"{owner} provider", own, own)
        if framework != Framework.TESTNG and own.get("listener"):
            yield f"The build gives JUnit the listener {own['listener']}, which pitbridge does not call."
        if framework != Framework.PLATFORM and _named(fork.numbered("classPathUrl."), "junit-jupiter-api"):
            yield f"{owner} uses its {provider}, which runs no JUnit 5 tests. So neither does pitbridge."


def _frameworks(fork: Fork, class_path: list[str]) -> list[Framework]:
    framework = _FRAMEWORK_BY_PROVIDER.get(fork.provider.rpartition(".")[2])
    jars = {
        Framework.PLATFORM: "junit-platform-launcher",
        Framework.TESTNG: r"testng-\d",
        Framework.JUNIT4: r"junit-\d",
    }
    present = [each for each, name in jars.items() if _named(class_path, name)]
    if framework == Framework.TESTNG and Framework.JUNIT4 in present and fork.booter.get("junit") != "false":
        # TestNG ran JUnit's tests too, until its 7.10.
        return [framework, *([Framework.JUNIT4] if _named(class_path, r"testng-([56]|7\.\d)\.") else [])]
    if framework == Framework.JUNIT4 and fork.provider.endswith("3Provider") and framework not in present:
        return []
    return [framework] if framework else present


def _test_classes(execution: Execution, fork: Fork, suite_files: list[str]) -> list[str]:
    """Where their order changes from run to run, any will do."""
    if suite_files:
        return in_suite_order(classes_in(Path(execution.test_folder)), suite_files)
    classes, order = (
        fork.numbered("tc.") or _scanned(execution, fork),
        fork.booter.get("runOrder", "filesystem").lower(),
    )
    return classes if order == "filesystem" else sorted(classes, reverse=order == "reversealphabetical")


def _scanned(execution: Execution, fork: Fork) -> list[str]:
    """Up to its 2.12, Surefire leaves it to the tests' JVM to match the paths of the class files."""
    included, excluded = (list(map(_expression, fork.numbered(name))) for name in ("includes", "excludes"))

    def matches(name: str, expressions: list[str]) -> bool:
        return any(re.fullmatch(each, name.replace(".", "/") + ".class") for each in expressions)

    classes = classes_in(Path(execution.test_folder))
    return [name for name in classes if matches(name, included) and not matches(name, excluded)]


def _expression(pattern: str) -> str:
    if pattern.startswith("%regex["):
        return pattern.removeprefix("%regex[").removesuffix("]")
    return translated(re.sub(r"\.java$", ".class", pattern), {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"})


def _suite_files(fork: Fork) -> list[str]:
    """`-Dtest` sets them aside."""
    return [] if fork.booter.get("requestedTest") else fork.numbered("testSuiteXmlFiles")


def _provider_properties(execution: Execution, fork: Fork) -> dict[str, str]:
    own = execution.parameters.get("properties") or {}
    chosen = {name: value for name, value in sorted(fork.booter.items()) if name in own or _CHOOSING.fullmatch(name)}
    if "#" in (patterns := fork.booter.get("requestedTest", "")):
        chosen["requestedTest"] = patterns
    if fork.booter.get("runOrder", "").endswith("alphabetical"):
        chosen["runOrder"] = fork.booter["runOrder"]
    return chosen


def _modules(fork: Fork) -> tuple[list[str], list[str]]:
    """The module path, and the other arguments about modules. The last line names the main class."""
    words = iter(line.replace('"', "").replace("\\\\", "\\") for line in fork.module_arguments[:-1])
    module_path, others = [], []
    for word in words:
        if word == "--module-path":
            module_path = next(words).split(os.pathsep)
        elif word == "--class-path":
            next(words)
        else:
            others.append(word)
    return module_path, others


def _with_junit4(class_path: list[str]) -> list[str]:
    """Older tests run through a later JUnit 4."""
    old = _named(class_path, r"junit-(3\.|4\.[0-5]\.)")
    place = class_path.index(old[0]) if old else 0
    later = [str(library("junit")), str(library("hamcrest-core"))] if old else []
    return [*class_path[:place], *later, *class_path[place:]]


def _named(entries: list[str], start: str) -> list[str]:
    return [entry for entry in entries if re.match(start, Path(entry).name)]
