"""Gets coverage from tests that pass, or says why there is none."""

from collections import defaultdict
from collections.abc import Sequence

from pitbridge.export.coverage_run import take_coverage
from pitbridge.export.pit_coverage import pit_coverage
from pitbridge.jvms.pool import Pool
from pitbridge.jvms.worker import WorkerStartError
from pitbridge.model.coverage import ClassRun, ReusedCoverage, TestClass
from pitbridge.model.mutants import MutantTable
from pitbridge.runtime.errors import BuildError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven
from pitbridge.text.figures import counted
from pitbridge.text.names import short_test_name


def passing_runs(
    workspace: Workspace, pool: Pool, woven: Woven, mutants: MutantTable, reused: ReusedCoverage
) -> tuple[list[ClassRun], str]:
    """A run of each test class on a warm worker. If only PIT can run them, PIT's runs and the reason."""
    everything = [(number, name) for number, suite in enumerate(woven.build.suites) for name in suite.test_classes]
    try:
        runs = take_coverage(pool, woven.build.suites, everything, reused)
    except WorkerStartError as error:
        problem: BuildError = error
        failing = everything
    else:
        failed = [run for run in runs if run.failures and not woven.build.suites[run.suite].ignores_failures]
        if not failed:
            return runs, ""
        problem = _failing_tests(failed)
        failing = [(run.suite, run.test_class) for run in failed]
    pool.end_idle()
    # The failing classes go first, since they mostly fail under PIT too and that is quickly seen.
    for wanted in dict.fromkeys([tuple(failing), tuple(everything)]):
        runs = _under_pit(workspace, woven, mutants, wanted, problem)
    return runs, "; ".join([problem.cause.partition(",")[0], *problem.details[:1]])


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
    details = [
        f"{short_test_name(name)}: {failure.strip().splitlines()[0]}"
        for run in runs
        for name, failure in run.failures.items()
    ]
    fail = "fails" if len(details) == 1 else "fail"
    return BuildError(
        f"{counted(len(details), 'test')} {fail} without any mutant, so no verdict can be trusted",
        "Fix them, or pass --skip-failing-tests to go on without them.",
        details,
    )
