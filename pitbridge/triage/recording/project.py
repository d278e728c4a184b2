"""Builds a project, and runs each of its test classes once on a traced worker."""

import itertools
from pathlib import Path

import numpy as np

from pitbridge.errors import BuildError, UsageError
from pitbridge.execution.pool import tuning_for
from pitbridge.execution.wire import WorkerSettings
from pitbridge.execution.worker import Worker
from pitbridge.export.build import Build, Suite
from pitbridge.export.scoping import within
from pitbridge.export.start import StartedExport
from pitbridge.jvm import argument_file, class_path, jar
from pitbridge.model.trial import Ending, Reply, Trial
from pitbridge.reports.names import simple_class_name
from pitbridge.triage.executions import Observations
from pitbridge.triage.recording.assembly import assemble
from pitbridge.triage.recording.tracer import Recording, TracedWorker
from pitbridge.triage.wording import listed
from pitbridge.workspace import Workspace


def record_project(workspace: Workspace) -> Observations:
    build = within(StartedExport(workspace, previous=None).await_build(), workspace.settings.scope)
    recordings, troubles = _run_suites(workspace, build)
    if troubles and not recordings:
        raise BuildError("no test ran to its end", "Make `mvn test` start its tests, and try again.", troubles)
    if not recordings:
        raise UsageError(
            "no tests were found", "Check that `mvn test` runs some, and that --exclude-tests leaves some in."
        )
    notes = [f"Tests are missing, because {trouble}." for trouble in troubles]
    if skipped := sorted({name for each in recordings for name in each.record.skipped}):
        notes.append(f"This code ran without being recorded: {listed(skipped)}.")
    return Observations(assemble(recordings), np.array([bool(each.failure) for each in recordings]), notes)


def _run_suites(workspace: Workspace, build: Build) -> tuple[list[Recording], list[str]]:
    """One class after another, so that code which runs once falls to the same test every time."""
    workspace.progress.begin("Recording the tests", sum(len(suite.test_classes) for suite in build.suites))
    files = (workspace.scratch / f"traced-{number}" for number in itertools.count(1))
    recordings, troubles = [], []
    for suite in build.suites:
        traced = None
        for test_class in sorted(suite.test_classes):
            if traced is None or not traced.worker.is_alive:
                traced = _start(workspace, build, suite, next(files))
            reply, recorded = traced.run(Trial([(test_class, [])]))
            recordings += recorded
            troubles += _troubles(simple_class_name(test_class), reply)
            workspace.progress.advance()
        if traced is not None:
            traced.worker.end()
    return recordings, troubles


def _start(workspace: Workspace, build: Build, suite: Suite, files: Path) -> TracedWorker:
    """The worker gets the classes as they were compiled: triage needs no mutants woven in."""

    def start_worker(traced: Suite) -> Worker:
        Path(traced.working_folder).mkdir(parents=True, exist_ok=True)
        path = argument_file(files.with_suffix(".arguments"), ["-cp", class_path(traced.class_path)])
        own = [f"-javaagent:{jar('worker')}", f"-Xbootclasspath/a:{jar('probe')}", *tuning_for(traced)]
        settings = WorkerSettings(traced, build.modules[traced.module].pit["excludedRunners"], traced.working_folder)
        arguments = [*own, *traced.jvm_arguments, path]
        return Worker(workspace.children, arguments, settings, files.with_suffix(".log"))

    return TracedWorker(build, suite, start_worker, files)


def _troubles(test_class: str, reply: Reply) -> list[str]:
    if reply.ending != Ending.FINISHED:
        return [f"{test_class} {'ran out of memory' if reply.ending == Ending.OUT_OF_MEMORY else 'ended its JVM'}"]
    return [
        f"{test_class} failed outside its tests ({result.failure.splitlines()[0]})"
        for result in reply.results
        if result.failure and result.sharing is not None
    ]
