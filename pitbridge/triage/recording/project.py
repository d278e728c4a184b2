"""Builds a project, and runs each of its test classes once on a traced worker."""

import numpy as np

from pitbridge.build_tools.project import ProjectBuild
from pitbridge.jvms.launcher import Launcher
from pitbridge.model.build import Build
from pitbridge.model.trial import Ending, Reply, Trial
from pitbridge.runtime.errors import BuildError, UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.text.names import simple_class_name
from pitbridge.triage.executions import Observations
from pitbridge.triage.recording.assembly import assemble
from pitbridge.triage.recording.tracer import Recording, TracedWorker
from pitbridge.triage.wording import listed


def record_project(workspace: Workspace) -> Observations:
    build = ProjectBuild(workspace).result()
    recordings, troubles = _run_suites(workspace, build)
    if troubles and not recordings:
        raise BuildError("no test ran to its end", "Make `mvn test` start its tests, and try again.", troubles)
    if not recordings:
        raise UsageError(
            "no tests were found",
            "Check that Surefire or a test task of Gradle runs some, and that --exclude-tests leaves some in.",
        )
    notes = [f"Tests are missing, because {trouble}." for trouble in troubles]
    if skipped := sorted({name for each in recordings for name in each.record.skipped}):
        notes.append(f"This code ran without being recorded: {listed(skipped)}.")
    return Observations(assemble(recordings), np.array([bool(each.failure) for each in recordings]), notes)


def _run_suites(workspace: Workspace, build: Build) -> tuple[list[Recording], list[str]]:
    """Returns the recordings, and what went wrong with any test class.

    The classes run one at a time in sorted order, so code that runs only once is always recorded for the same test.
    """
    workspace.progress.begin("Recording the tests", sum(len(suite.test_classes) for suite in build.suites))
    launcher = Launcher(workspace, build)
    recordings, troubles = [], []
    for suite in build.suites:
        traced = None
        for test_class in sorted(suite.test_classes):
            if traced is None or not traced.worker.is_alive:
                traced = TracedWorker(build, suite, launcher.start, workspace.new_scratch_file("traced"))
            reply, recorded = traced.run(Trial([(test_class, [])]))
            recordings += recorded
            troubles += _troubles(simple_class_name(test_class), reply)
            workspace.progress.advance()
        if traced is not None:
            traced.worker.end()
    return recordings, troubles


def _troubles(test_class: str, reply: Reply) -> list[str]:
    if reply.ending != Ending.FINISHED:
        return [f"{test_class} {'ran out of memory' if reply.ending == Ending.OUT_OF_MEMORY else 'ended its JVM'}"]
    return [
        f"{test_class} failed outside its tests ({result.failure.splitlines()[0]})"
        for result in reply.results
        if result.failure and result.sharing is not None
    ]
