"""Runs every test class once on the original, on all workers, to learn what each test covers."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from pitbridge.export.build_order import in_build_order
from pitbridge.export.class_runs import LongComputation, run_class
from pitbridge.jvms.pool import Pool
from pitbridge.jvms.worker import Worker, WorkerStartError
from pitbridge.model.build import Suite
from pitbridge.model.coverage import ClassRun, TestClass
from pitbridge.runtime.errors import OutOfTime
from pitbridge.runtime.processes import Stopped
from pitbridge.runtime.threads import in_threads
from pitbridge.text.names import short_test_name

# Code that runs once in a JVM is covered by whichever test comes first there. So that runs agree on it, each thread
# has fixed classes, and takes over another's only when it would otherwise stand idle for longer than this.
IDLE_SECONDS_BEFORE_HELPING = 0.5
MOST_FAILURES_SAID, LONGEST_BRIEF_FAILURE = 3, 200


def take_coverage(
    pool: Pool, suites: Sequence[Suite], classes: Sequence[TestClass], runs: dict[TestClass, ClassRun], lost: int
) -> list[ClassRun]:
    """`classes` are in the build's order. Those that `runs` lacks are added to it as they finish.

    `lost` are the holders whose initialisers had been credited to a class that has since changed or gone.
    """
    _SideBySide(pool, suites, [each for each in classes if each not in runs], runs).run()
    ordered = []
    for suite, own in groupby(classes, lambda each: each[0]):
        replay = _Replay(pool, suite)
        by_engine = sorted((runs[each] for each in own), key=partial(_engine_place, suites[suite]))
        in_order = in_build_order(by_engine, replay.run, lost)
        replay.close()
        ordered += _with_failures_retried(pool, in_order)
    return ordered


def in_brief(failure: str) -> str:
    return " ".join(failure.split())[:LONGEST_BRIEF_FAILURE]


def _engine_place(suite: Suite, run: ClassRun) -> int:
    """The JUnit Platform runs all of one engine's classes before the next one's, in the order of their jars."""
    names = (f"{run.engine}-engine", f"{run.engine}-core")
    return next((place for place, entry in enumerate(suite.class_path) if Path(entry).name.startswith(names)), 0)


class _Replay:
    """Runs classes one after another in a JVM that is started only if one is needed."""

    def __init__(self, pool: Pool, suite: int) -> None:
        self._pool, self._suite = pool, suite
        self._worker: Worker | None = None

    def run(self, earlier: ClassRun) -> ClassRun:
        if self._worker is None or not self._worker.is_alive:
            self._worker = self._pool.start(self._suite, self._pool.has_long_computations)
        return run_class(self._worker, self._suite, earlier.test_class)

    def close(self) -> None:
        if self._worker is not None:
            self._pool.keep(self._suite, self._worker)


class _SideBySide:
    def __init__(
        self, pool: Pool, suites: Sequence[Suite], classes: Sequence[TestClass], runs: dict[TestClass, ClassRun]
    ) -> None:
        self._pool, self._suites, self._count, self._runs = pool, suites, len(classes), runs
        self._queues = [deque(classes[thread :: pool.jobs]) for thread in range(pool.jobs)]
        self._all_taken = threading.Event()
        self._start_errors: list[WorkerStartError] = []
        # By thread: its worker, and the class that is running there.
        self._running: dict[int, tuple[Worker, str]] = {}
        self._failures_said = 0

    def run(self) -> None:
        workspace = self._pool.workspace
        workspace.progress.begin("Running the tests without mutants", self._count)
        workspace.progress.waiting_for = lambda: ", ".join(
            short_test_name(worker.long_test) for worker, _ in list(self._running.values()) if worker.long_test
        )
        try:
            in_threads(self._pool.jobs, workspace.children, self._work)
        except Stopped:
            running = [short_test_name(worker.long_test or name) for worker, name in self._running.values()]
            raise OutOfTime(running) from None
        if self._start_errors:
            raise self._start_errors[0]

    def _turns(self, thread: int) -> Iterator[TestClass]:
        queues = self._queues
        for queue in queues[thread:] + queues[:thread]:
            while True:
                try:
                    taken = queue.popleft() if queue is queues[thread] else queue.pop()
                except IndexError:
                    break
                if not any(queues):
                    self._all_taken.set()
                yield taken
            if queue is queues[thread] and self._count:
                self._all_taken.wait(IDLE_SECONDS_BEFORE_HELPING)

    def _work(self, thread: int) -> None:
        pool, worker, its_suite = self._pool, None, -1
        for suite, name in self._turns(thread):
            if worker is None or not worker.is_alive or suite != its_suite:
                if worker:
                    pool.keep(its_suite, worker)
                try:
                    worker, its_suite = pool.start(suite), suite
                except WorkerStartError as error:
                    # Raised in a thread it would end the run, and PIT may yet be able to start the tests.
                    self._start_errors.append(error)
                    return
            self._running[thread] = worker, name
            try:
                run = run_class(worker, suite, name, may_yield=not worker.history.is_optimising)
            except LongComputation:
                pool.has_long_computations = True
                worker = pool.start(suite, optimising=True)
                self._running[thread] = worker, name
                run = run_class(worker, suite, name)
            self._runs[suite, name] = run
            del self._running[thread]
            self._say_failure(run)
            pool.workspace.progress.advance()
        if worker:
            pool.keep(its_suite, worker)

    def _say_failure(self, run: ClassRun) -> None:
        if run.failures and not self._suites[run.suite].ignores_failures and self._failures_said < MOST_FAILURES_SAID:
            self._failures_said += 1
            name, failure = next(iter(run.failures.items()))
            brief = in_brief(failure)
            self._pool.workspace.progress.say(f"{short_test_name(name)} fails, and will get another try: {brief}")


def _with_failures_retried(pool: Pool, runs: list[ClassRun]) -> list[ClassRun]:
    """A class may have failed from another's leftovers or a port in use, or for want of a class before it."""
    runs = [_in_new_jvm(pool, run) if run.failures else run for run in runs]
    failing = [place for place, run in enumerate(runs) if run.failures and place]
    if failing:
        replay = _Replay(pool, runs[0].suite)
        for place, run in enumerate(runs[: failing[-1] + 1]):
            if len((again := replay.run(run)).failures) < len(run.failures):
                runs[place] = again
        replay.close()
    return runs


def _in_new_jvm(pool: Pool, first: ClassRun) -> ClassRun:
    with pool.fresh(first.suite, first.was_optimised) as worker:
        second = run_class(worker, first.suite, first.test_class)
    for test in second.tests:
        test.failed_once = test.full_name in first.failures and test.full_name not in second.failures
    return second
