"""The executor that is the definition of a right verdict: the project's own build, on PIT's mutated class.

It shares no weaving, coverage or choice of tests with the others.
"""

import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from pitbridge.build_tools.patterns import pit_globs, with_nested
from pitbridge.build_tools.test_runs import BuildEnding, BuildResult, BuildRuns, ReportedTest
from pitbridge.executors.executor import Record
from pitbridge.jvms.driver import start_driver
from pitbridge.model.verdict import Status, TestRecord, Verdict
from pitbridge.runtime.errors import BuildError
from pitbridge.runtime.threads import in_threads
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export

# A build that takes this many times as long as on the original, and this many seconds more, has hung.
HANG_FACTOR, HANG_SECONDS = 2, 30


class BuildExecutor:
    test_record = TestRecord()

    def __init__(self, workspace: Workspace, export: Export) -> None:
        self._workspace, self._export = workspace, export
        self._folder = Path(tempfile.mkdtemp(prefix="build-", dir=workspace.scratch))
        self._is_excluded = pit_globs(with_nested(workspace.settings.targets.excluded_tests))
        self._threads: dict[int, tuple[BuildRuns, BuildResult]] = {}

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        self.run_together([[mutant] for mutant in mutants], record)

    def run_together(self, groups: Iterable[Sequence[int]], record: Record) -> None:
        """The mutants of a group, which must be of different classes, share a run. If it fails, they are split."""

        def read(group: Sequence[int], result: BuildResult, original: BuildResult) -> list[Sequence[int]]:
            verdict = self._verdict(result, original)
            if len(group) > 1 and verdict.status != Status.SURVIVED:
                return [group[::2], group[1::2]]
            for mutant in group:
                is_unreached = verdict.status == Status.SURVIVED and not len(self._export.coverage.of(mutant))
                record(mutant, Verdict(Status.NO_COVERAGE, seconds=verdict.seconds) if is_unreached else verdict)
            return []

        self.each_result(groups, read)

    def each_result(
        self,
        groups: Iterable[Sequence[int]],
        read: Callable[[Sequence[int], BuildResult, BuildResult], Iterable[Sequence[int]]],
    ) -> None:
        """`read` is given each group, its run's result and the original's, and returns further groups to run."""
        queue = deque(groups)
        write_classes(self._workspace, self._export, {mutant for group in queue for mutant in group}, self._folder)

        def work(thread: int) -> None:
            while True:
                try:
                    group = queue.popleft()
                except IndexError:
                    return
                runs, original = self._thread(thread)
                classes = dict(chain.from_iterable(map(self._class_files, group)))
                result = runs.on_mutants(classes, HANG_FACTOR * original.seconds + HANG_SECONDS)
                queue.extend(read(group, result, original))

        # Each thread has its own copy of the project, but ports and other files are the machine's.
        shares = any(run.shares_outside for run in self._export.coverage.runs)
        while queue:
            in_threads(1 if shares else min(self._workspace.settings.jobs, len(queue)), self._workspace.children, work)

    def reported_tests(self) -> list[ReportedTest]:
        """On the original, less those that the user has left out."""
        return [test for test in self._thread(0)[1].reported if not self._is_excluded(test.test_class)]

    def _verdict(self, result: BuildResult, original: BuildResult) -> Verdict:
        seconds = round(result.seconds, 4)
        if result.ending == BuildEnding.BROKE:
            note = "the build failed outside its tests, or compiled the class anew"
            return Verdict(Status.STARTED, seconds=seconds, note=note)
        if killers := sorted(self._counted(result.failed - original.failed)):
            return Verdict(Status.KILLED, killing_test=killers[0], seconds=seconds)
        if result.ending == BuildEnding.TIMED_OUT:
            return Verdict(Status.TIMED_OUT, seconds=seconds)
        has_crashed = result.ending == BuildEnding.TESTS_FAILED and (self._ignores_failures or not result.failed)
        return Verdict(Status.RUN_ERROR if has_crashed else Status.SURVIVED, seconds=seconds)

    def _counted(self, failed: Iterable[tuple[str, str]]) -> list[str]:
        return [f"{owner}.{name}" for owner, name in failed if not self._is_excluded(owner)]

    @cached_property
    def _skips_failures(self) -> bool:
        return any(suite.ignores_failures for suite in self._export.woven.build.suites)

    @property
    def _ignores_failures(self) -> bool:
        return self._skips_failures or bool(self._workspace.settings.targets.excluded_tests)

    def _thread(self, thread: int) -> tuple[BuildRuns, BuildResult]:
        if thread not in self._threads:
            runs = BuildRuns(
                self._workspace, self._export.woven.build, self._folder / f"thread-{thread}", self._ignores_failures
            )
            original = runs.on_original()
            failures = [] if self._skips_failures else sorted(self._counted(original.failed))
            if original.ending != BuildEnding.PASSED or failures:
                cause = "the project's own build fails on a copy without any mutant, so it can judge none"
                raise BuildError(cause, f"Make its tests pass. The whole output is in {original.log}", failures)
            self._threads[thread] = runs, original
        return self._threads[thread]

    def _class_files(self, mutant: int) -> Iterator[tuple[Path, Path]]:
        """Each of the project's class files that the mutant changes, with the mutated one."""
        for number, name in self._export.woven.classes_of(mutant):
            module = self._export.woven.build.modules[number]
            paths = (Path(each, name.replace(".", "/") + ".class") for each in (*module.classes, *module.test_classes))
            yield next(filter(Path.is_file, paths)), self._folder / f"{mutant}-{name}.class"


def write_classes(workspace: Workspace, export: Export, mutants: set[int], folder: Path) -> None:
    """PIT's mutated classes, each named for its mutant's number and its class."""
    for job in export.woven.by_module(mutants):
        start_driver(workspace, export.woven.build, "classes", job | {"folder": str(folder)}).wait()


def sharing_runs(export: Export, mutants: Iterable[int]) -> list[list[int]]:
    """Groups with one mutant of each class. One that changes several classes runs alone."""
    copied = sorted(export.woven.copies.keys() & (mutants := set(mutants)))
    table = export.mutants.iloc[sorted(mutants.difference(copied))]
    turns = table.groupby(["module", "class"]).cumcount()
    return [group["number"].tolist() for _, group in table.groupby(turns)] + [[each] for each in copied]
