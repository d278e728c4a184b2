"""Starts workers, and keeps the warm ones for their next task."""

import itertools
import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from pitbridge.execution.claims import Claims
from pitbridge.execution.file_guard import FileGuard
from pitbridge.execution.wire import WorkerSettings
from pitbridge.execution.worker import Guards, Worker
from pitbridge.export.build import Suite
from pitbridge.export.weaving import Woven
from pitbridge.jvm import QUICK_START, argument_file, class_path, jar
from pitbridge.model.coverage import MOST_VISITS
from pitbridge.model.trial import ORIGINAL
from pitbridge.workspace import Workspace

# In a build of many suites, this many idle workers are kept for each job.
IDLE_PER_JOB = 3
# Each mutant takes a branch that was never taken before, which would otherwise throw the compiled code away.
OPTIMISING = ("-XX:PerMethodTrapLimit=0", "-XX:PerBytecodeTrapLimit=0")
# Probes make a method's frame larger, and a recursion that fits the build's stack must fit ours.
STACK_FACTOR = 4
_USUAL_STACK_BYTES = 2**20


class Pool:
    def __init__(self, workspace: Workspace, woven: Woven) -> None:
        self.jobs = workspace.settings.jobs
        self.workspace = workspace
        self.files = FileGuard(workspace.settings.project, woven.build, workspace.kept_files)
        self._woven = woven
        self._guards = Guards(Claims(), self.files, woven.swap_for)
        self._idle: list[tuple[int, bool, Worker]] = []
        self._lock = threading.Lock()
        self._numbers = itertools.count(1)

    def start(self, suite_number: int, optimising: bool = False, timing: int = ORIGINAL) -> Worker:
        """A worker in which no test has run. With `timing`, that mutant is always on and nothing records it."""
        woven, suite = self._woven, self._woven.build.suites[suite_number]
        name = self.workspace.scratch / f"worker-{next(self._numbers)}"
        Path(suite.working_folder).mkdir(parents=True, exist_ok=True)
        agent = [
            # First, so that the project's own agents see the woven classes.
            f"-javaagent:{jar('worker')}",
            f"-Xbootclasspath/a:{jar('probe')}",
            f"-Dpitbridge.mutants={woven.mutant_count}",
            f"-Dpitbridge.methods={woven.method_count}",
            f"-Dpitbridge.mostVisits={MOST_VISITS}",
            f"-Dpitbridge.fixed={timing}",
        ]
        settings = WorkerSettings(
            suite,
            woven.build.modules[suite.module].pit["excludedRunners"],
            str(self.workspace.settings.project),
            woven.archives(suite),
            woven.code_map,
            agent,
            str(name.with_suffix(".reached")),
        )
        path = argument_file(name.with_suffix(".arguments"), ["-cp", class_path(woven.class_path(suite))])
        tuning = [] if timing != ORIGINAL else tuning_for(suite, optimising)
        arguments = [*agent, *tuning, *suite.jvm_arguments, _larger_stack(suite), path]
        return Worker(self.workspace.children, arguments, settings, name.with_suffix(".log"), self._guards)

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
            for optimising, worker in lent.held.items():
                self.keep(suite, worker, optimising)

    def take(self, suite: int, optimising: bool) -> Worker:
        with self._lock:
            found = next((each for each in reversed(self._idle) if each[:2] == (suite, optimising)), None)
            if found:
                self._idle.remove(found)
        return found[2] if found else self.start(suite, optimising)

    def keep(self, suite: int, worker: Worker, optimising: bool = False) -> None:
        if worker.history.is_spent:
            worker.end()
        with self._lock:
            if worker.is_alive:
                self._idle.append((suite, optimising, worker))
            if len(self._idle) > IDLE_PER_JOB * self.jobs:
                self._idle.pop(0)[2].end()

    def end_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[2].end()


class LentWorkers:
    """The `Workers` of the rules."""

    def __init__(self, pool: Pool, suite: int) -> None:
        self._pool, self._suite = pool, suite
        self.held: dict[bool, Worker] = {}

    def warm(self, optimising: bool = False) -> Worker:
        if optimising not in self.held or not self.held[optimising].is_alive:
            self.held[optimising] = self._pool.take(self._suite, optimising)
        return self.held[optimising]

    def fresh(self, timing: int = ORIGINAL) -> AbstractContextManager[Worker]:
        return self._pool.fresh(self._suite, timing)


def tuning_for(suite: Suite, optimising: bool = False) -> list[str]:
    """The build's own arguments come later and win, but a JVM refuses to start with two collectors."""
    compiler, collector = QUICK_START
    has_collector = any(re.fullmatch(r"-XX:\+Use\w+GC", argument) for argument in suite.jvm_arguments)
    # Weaving can grow a method past the size at which the JVM stops compiling it.
    compiling = OPTIMISING if optimising else [compiler]
    return [*compiling, "-XX:-DontCompileHugeMethods", *([] if has_collector else [collector])]


def _larger_stack(suite: Suite) -> str:
    sizes = [found for each in suite.jvm_arguments if (found := re.fullmatch(r"-Xss(\d+)([kmg]?)", each, re.I))]
    size = int(sizes[-1][1]) * 1024 ** " kmg".index(sizes[-1][2].lower() or " ") if sizes else _USUAL_STACK_BYTES
    return f"-Xss{min(STACK_FACTOR * size, 2**30) // 1024}k"
