"""Runs every test class once on the original, on all workers, to learn what each test covers."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from pitbridge.export.build_order import in_build_order
from pitbridge.export.class_runs import run_class
from pitbridge.jvms.pool import Pool
from pitbridge.jvms.worker import Worker, WorkerStartError
from pitbridge.model.build import Suite
from pitbridge.model.coverage import ClassRun, ReusedCoverage, TestClass
from pitbridge.runtime.threads import in_threads

# Code that runs once in a JVM is covered by whichever test comes first there. So that runs agree on it, each thread
# has fixed classes, and takes over another's only when it would otherwise stand idle for longer than this.
IDLE_SECONDS_BEFORE_HELPING = 0.5


def take_coverage(
    pool: Pool, suites: Sequence[Suite], classes: Sequence[TestClass], reused: ReusedCoverage
) -> list[ClassRun]:
    """Each of `classes` is a suite's number and a class's name, in the build's order."""
    runs = {**reused.runs, **_side_by_side(pool, [each for each in classes if each not in reused.runs])}
    ordered = []
    for suite, own in groupby(classes, lambda each: each[0]):
        replay = _Replay(pool, suite)
        by_engine = sorted((runs[each] for each in own), key=partial(_engine_place, suites[suite]))
        in_order = in_build_order(by_engine, replay.run, reused.lost_initialisers)
        replay.close()
        ordered += _with_failures_retried(pool, in_order)
    return ordered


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
            self._worker = self._pool.start(self._suite)
        return run_class(self._worker, self._suite, earlier.test_class)

    def close(self) -> None:
        if self._worker is not None:
            self._worker.end()


def _side_by_side(pool: Pool, classes: Sequence[TestClass]) -> dict[TestClass, ClassRun]:
    progress = pool.workspace.progress
    progress.begin("Running the tests without mutants", len(classes))
    queues = [deque(classes[thread :: pool.jobs]) for thread in range(pool.jobs)]
    runs: dict[TestClass, ClassRun] = {}
    all_taken = threading.Event()
    start_errors: list[WorkerStartError] = []

    def turns(thread: int) -> Iterator[TestClass]:
        for queue in queues[thread:] + queues[:thread]:
            while True:
                try:
                    taken = queue.popleft() if queue is queues[thread] else queue.pop()
                except IndexError:
                    break
                if not any(queues):
                    all_taken.set()
                yield taken
            if queue is queues[thread] and classes:
                all_taken.wait(IDLE_SECONDS_BEFORE_HELPING)

    def work(thread: int) -> None:
        worker, its_suite = None, -1
        for suite, name in turns(thread):
            if worker is None or not worker.is_alive or suite != its_suite:
                if worker:
                    pool.keep(its_suite, worker)
                try:
                    worker, its_suite = pool.start(suite), suite
                except WorkerStartError as error:
                    # Raised in a thread it would end the run, and PIT may yet be able to start the tests.
                    start_errors.append(error)
                    return
            runs[suite, name] = run_class(worker, suite, name)
            progress.advance()
        if worker:
            pool.keep(its_suite, worker)

    in_threads(pool.jobs, pool.workspace.children, work)
    if start_errors:
        raise start_errors[0]
    return runs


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
    with pool.fresh(first.suite) as worker:
        second = run_class(worker, first.suite, first.test_class)
    for test in second.tests:
        test.failed_once = test.full_name in first.failures and test.full_name not in second.failures
    return second
