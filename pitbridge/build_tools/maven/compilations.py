"""Turns the goals that Maven ran in a module into calls of javac."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from pitbridge.model.build import Compilation, NeedsBuildTool

_COMPILER = "maven-compiler-plugin"
# Whatever the classes are, these leave the same for the tests, but for a manifest.
_HARMLESS_AFTER_COMPILING = re.compile(
    r"maven-(resources|remote-resources)-plugin:.*|(build-helper|buildnumber|cyclonedx|flatten)-maven-plugin:.*"
    r"|git-commit-id.*|maven-bundle-plugin:manifest|maven-dependency-plugin:(properties|build-classpath)"
)
_MAKES_CLASSES = re.compile(r"(?i).*(compile|weave|enhance|instrument|transform).*")
_NOT_PLAIN_JAVAC = (
    "annotationProcessorPaths",
    "annotationProcessors",
    "executable",
    "jdkToolchain",
    "multiReleaseOutput",
)


class Goal(Struct):
    """As GoalRecord.java writes it."""

    plugin: str
    goal: str
    parameters: dict[str, Any]


def compilations_of(goals: list[Goal]) -> Iterator[Compilation]:
    done: list[str] = []
    for each in goals:
        name = f"{each.plugin}:{each.goal}"
        if each.plugin != _COMPILER:
            if _MAKES_CLASSES.fullmatch(each.goal) or (done and not _HARMLESS_AFTER_COMPILING.fullmatch(name)):
                raise NeedsBuildTool(f"{name} may use or change the classes")
        elif not (each.parameters.get("skip") or each.parameters.get("skipMain")):
            if each.goal in done:
                raise NeedsBuildTool(f"the build runs {name} twice")
            done.append(each.goal)
            yield _compilation(each.parameters, each.goal == "testCompile")


def _compilation(values: dict[str, Any], is_of_tests: bool) -> Compilation:
    class_path = values.get("testPath") or values.get("compilePath") or values.get("classpathElements")
    if values.get("compilerId") != "javac" or not class_path or not values.get("outputDirectory"):
        raise NeedsBuildTool("the build has another compiler than javac, or a plugin for it that pitbridge cannot read")
    if setting := next((name for name in _NOT_PLAIN_JAVAC if values.get(name)), ""):
        raise NeedsBuildTool(f"the build sets the compiler's {setting}")
    generated = (values.get("generatedSourcesDirectory"), values.get("generatedTestSourcesDirectory"))
    roots = [root for root in values.get("compileSourceRoots") or () if root not in generated]
    return Compilation(roots, values["outputDirectory"], class_path, list(_options(values)), class_path, is_of_tests)


def _options(values: dict[str, Any]) -> Iterator[str]:
    def value(name: str) -> Any:
        return values.get(f"test{name[0].upper()}{name[1:]}") or values.get(name)

    if values.get("debug"):
        yield f"-g:{values['debuglevel']}" if values.get("debuglevel") else "-g"
    flags = {"parameters": "-parameters", "enablePreview": "--enable-preview", "failOnWarning": "-Werror"}
    yield from (flag for name, flag in flags.items() if values.get(name))
    if not values.get("showWarnings") and not values.get("failOnWarning"):
        yield "-nowarn"
    if values.get("proc"):
        yield f"-proc:{values['proc']}"
    named = {"release": "--release"} if value("release") else {"source": "-source", "target": "-target"}
    for name, option in (named | {"encoding": "-encoding"}).items():
        yield from (option, value(name)) if value(name) else ()
    for name, given in (value("compilerArguments") or {}).items():
        option = f"-{name.removeprefix('-')}"
        yield from [f"{option}={given}"] if given and option.startswith("-A") else filter(None, (option, given))
    yield from filter(None, [value("compilerArgument"), *(values.get("compilerArgs") or ())])
