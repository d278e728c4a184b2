"""Keeps warm workers for their next task."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from pitbridge.jvms.command_line import AS_BUILT, OPTIMISING, QUICK
from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.launcher import Launcher
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.standby import Spares
from pitbridge.jvms.worker import Guards, Worker
from pitbridge.model.trial import ORIGINAL
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven

# In a build of many suites, this many idle workers are kept for each job.
IDLE_PER_JOB = 3


class Pool:
    def __init__(self, workspace: Workspace, woven: Woven, spares: Spares | None = None) -> None:
        self.jobs = workspace.settings.jobs
        self.workspace = workspace
        self.files = FileGuard(workspace.settings.project, woven.build, workspace.backups)
        self._suites = woven.build.suites
        self._launcher = Launcher(workspace, woven.build, woven, spares)
        self._guards = Guards(ResourceLocks(), self.files, woven.swap_for)
        # A test computes for seconds, so that a JVM is better left as the build has it than tuned for many mutants.
        self.has_long_computations = False
        self._idle: list[tuple[int, Worker]] = []
        self._lock = threading.Lock()

    def start(self, suite_number: int, optimising: bool = False, timing: int = ORIGINAL) -> Worker:
        """A worker in which no test has run. With `timing`, that mutant is always on and nothing records it."""
        compiler = QUICK if not optimising else AS_BUILT if self.has_long_computations else OPTIMISING
        worker = self._launcher.start(self._suites[suite_number], self._guards, compiler=compiler, timing=timing)
        worker.history.is_optimising = optimising
        return worker

    @contextmanager
    def fresh(self, suite: int, optimising: bool = False, timing: int = ORIGINAL) -> Iterator[Worker]:
        worker = self.start(suite, optimising, timing)
        try:
            yield worker
        finally:
            worker.end()

    @contextmanager
    def lend(self, suite: int) -> Iterator["LentWorkers"]:
        lent = LentWorkers(self, suite)
        try:
            yield lent
        finally:
            for worker in lent.held.values():
                self.keep(suite, worker)

    def take(self, suite: int, optimising: bool) -> Worker:
        with self._lock:
            fit = (each for each in self._idle if each[0] == suite and each[1].history.is_optimising == optimising)
            found = next(reversed(list(fit)), None)
            if found:
                self._idle.remove(found)
        return found[1] if found else self.start(suite, optimising)

    def keep(self, suite: int, worker: Worker) -> None:
        if worker.history.must_retire:
            worker.end()
        with self._lock:
            if worker.is_alive:
                self._idle.append((suite, worker))
            if len(self._idle) > IDLE_PER_JOB * self.jobs:
                self._idle.pop(0)[1].end()

    @property
    def idle_count(self) -> int:
        return len(self._idle)

    def end_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[1].end()


class LentWorkers:
    """Implements `judging.workers.Workers`, for one mutant in one suite."""

    def __init__(self, pool: Pool, suite: int) -> None:
        self._pool, self._suite = pool, suite
        self.held: dict[bool, Worker] = {}

    def warm(self, optimising: bool = False) -> Worker:
        if optimising not in self.held or not self.held[optimising].is_alive:
            self.held[optimising] = self._pool.take(self._suite, optimising)
        return self.held[optimising]

    def fresh(self, optimising: bool = False, timing: int = ORIGINAL) -> AbstractContextManager[Worker]:
        return self._pool.fresh(self._suite, optimising, timing)
