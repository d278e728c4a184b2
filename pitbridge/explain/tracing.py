"""Runs single tests under the tracer, on the original and on a mutant, until it is clear which values repeat."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import partial

from pitbridge.explain.reasons.differences import steady
from pitbridge.judging.build_state import BuildState
from pitbridge.judging.time_limits import PitLimit, TimeLimits
from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.launcher import Launcher
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.tracer import WatchedSite, WatchingWorker
from pitbridge.jvms.worker import Guards
from pitbridge.model.trace import Trace
from pitbridge.model.trial import ORIGINAL, Loader, Trial
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export

# Each side runs twice. Where anything varies, a value can repeat by chance, so it runs this often.
RUNS_WHERE_VALUES_VARY = 5
# Old class loaders fill a JVM.
MOST_TRIALS_OF_A_WORKER = 300


class Start(Enum):
    """What a run starts from, the cheapest first."""

    # Only for a test whose framework keeps a context, which takes seconds to build.
    SAME_CLASSES = auto()
    NEW_LOADER = auto()
    NEW_JVM = auto()


class TracedJvms:
    """What all threads share."""

    def __init__(self, workspace: Workspace, export: Export, sites: Mapping[int, WatchedSite]) -> None:
        build = export.woven.build
        self._workspace, self._build, self._sites = workspace, build, sites
        files = FileGuard(workspace, build)
        files.expect(export.coverage.runs)
        guards = Guards(ResourceLocks(), files, export.woven.swap_for)
        self._start = partial(Launcher(workspace, build, export.woven).start, guards=guards)
        self.coverage, self.state = export.coverage, BuildState(export.coverage)
        self.limits = TimeLimits(export.coverage, [PitLimit.of(build.modules[each.module]) for each in build.suites])

    def start(self, suite: int) -> WatchingWorker:
        files = self._workspace.new_scratch_file("tracer")
        return WatchingWorker(self._build, self._build.suites[suite], self._start, files, self._sites)


class Tracing:
    """For one thread, which keeps one JVM."""

    def __init__(self, jvms: TracedJvms) -> None:
        self._jvms, self._coverage = jvms, jvms.coverage
        self._worker: WatchingWorker | None = None
        self._suite = self._trials = 0
        self._warm_classes: set[str] = set()

    def glance(self, mutant: int, test: int) -> Trace | None:
        """One run on the original, with values that may not repeat."""
        return self._run(mutant, test, ORIGINAL, self._cheapest(test))

    def on_original(self, mutant: int, test: int) -> Trace | None:
        runs = self._repeated(mutant, test, [ORIGINAL], self._cheapest(test))
        return steady(runs[0]) if runs else None

    def on_both(self, mutant: int, test: int, tries_all_starts: bool) -> tuple[Trace, Trace] | None:
        """None if the test does not pass by itself, is not infected, or takes another course each time."""
        starts = list(Start)[list(Start).index(self._cheapest(test)) :]
        # Code that runs once in a context, or once in a JVM, is seen only in a new one.
        for start in starts if tries_all_starts else starts[:1]:
            if runs := self._repeated(mutant, test, [ORIGINAL, mutant], start):
                original, mutated = map(steady, runs)
                return (original, mutated) if original and mutated else None
        return None

    def end(self) -> None:
        if self._worker:
            self._worker.worker.end()
        self._worker, self._trials, self._warm_classes = None, 0, set()

    def _cheapest(self, test: int) -> Start:
        return Start.SAME_CLASSES if self._coverage.in_context(test) else Start.NEW_LOADER

    def _repeated(self, mutant: int, test: int, sides: list[int], start: Start) -> list[list[Trace]] | None:
        """The sides take turns, so that a clock cannot set one apart from the other."""
        runs: list[list[Trace]] = [[] for _ in sides]
        for turn in range(RUNS_WHERE_VALUES_VARY):
            if turn >= 2 and (all(each[0] == each[1] for each in runs) or None in map(steady, runs)):
                break
            for side, of_side in zip(sides, runs, strict=True):
                trace = self._run(mutant, test, side, start)
                if trace is None or not (trace.infections if mutant in sides else trace.visits):
                    return None
                of_side.append(trace)
        return runs

    def _run(self, mutant: int, number: int, side: int, start: Start) -> Trace | None:
        test = self._coverage.tests[number]
        is_used_up = self._trials >= MOST_TRIALS_OF_A_WORKER or start == Start.NEW_JVM or test.suite != self._suite
        if is_used_up or not (self._worker and self._worker.worker.is_alive):
            self.end()
        self._worker, self._suite = self._worker or self._jvms.start(test.suite), test.suite
        trial = partial(
            Trial,
            [(test.test_class, [] if test.name == test.test_class else [test.name])],
            self._jvms.limits.warm_on_original([number]),
            loader=Loader.THROWAWAY if start == Start.NEW_LOADER else Loader.SAME,
            defaults=self._jvms.state.defaults_before(number),
            resources=frozenset(self._coverage.run_of(number).resources),
        )
        if start == Start.SAME_CLASSES and test.test_class not in self._warm_classes:
            # The first run builds the context, which no later one does.
            self._warm_classes.add(test.test_class)
            if not self._worker.run(trial(), mutant):
                return None
        self._trials += 1
        trace = self._worker.run(trial(mutant=side), mutant)
        if start == Start.NEW_JVM:
            self.end()
        return trace
