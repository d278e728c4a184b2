"""Starts workers, and tells each what it is to test."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from pitbridge.jvms.code_map import CodeMap, code_map
from pitbridge.jvms.command_line import QUICK, agent_arguments, as_started, jvm_arguments
from pitbridge.jvms.standby import Spares
from pitbridge.jvms.test_jvm import TestJvm
from pitbridge.jvms.wire import WorkerSettings
from pitbridge.jvms.worker import Guards, Worker, WorkerStartError
from pitbridge.model.build import Build, Suite
from pitbridge.model.hits import MOST_VISITS
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven


class Launcher:
    def __init__(
        self, workspace: Workspace, build: Build, woven: Woven | None = None, spares: Spares | None = None
    ) -> None:
        """Without `woven`, workers get the classes as they were compiled."""
        self._workspace, self._build, self._woven, self._spares = workspace, build, woven, spares

    def start(self, suite: Suite, guards: Guards | None = None, *, compiler: Sequence[str] = QUICK) -> Worker:
        workspace, woven, suite = self._workspace, self._woven, as_started(suite)
        files, agent = workspace.new_scratch_file("worker"), agent_arguments()
        settings = WorkerSettings(
            suite, self._build.modules[suite.module].pit["excludedRunners"], str(workspace.settings.project)
        )
        if woven is not None:
            counts = {"mutants": woven.mutant_count, "methods": woven.method_count, "mostVisits": MOST_VISITS}
            probes = {f"pitbridge.{name}": str(value) for name, value in counts.items()}
            agent += [f"-D{name}={value}" for name, value in probes.items()]
            settings = replace(
                settings,
                archives=woven.archives(suite),
                code=self._code_map,
                agent_arguments=agent,
                child_report=str(files.with_suffix(".reached")),
            )
            if self._spares and compiler == QUICK and (spare := self._spares.take(suite, workspace.children)):
                told = structs.replace(suite, system_properties=suite.system_properties | probes)
                # A spare ends if it has loaded any of the project's classes, which may since have changed.
                with suppress(WorkerStartError):
                    return Worker(spare, replace(settings, suite=told), guards)
        arguments = jvm_arguments(suite, agent, compiler, files)
        return Worker(TestJvm(workspace.children, suite, arguments, files.with_suffix(".log")), settings, guards)

    @cached_property
    def _code_map(self) -> CodeMap:
        return code_map(self._woven.code if self._woven else [], self._build.class_folders)


def jvm_starts(workspace: Workspace, suite: Suite) -> bool:
    """With the build's own arguments alone."""
    command, log = [suite.java, *suite.jvm_arguments, "-version"], workspace.new_scratch_file("jvm")
    process = workspace.children.start(command, Path(suite.working_folder), log, suite.environment)
    return workspace.children.wait(process) == 0
