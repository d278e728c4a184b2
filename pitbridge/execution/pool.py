"""Starts workers, and keeps the warm ones for their next task."""

import itertools
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

from pitbridge.execution.wire import encode_settings
from pitbridge.execution.worker import Worker
from pitbridge.export.build import Suite
from pitbridge.export.weaving import Woven
from pitbridge.jvm import QUICK_START, argument_file, class_path, jar
from pitbridge.workspace import Workspace

# In a build of many suites, this many idle workers are kept for each job.
IDLE_PER_JOB = 3
# Each mutant takes a branch that was never taken before, which would otherwise throw the compiled code away.
OPTIMISING = ("-XX:PerMethodTrapLimit=0", "-XX:PerBytecodeTrapLimit=0")


class Pool:
    def __init__(self, workspace: Workspace, woven: Woven) -> None:
        self.jobs = workspace.settings.jobs
        self._workspace = workspace
        self._woven = woven
        self._idle: list[tuple[int, Worker]] = []
        self._lock = threading.Lock()
        self._numbers = itertools.count(1)

    def start(self, suite_number: int, optimising: bool = False) -> Worker:
        """A worker in which no test has run."""
        woven, suite = self._woven, self._woven.build.suites[suite_number]
        name = self._workspace.scratch / f"worker-{next(self._numbers)}"
        Path(suite.working_folder).mkdir(parents=True, exist_ok=True)
        own = [
            # First, so that the project's own agents see the woven classes.
            f"-javaagent:{jar('worker')}",
            f"-Xbootclasspath/a:{jar('probe')}",
            f"-Dpitbridge.mutants={woven.mutant_count}",
            f"-Dpitbridge.methods={woven.method_count}",
            *tuning_for(suite, optimising),
        ]
        path = argument_file(name.with_suffix(".arguments"), ["-cp", class_path(woven.class_path(suite))])
        modules = zip(woven.build.modules, woven.parts, strict=True)
        archives = [str(part / "woven.zip") for module, part in modules if suite.reaches(module)]
        settings = encode_settings(suite, archives, woven.build.modules[suite.module].pit["excludedRunners"])
        arguments = [*own, *suite.jvm_arguments, path]
        worker = Worker(self._workspace.children, suite, arguments, settings, name.with_suffix(".log"))
        worker.is_optimising = optimising
        return worker

    @contextmanager
    def fresh(self, suite: int) -> Iterator[Worker]:
        worker = self.start(suite)
        try:
            yield worker
        finally:
            worker.end()

    @contextmanager
    def warm(self, suite: int, optimising: bool = False) -> Iterator[Worker]:
        with self._lock:
            fitting = (each for each in reversed(self._idle) if (each[0], each[1].is_optimising) == (suite, optimising))
            found = next(fitting, None)
            if found:
                self._idle.remove(found)
        worker = found[1] if found else self.start(suite, optimising)
        try:
            yield worker
        finally:
            self.keep(suite, worker)

    def keep(self, suite: int, worker: Worker) -> None:
        if worker.is_spent:
            worker.end()
        with self._lock:
            if worker.is_alive:
                self._idle.append((suite, worker))
            if len(self._idle) > IDLE_PER_JOB * self.jobs:
                self._idle.pop(0)[1].end()

    def end_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[1].end()

    def in_lanes(self, work: Callable[[int], None]) -> None:
        """Call `work` once for each job, side by side. The first error or interruption ends them all."""
        with ThreadPoolExecutor(self.jobs) as threads:
            lanes = [threads.submit(work, lane) for lane in range(self.jobs)]
            try:
                while True:
                    # With a time limit, because Windows delivers Ctrl-C to no other wait.
                    done, running = wait(lanes, timeout=0.5, return_when=FIRST_EXCEPTION)
                    for lane in done:
                        lane.result()
                    if not running:
                        return
            except BaseException:
                self._workspace.children.stop()
                raise


def tuning_for(suite: Suite, optimising: bool = False) -> list[str]:
    """The build's own arguments come later and win, but a JVM refuses to start with two collectors."""
    compiler, collector = QUICK_START
    has_collector = any(re.fullmatch(r"-XX:\+Use\w+GC", argument) for argument in suite.jvm_arguments)
    # Weaving can grow a method past the size at which the JVM stops compiling it.
    compiling = OPTIMISING if optimising else [compiler]
    return [*compiling, "-XX:-DontCompileHugeMethods", *([] if has_collector else [collector])]
