"""Turns the goals that Maven ran in a module into calls of javac."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from pitbridge.model.build import Compilation, NeedsBuildTool
from pitbridge.store.fingerprint import STAMPED_FILES

_COMPILER = "maven-compiler-plugin"
# These write the same files whatever the classes are.
_ONLY_COPIES = re.compile(r"(maven-(resources|remote-resources|dependency)-plugin|cyclonedx-maven-plugin):.*")
_MAKES_CLASSES = re.compile(r"(?i).*(compile|weave|enhance|instrument|transform).*")
# Such a goal may do nothing while its result is up to date, and is then not seen to write.
_READS_CLASSES = re.compile(r"(?i)(test-)?jar|shade|bundle|.*(index|jandex).*")
_NOT_PLAIN_JAVAC = (
    "annotationProcessorPaths",
    "annotationProcessors",
    "executable",
    "jdkToolchain",
)


class Goal(Struct):
    """As GoalRecord.java writes it."""

    plugin: str
    goal: str
    parameters: dict[str, Any]
    # After the compiler: the names of the files that it changed in the module's output.
    changed: list[str] = []


def compilations_of(goals: list[Goal]) -> Iterator[Compilation]:
    by_goal: dict[str, Compilation] = {}
    for each in goals:
        name = f"{each.plugin}:{each.goal}"
        if each.plugin != _COMPILER:
            if _MAKES_CLASSES.fullmatch(each.goal) or (by_goal and _depends_on_classes(each)):
                raise NeedsBuildTool(f"{name} may use or change the classes")
        elif not (each.parameters.get("skip") or each.parameters.get("skipMain") or _is_beside_the_code(each)):
            # Of two runs into one folder, the later leaves its classes. A witness shows it if it does not.
            compilation = _compilation(each.parameters, each.goal == "testCompile")
            earlier = by_goal.get(each.goal, compilation)
            if (earlier.output, earlier.source_roots) != (compilation.output, compilation.source_roots):
                raise NeedsBuildTool(f"the build runs {name} twice")
            by_goal[each.goal] = compilation
    yield from by_goal.values()


def _depends_on_classes(goal: Goal) -> bool:
    has_written = not set(goal.changed) <= set(STAMPED_FILES)
    is_copier = _ONLY_COPIES.fullmatch(f"{goal.plugin}:{goal.goal}")
    return bool(_READS_CLASSES.fullmatch(goal.goal)) or (has_written and not is_copier)


def _is_beside_the_code(compiler: Goal) -> bool:
    """It compiles a module's descriptor, or classes for a later Java. An edit of those goes through the build tool."""
    included = compiler.parameters.get("includes") or [""]
    return bool(compiler.parameters.get("multiReleaseOutput")) or all(e.endswith("module-info.java") for e in included)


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
