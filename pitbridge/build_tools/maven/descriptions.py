"""Turns what ModuleDescription.java wrote about each module into a `Build`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.build_tools.javac import with_compilations
from pitbridge.build_tools.maven.compilations import Goal, compilations_of
from pitbridge.build_tools.maven.executions import Execution
from pitbridge.build_tools.maven.surefire import notes_on, suite_of, with_groups_told
from pitbridge.build_tools.pit_settings import PitSettings
from pitbridge.model.build import Build, Compilation, Module, NeedsBuildTool, Suite
from pitbridge.runtime.errors import UsageError

# Installation.java has the same number.
DESCRIPTION_FORMAT = 2


class _Described(Struct, rename="camel"):
    group: str
    name: str
    folder: str
    classes: str
    test_classes: str
    source_roots: list[str]
    input_folders: list[str]
    class_path: list[str]
    # Files by their coordinates.
    dependencies: dict[str, str]
    maven_java: str
    local_repository: str
    encoding: str = "utf-8"
    # None for a module that has only a pom, or is built only because the chosen ones depend on it.
    executions: list[Execution] | None = None
    java: str = ""
    pit: dict[str, Any] = {}
    pit_plugins: list[str] = []
    # None under the Maven step, which does not see them run.
    goals: list[Goal] | None = None


def read_maven_descriptions(folder: Path, test_tasks: Iterable[str]) -> Build:
    paths = sorted(folder.glob("*.maven.json"), key=lambda path: int(path.name.partition(".")[0]))
    described = [msgspec.json.decode(path.read_bytes(), type=_Described) for path in paths]
    wanted = [each for each in described if each.executions is not None and _has_classes(each)]
    executions = [execution for each in wanted for execution in each.executions or ()]
    _require_tasks(test_tasks, executions)
    names = Counter(each.name for each in described)
    modules: list[Module] = []
    suites: list[Suite] = []
    notes = [note for execution in executions for note in notes_on(execution)]
    for number, each in enumerate(wanted):
        pit = PitSettings(each.pit)
        own = _joined(_suites(number, each, pit))
        class_path = list(dict.fromkeys([*each.class_path, *(entry for suite in own for entry in suite.class_path)]))
        name = each.name if names[each.name] == 1 else f"{each.group}:{each.name}"
        options = pit.options([each.classes], class_path, described[0].folder)
        test_folders = [each.test_classes, *(execution.test_folder for execution in _running(each))]
        modules.append(
            Module(
                name,
                each.folder,
                [each.classes],
                list(dict.fromkeys(test_folders)),
                each.source_roots,
                each.encoding,
                options,
            )
        )
        suites += own
        notes += pit.notes()
    build = Build(
        modules,
        suites,
        described[0].maven_java,
        list(dict.fromkeys(jar for each in wanted for jar in each.pit_plugins)),
        described[0].local_repository,
        [each.folder for each in described],
        [folder for each in described for folder in each.source_roots + each.input_folders],
        list(dict.fromkeys(notes)),
    )
    return with_compilations(build, lambda: _compilations(described, wanted))


def _compilations(described: list[_Described], wanted: list[_Described]) -> Iterator[Compilation]:
    """A module that is not mutated may come first, since it then needs none of the others."""
    for module in described[described.index(wanted[0]) :] if wanted else ():
        if module.goals is None:
            raise NeedsBuildTool("the last run was a step of the build")
        if module in wanted and module.java != module.maven_java:
            raise NeedsBuildTool("the build uses a toolchain")
        own = list(compilations_of(module.goals))
        if own and module not in wanted and _has_classes(module):
            raise NeedsBuildTool(f"{module.name} is built and not mutated")
        yield from own


def _has_classes(module: _Described) -> bool:
    return Path(module.classes).is_dir() or Path(module.test_classes).is_dir() or bool(_running(module))


def _running(module: _Described) -> list[Execution]:
    return [execution for execution in module.executions or () if execution.forks]


def _require_tasks(tasks: Iterable[str], executions: list[Execution]) -> None:
    for task in tasks:
        if task != "failsafe":
            raise UsageError(f"a Maven build has no test task named {task}", "Give --test-task failsafe.")
        if all(execution.plugin != task for execution in executions):
            next_step = "Bind its integration-test goal in the pom. In the Maven step, set the parameter testTasks."
            raise UsageError("no module of this build runs Failsafe", next_step)


def _suites(number: int, module: _Described, pit: PitSettings) -> Iterator[Suite]:
    patterns = pit.items("classpathDependencyExcludes")
    dependencies = module.dependencies.items()
    excluded = {file for name, file in dependencies if any(fnmatchcase(name, f"{each}:*") for each in patterns)}
    added = [str(Path(module.folder, each)) for each in pit.items("additionalClasspathElements")]
    for execution in module.executions or ():
        for fork in execution.forks:
            suite = with_groups_told(pit.applied_to(suite_of(execution, fork, number, module.java)))
            yield replace(suite, class_path=[entry for entry in suite.class_path if entry not in excluded] + added)


def _joined(suites: Iterable[Suite]) -> list[Suite]:
    """Executions that differ only in their tests become one, so that no test runs twice in the same way."""
    by_settings: dict[bytes, Suite] = {}
    for suite in suites:
        settings = msgspec.json.encode(replace(suite, test_classes=[]))
        earlier = by_settings.get(settings, suite)
        by_settings[settings] = replace(suite, test_classes=[*dict.fromkeys(earlier.test_classes + suite.test_classes)])
    return list(by_settings.values())
