"""The test JVMs of one export: warm workers, which are kept for their next task, and clean ones."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pitbridge.jvms.clean_jvms import CleanJvms
from pitbridge.jvms.command_line import AS_BUILT, QUICK
from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.launcher import Launcher
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.standby import Standby
from pitbridge.jvms.worker import Guards, Worker
from pitbridge.model.trial import CleanRun, Reply
from pitbridge.runtime.cores import Cores
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven

# In a build of many suites, this many idle workers are kept for each job.
IDLE_PER_JOB = 3


class TestJvms:
    """Implements `judging.jvms.Jvms`."""

    def __init__(self, workspace: Workspace, woven: Woven, standby: Standby | None = None) -> None:
        self.jobs = workspace.settings.jobs
        self.workspace = workspace
        self.cores = Cores(self.jobs)
        self.files = FileGuard(workspace, woven.build)
        # Tests compute for seconds, so that the optimising compiler pays.
        self._optimises = False
        standby = standby or Standby(workspace.children, workspace.scratch)
        self._suites = woven.build.suites
        self._launcher = Launcher(workspace, woven.build, woven, standby.spares)
        self._guards = Guards(ResourceLocks(), self.files, woven.swap_for, self.cores)
        self._clean = CleanJvms(workspace, woven, standby, self._guards, self.cores)
        self._idle: list[tuple[int, Worker]] = []
        self._lock = threading.Lock()

    def start(self, suite: int, optimises: bool | None = None) -> Worker:
        """A worker in which no test has run."""
        compiler = AS_BUILT if (self._optimises if optimises is None else optimises) else QUICK
        return self._launcher.start(self._suites[suite], self._guards, compiler=compiler)

    def choose_compiler(self, optimises: bool) -> None:
        """For new workers, and for those that took coverage while a core was free for the optimising compiler."""
        self._optimises = optimises
        with self._lock:
            for _, worker in () if optimises else self._idle:
                worker.jvm.stop_optimising()

    @contextmanager
    def lend(self, suite: int) -> Iterator[Worker]:
        with self._lock:
            found = next((each for each in reversed(self._idle) if each[0] == suite), None)
            if found:
                self._idle.remove(found)
        worker = found[1] if found else self.start(suite)
        yield worker
        self.keep(suite, worker)

    def keep(self, suite: int, worker: Worker) -> None:
        if worker.history.must_retire:
            worker.end()
        with self._lock:
            if worker.is_alive:
                self._idle.append((suite, worker))
            if len(self._idle) > IDLE_PER_JOB * self.jobs:
                coldest = min(self._idle, key=lambda each: each[1].history.warm_methods.bit_count())
                self._idle.remove(coldest)
                coldest[1].end()

    def run_clean(self, run: CleanRun) -> Reply:
        return self._clean.run(run)

    def has_idle(self, suite: int) -> bool:
        with self._lock:
            return any(own == suite for own, _ in self._idle)

    def end_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[1].end()
