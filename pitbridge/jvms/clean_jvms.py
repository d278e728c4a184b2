"""Runs tests as the build does: in new JVMs with its settings and its stack, on files that no run has left."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.jvms.command_line import AS_BUILT, QUICK, agent_arguments, as_started, jvm_arguments
from pitbridge.jvms.standby import Standby
from pitbridge.jvms.test_jvm import TestJvm
from pitbridge.jvms.wire import WorkerSettings
from pitbridge.jvms.worker import Guards, Worker
from pitbridge.model.build import Suite
from pitbridge.model.trial import CleanRun, Ending, Reply, Result
from pitbridge.runtime.cores import Cores
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.manifest import with_paths_replaced
from pitbridge.store.woven import Woven


class CleanJvms:
    def __init__(self, workspace: Workspace, woven: Woven, standby: Standby, guards: Guards, cores: Cores) -> None:
        self._workspace, self._woven, self._standby = workspace, woven, standby
        self._guards, self._files, self._cores = guards, guards.files, cores
        self._driver_lock = threading.Lock()
        self._idle_copies: list[ProjectCopy] = []

    def run(self, run: CleanRun) -> Reply:
        suite, files = self._woven.build.suites[run.suite], self._files
        classes = [(run.suite, name) for fork in run.forks for name, _ in fork]
        archives = [self._archive(run)] if run.mutants or run.observed else []
        backups, results = files.new_backups(), list[Result]()
        with (
            self._copy(files.any_change_the_project(classes)) as copy,
            self._guards.locks.holding(files.shared_by(classes), exclusive=run.exclusive),
        ):
            if not run.keeps_old_files:
                files.remove_leftovers(classes, copy)
            try:
                for fork in run.forks:
                    worker = self._start(run, _moved(suite, copy) if copy else suite, archives)
                    reply = worker.run_clean(run, fork, self._cores, lambda f: files.allows(f, backups, run.exclusive))
                    worker.end()
                    results += reply.results
                    if reply.ending != Ending.FINISHED or worker.has_shown_enough:
                        break
            finally:
                changed = backups.put_back()
        for archive in archives:
            Path(archive).unlink()
        return reply._replace(results=results, changed_files=files.unusual(changed))

    def _archive(self, run: CleanRun) -> str:
        """Its other end is PoolClasses.java."""
        archive = str(self._workspace.new_scratch_file("pool").with_suffix(".zip"))
        is_alone = len(run.mutants) == 1 and not run.observed
        parts = self._woven.by_module([*run.mutants, *run.observed])
        job = {"parts": parts, "observed": run.observed, "archive": archive, "isAlone": is_alone}
        with self._driver_lock:
            driver = self._standby.driver(self._woven.build)
            driver.begin("pool", job)
            driver.wait()
        return archive

    def _start(self, run: CleanRun, suite: Suite, archives: list[str]) -> Worker:
        workspace, suite = self._workspace, as_started(suite)
        files = workspace.new_scratch_file("clean")
        agent = [*agent_arguments(), f"-Dpitbridge.mutants={self._woven.mutant_count}"]
        runners = self._woven.build.modules[suite.module].pit["excludedRunners"]
        settings = WorkerSettings(suite, runners, str(workspace.settings.project), archives, is_clean=True)
        settings = replace(settings, agent_arguments=agent, child_report=str(files.with_suffix(".reached")))
        compiler = None if run.as_built else AS_BUILT if run.optimises else QUICK
        arguments = jvm_arguments(suite, agent, compiler, files, has_probes=False)
        return Worker(TestJvm(workspace.children, suite, arguments, files.with_suffix(".log")), settings)

    @contextmanager
    def _copy(self, is_needed: bool) -> Iterator[ProjectCopy | None]:
        """Tests that change the project's files get a copy of their own, so that pools can run side by side."""
        if not is_needed:
            yield None
            return
        try:
            copy = self._idle_copies.pop()
        except IndexError:
            settings, folder = self._workspace.settings, self._workspace.new_scratch_file("project")
            with self._guards.locks.holding(self._files.usual, exclusive=False):
                copy = self._workspace.at_end.enter_context(ProjectCopy(settings.project, settings.out, folder))
            copy.save()
        yield copy
        copy.reset()
        self._idle_copies.append(copy)


def _moved(suite: Suite, copy: ProjectCopy) -> Suite:
    return msgspec.json.decode(with_paths_replaced(suite, {str(copy.original): str(copy.root)}), type=Suite)
