"""Keeps warm workers for their next task."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.launcher import Launcher
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.worker import Guards, Worker
from pitbridge.model.trial import ORIGINAL
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven

# In a build of many suites, this many idle workers are kept for each job.
IDLE_PER_JOB = 3


class Pool:
    def __init__(self, workspace: Workspace, woven: Woven) -> None:
        self.jobs = workspace.settings.jobs
        self.workspace = workspace
        self.files = FileGuard(workspace.settings.project, woven.build, workspace.backups)
        self._suites = woven.build.suites
        self._launcher = Launcher(workspace, woven.build, woven)
        self._guards = Guards(ResourceLocks(), self.files, woven.swap_for)
        self._idle: list[tuple[int, Worker]] = []
        self._lock = threading.Lock()

    def start(self, suite_number: int, timing: int = ORIGINAL) -> Worker:
        """A worker in which no test has run. With `timing`, that mutant is always on and nothing records it."""
        return self._launcher.start(self._suites[suite_number], self._guards, timing=timing)

    @contextmanager
    def fresh(self, suite: int, timing: int = ORIGINAL) -> Iterator[Worker]:
        worker = self.start(suite, timing=timing)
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
            if lent.held:
                self.keep(suite, lent.held)

    def take(self, suite: int) -> Worker:
        with self._lock:
            found = next((each for each in reversed(self._idle) if each[0] == suite), None)
            if found:
                self._idle.remove(found)
        return found[1] if found else self.start(suite)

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
        self.held: Worker | None = None

    def warm(self) -> Worker:
        if self.held is None or not self.held.is_alive:
            self.held = self._pool.take(self._suite)
        return self.held

    def fresh(self, timing: int = ORIGINAL) -> AbstractContextManager[Worker]:
        return self._pool.fresh(self._suite, timing)
