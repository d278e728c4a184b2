"""Runs every test class once on the original, on all workers, to learn what each test covers."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence

from pitbridge.execution.claims import lasting_claims
from pitbridge.execution.pool import Pool
from pitbridge.execution.wire import WHOLE_CLASS, Ending, Limits, Trial
from pitbridge.execution.worker import Worker, WorkerStartError
from pitbridge.export.coverage import ClassRun, Test, bits, packed
from pitbridge.reports.progress import Progress

# Code that runs once in a JVM is covered by whichever test comes first there. So that runs agree on it, each lane
# has fixed classes, and takes over another's only when it would otherwise stand idle for longer than this.
IDLE_SECONDS_BEFORE_HELPING = 0.5

TestClass = tuple[int, str]


def survey(pool: Pool, classes: Sequence[TestClass], progress: Progress) -> list[ClassRun]:
    """Each of `classes` is a suite's number and a class's name. The runs come back in the same order."""
    progress.begin("Running the tests without mutants", len(classes))
    queues = [deque(classes[lane :: pool.jobs]) for lane in range(pool.jobs)]
    runs: dict[TestClass, ClassRun] = {}
    all_taken = threading.Event()
    start_errors: list[WorkerStartError] = []

    def turns(lane: int) -> Iterator[TestClass]:
        for queue in queues[lane:] + queues[:lane]:
            while True:
                try:
                    taken = queue.popleft() if queue is queues[lane] else queue.pop()
                except IndexError:
                    break
                if not any(queues):
                    all_taken.set()
                yield taken
            if queue is queues[lane] and classes:
                all_taken.wait(IDLE_SECONDS_BEFORE_HELPING)

    def work(lane: int) -> None:
        worker, its_suite = None, -1
        for suite, name in turns(lane):
            if worker is None or not worker.is_alive or suite != its_suite:
                if worker:
                    pool.keep(its_suite, worker)
                try:
                    worker, its_suite = pool.start(suite), suite
                except WorkerStartError as error:
                    # Raised in a lane it would end the run, and PIT may yet be able to start the tests.
                    start_errors.append(error)
                    return
            runs[suite, name] = _run_class(worker, suite, name, in_pits_order=True)
            progress.advance()
        if worker:
            pool.keep(its_suite, worker)

    pool.in_lanes(work)
    if start_errors:
        raise start_errors[0]
    return [_second_chance(pool, runs[each]) if runs[each].failures else runs[each] for each in classes]


def _second_chance(pool: Pool, first: ClassRun) -> ClassRun:
    """A class may have failed from another one's leftovers, from a port in use, or from PIT's order of its tests."""
    with pool.fresh(first.suite) as worker:
        second = _run_class(worker, first.suite, first.test_class, in_pits_order=False)
    passed_before = {test.name for test in first.tests}
    for test in second.tests:
        test.wavered = test.name not in passed_before
    return second


def _run_class(worker: Worker, suite: int, test_class: str, in_pits_order: bool) -> ClassRun:
    reply = worker.run(Trial([(test_class, WHOLE_CLASS)], Limits(), watches_all=True, in_pits_order=in_pits_order))
    run = ClassRun(suite, test_class, [], leaks_threads=reply.leaked_threads > 0)
    run.claims = lasting_claims(reply.claims, worker.working_folder)
    if reply.ending != Ending.FINISHED:
        run.failures[test_class] = "ran out of memory" if reply.ending == Ending.OUT_OF_MEMORY else "ended the JVM"
    initialising = 0
    for position, result in enumerate(reply.results):
        name = result.name or test_class
        test = Test(suite, test_class, name, result.nanos / 1e9, result.turns, result.seen, result.entered)
        if result.failure:
            run.failures[test.full_name] = result.failure
        else:
            run.tests.append(test)
        if not position:
            run.opening_seconds = (result.set_up_nanos + result.nanos) / 1e9
            run.opening_turns = result.set_up_turns + result.turns
        # The first stretch of a cold JVM is mostly the framework's loading, which no later run repeats.
        if position or worker.warm_classes:
            run.set_up_seconds = max(run.set_up_seconds, result.set_up_nanos / 1e9)
        run.set_up_turns = max(run.set_up_turns, result.set_up_turns)
        initialising |= bits(result.initialising)
        worker.warm_methods |= bits(result.entered)
    worker.warm_classes.add(test_class)
    run.initialising = packed(initialising)
    return run
