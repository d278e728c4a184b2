"""The one place where a test JVM gets its command line and its settings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from pitbridge.jvms.code_map import CodeMap, code_map
from pitbridge.jvms.wire import WorkerSettings
from pitbridge.jvms.worker import Guards, Worker
from pitbridge.model.build import Build, Suite
from pitbridge.model.hits import MOST_VISITS
from pitbridge.model.trial import ORIGINAL
from pitbridge.runtime.java import QUICK_COMPILER, argument_file, class_path, jar, library, quick_collector
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven

# Only workers for long tests get the optimising compiler. On all of them, it makes short tests a fifth slower.
QUICK = (QUICK_COMPILER,)
# Each mutant takes a branch that was never taken before, which would otherwise throw the compiled code away.
OPTIMISING = ("-XX:PerMethodTrapLimit=0", "-XX:PerBytecodeTrapLimit=0")
# Code that is compiled for every branch runs up to 2.5 times as long, which a test of seconds does not make up for.
AS_BUILT = ()
# Probes make a method's frame larger, and a recursion that fits the build's stack must fit ours.
STACK_FACTOR = 4
_USUAL_STACK_BYTES = 2**20


class Launcher:
    def __init__(self, workspace: Workspace, build: Build, woven: Woven | None = None) -> None:
        """Without `woven`, workers get the classes as they were compiled."""
        self._workspace, self._build, self._woven = workspace, build, woven

    def start(
        self, suite: Suite, guards: Guards | None = None, *, compiler: Sequence[str] = QUICK, timing: int = ORIGINAL
    ) -> Worker:
        """With `timing`, that mutant is always on, nothing records it, and the JVM is not tuned for a short life."""
        workspace, woven = self._workspace, self._woven
        files = workspace.new_scratch_file("worker")
        Path(suite.working_folder).mkdir(parents=True, exist_ok=True)
        if suite.surefire.name:
            # Tests that start a JVM of their own read this.
            told = {"surefire.test.class.path": class_path(suite.class_path)}
            suite = structs.replace(suite, system_properties=suite.system_properties | told)
        # These come first, so that the project's own agents see the woven classes.
        agent = [f"-javaagent:{jar('worker')}", f"-Xbootclasspath/a:{jar('probe')}"]
        settings = WorkerSettings(
            suite, self._build.modules[suite.module].pit["excludedRunners"], str(workspace.settings.project)
        )
        if woven is not None:
            agent += [
                f"-Dpitbridge.mutants={woven.mutant_count}",
                f"-Dpitbridge.methods={woven.method_count}",
                f"-Dpitbridge.mostVisits={MOST_VISITS}",
                f"-Dpitbridge.fixed={timing}",
            ]
            settings = replace(
                settings,
                archives=woven.archives(suite),
                code=self._code_map,
                agent_arguments=agent,
                child_report=str(files.with_suffix(".reached")),
            )
        arguments = [
            *agent,
            *(_tuning(suite, compiler) if timing == ORIGINAL else []),
            *suite.jvm_arguments,
            _larger_stack(suite),
            argument_file(files.with_suffix(".arguments"), _paths(suite)),
        ]
        return Worker(workspace.children, arguments, settings, files.with_suffix(".log"), guards)

    @cached_property
    def _code_map(self) -> CodeMap:
        return code_map(self._woven.code if self._woven else [], self._build.class_folders)


def jvm_starts(workspace: Workspace, suite: Suite) -> bool:
    """With the build's own arguments alone."""
    command, log = [suite.java, *suite.jvm_arguments, "-version"], workspace.new_scratch_file("jvm")
    process = workspace.children.start(command, Path(suite.working_folder), log, suite.environment)
    return workspace.children.wait(process) == 0


def _paths(suite: Suite) -> list[str]:
    """The worker borrows PIT's copy of ASM, which has a package of its own."""
    entries = [*(entry for entry in suite.class_path if entry not in suite.module_path), str(library("pitest"))]
    modules = ["--module-path", class_path(suite.module_path)] if suite.module_path else []
    return [*modules, *suite.module_arguments, "-cp", class_path(entries)]


def _tuning(suite: Suite, compiler: Sequence[str]) -> list[str]:
    """The build's own arguments come later and win."""
    # Weaving can grow a method past the size at which the JVM stops compiling it.
    return [*compiler, "-XX:-DontCompileHugeMethods", *quick_collector(suite.jvm_arguments, suite.environment)]


def _larger_stack(suite: Suite) -> str:
    sizes = [found for each in suite.jvm_arguments if (found := re.fullmatch(r"-Xss(\d+)([kmg]?)", each, re.I))]
    size = int(sizes[-1][1]) * 1024 ** " kmg".index(sizes[-1][2].lower() or " ") if sizes else _USUAL_STACK_BYTES
    return f"-Xss{min(STACK_FACTOR * size, 2**30) // 1024}k"
