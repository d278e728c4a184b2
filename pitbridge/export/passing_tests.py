"""Gets coverage from tests that pass, or says why there is none."""

from collections import defaultdict
from collections.abc import Sequence

from pitbridge.export.coverage_run import in_brief, take_coverage
from pitbridge.export.pit_coverage import pit_coverage
from pitbridge.export.second_tries import with_failures_retried
from pitbridge.export.unprobed import with_unprobed_covered
from pitbridge.jvms.launcher import jvm_starts
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.jvms.worker import WorkerStartError
from pitbridge.model.coverage import ClassRun, ReusedCoverage, TestClass
from pitbridge.model.mutants import MutantTable
from pitbridge.runtime.errors import BuildError, OutOfTime
from pitbridge.runtime.processes import Stopped
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.unfinished_coverage import UnfinishedCoverage
from pitbridge.store.woven import Woven
from pitbridge.text.figures import counted
from pitbridge.text.names import short_test_name

# So many failures are shown whole. Of the others, only the start is.
MOST_SHOWN_WHOLE = 5


def passing_runs(
    jvms: TestJvms, woven: Woven, mutants: MutantTable, reused: ReusedCoverage, unfinished: UnfinishedCoverage
) -> tuple[list[ClassRun], str]:
    """A run of each test class on a warm worker. If only PIT can run them, PIT's runs and the reason."""
    workspace = jvms.workspace
    everything = [(number, name) for number, suite in enumerate(woven.build.suites) for name in suite.test_classes]
    done = {**({} if workspace.settings.fresh else unfinished.read()), **reused.runs}
    unfinished.remove()
    try:
        runs = take_coverage(jvms, woven.build.suites, done, reused.lost_initialisers)
        if failures := sum(len(run.failures) for run in runs):
            workspace.progress.begin(f"Trying {counted(failures, 'failed test')} again in clean JVMs")
        runs = with_failures_retried(jvms, runs, len(mutants))
    except (OutOfTime, Stopped, KeyboardInterrupt):
        unfinished.write(run for each, run in done.items() if each not in reused.runs)
        raise
    except WorkerStartError as error:
        if not all(jvm_starts(workspace, suite) for suite in woven.build.suites):
            raise
        problem: BuildError = error
        doubted = everything
    else:
        failed = [run for run in runs if run.failures and not woven.build.suites[run.suite].ignores_failures]
        if not failed:
            return with_unprobed_covered(runs, woven, mutants), ""
        problem = _failing_tests(failed)
        doubted = [(failed[0].suite, failed[0].test_class)]
    jvms.end_idle()
    # They mostly fail under PIT too. One class shows that quickly, with one mutant of each module for PIT to cover.
    _under_pit(workspace, woven, mutants.drop_duplicates("module"), doubted, problem)
    runs = _under_pit(workspace, woven, mutants, everything, problem)
    return runs, "; ".join([problem.cause.partition(",")[0], *(" ".join(each.split()) for each in problem.details[:1])])


def _under_pit(
    workspace: Workspace, woven: Woven, mutants: MutantTable, classes: Sequence[TestClass], problem: BuildError
) -> list[ClassRun]:
    by_suite = defaultdict(list)
    for suite, name in classes:
        by_suite[suite].append(name)
    try:
        runs = pit_coverage(workspace, woven, mutants, by_suite)
    except BuildError:
        raise problem from None
    if not runs or any(run.failures and not woven.build.suites[run.suite].ignores_failures for run in runs):
        raise problem
    return runs


def _failing_tests(runs: list[ClassRun]) -> BuildError:
    failures = [(short_test_name(name), failure) for run in runs for name, failure in run.failures.items()]
    details = [
        f"{name}: {_whole(failure) if place < MOST_SHOWN_WHOLE else in_brief(failure)}"
        for place, (name, failure) in enumerate(failures)
    ]
    fail = "fails" if len(details) == 1 else "fail"
    return BuildError(
        f"{counted(len(details), 'test')} {fail} without any mutant, so no verdict can be trusted",
        "Fix them, or pass --skip-failing-tests to go on without them.",
        details,
    )


def _whole(failure: str) -> str:
    return "\n  ".join(line.rstrip() for line in failure.splitlines() if line.strip())
