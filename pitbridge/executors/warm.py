"""The default executor: warm workers screen each mutant for a kill, and those left alive are confirmed in pools."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from pitbridge.executors.executor import Record
from pitbridge.executors.pooling import Pooling
from pitbridge.judging.facts import Facts, MutantLocation
from pitbridge.judging.judge import Alive, Judge
from pitbridge.judging.time_limits import PitLimit
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.verdict import TestRecord, Verdict
from pitbridge.runtime.tasks import Task, TaskQueue
from pitbridge.runtime.threads import in_threads
from pitbridge.store.export import Export

FEW_PER_JOB = 3
# For each job, this many further tasks may be under way while their JVMs only wait.
WAITING_PER_JOB = 5


class WarmExecutor:
    def __init__(self, export: Export, jvms: TestJvms, known: TestRecord) -> None:
        self._export, self._jvms = export, jvms
        coverage = export.coverage
        jvms.files.expect(coverage.runs)
        jvms.optimises = coverage.computes_for_long(coverage.whole_class.values())
        self.judge = Judge(facts_of(export, jvms.jobs), jvms)
        self.judge.health.learn(known)
        self._seconds: defaultdict[int, float] = defaultdict(float)
        # The screen has left these alive, and they have no verdict yet.
        self.unconfirmed: set[int] = set()
        # The screen has a doubt about these, and they have yet to be tried alone.
        self.doubted: dict[int, Alive] = {}
        # While a worker waits, another can use its core. That pays unless it must first start an application context.
        self._screening = threading.Semaphore(jvms.jobs if coverage.context_seconds else 2 * jvms.jobs)

    @property
    def test_record(self) -> TestRecord:
        return self.judge.health.record

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        while mutants:
            new = {mutant: each for mutant, each in mutants.items() if mutant not in self.unconfirmed}
            self._judge_all(new, record, self._pooling(self.unconfirmed.intersection(mutants), record))
            mutants = dict.fromkeys(self.judge.health.take_revoked())

    def screen(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """Records the kills, and adds the others to `unconfirmed`."""
        self._judge_all(mutants, record, None)

    def glance(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """The same, but it waits out no time limit: a mutant in doubt is left in `doubted`, for a later `run`."""
        self._judge_all(mutants, record, None, defers_doubts=True)

    def confirm(self, mutants: Iterable[int], record: Record) -> None:
        self._judge_all({}, record, self._pooling(mutants, record))

    def _pooling(self, mutants: Iterable[int], record: Record) -> Pooling:
        pooling = Pooling(self.judge, partial(self._record, record))
        for mutant in mutants:
            pooling.add(mutant)
        return pooling

    def _judge_all(
        self,
        mutants: Mapping[int, Verdict | None],
        record: Record,
        pooling: Pooling | None,
        defers_doubts: bool = False,
    ) -> None:
        """Pools begin once all `mutants` are screened. They do not wait for one that is being tried alone.

        The screen takes one suite at a time, since each suite needs warm workers of its own.
        """
        doubted = {mutant: self.doubted.pop(mutant) for mutant in mutants if mutant in self.doubted}
        unscreened, jobs = mutants.keys() - doubted.keys(), self._jvms.jobs
        for_suites: list[deque[Task]] = [deque() for _ in self._export.woven.build.suites]

        def more() -> list[Task]:
            if waiting := next(filter(None, for_suites), None):
                return [waiting.popleft() for _ in range(len(waiting))]
            return pooling.next_pools() if pooling and not unscreened else []

        queue = TaskQueue(self._jvms.cores, more)
        progress = self._jvms.workspace.progress
        progress.afterwards = "some runs of all tests"
        # A pool's time says nothing of the next one's: it may fail, and its mutants may have to wait out a limit.
        progress.waiting_for = lambda: "" if unscreened else "runs of the tests, with the time left unknown"

        def settle(mutant: int, verdict: Verdict | None) -> None:
            if verdict:
                self._record(record, mutant, verdict)
                return
            self.unconfirmed.add(mutant)
            if pooling:
                pooling.add(mutant)

        def screen_one(mutant: int, alive: Alive) -> None:
            with self._jvms.cores.waiting_for(self._screening):
                started = time.monotonic()
                found = self.judge.screen(mutant, alive, mutants[mutant])
            self._seconds[mutant] += time.monotonic() - started
            pass_on(mutant, found)

        def pass_on(mutant: int, found: Verdict | Alive) -> None:
            if isinstance(found, Alive) and found.suites_left:
                for_suites[found.suites_left[0]].append(partial(screen_one, mutant, found))
                return
            if isinstance(found, Verdict) or not found.doubts:
                settle(mutant, found if isinstance(found, Verdict) else None)
            elif defers_doubts:
                self.doubted[mutant] = found
            else:
                # It comes first, since it may have to wait out a time limit.
                queue.waiting.appendleft(partial(try_alone, mutant, found))
            unscreened.remove(mutant)

        def try_alone(mutant: int, alive: Alive) -> None:
            started = time.monotonic()
            verdict = self.judge.try_alone(mutant, alive)
            self._seconds[mutant] += time.monotonic() - started
            settle(mutant, verdict)

        queue.waiting.extend(partial(try_alone, *each) for each in doubted.items())
        for mutant in costly_first(self._export, unscreened):
            pass_on(mutant, self.judge.unscreened(mutant, mutants[mutant]))
        queue.waiting.extend(more())
        # With few mutants, the warm workers may be done before another could have started its application context.
        delay = self._export.coverage.context_seconds if len(mutants) <= FEW_PER_JOB * jobs else 0
        prompt_threads = max(self._jvms.idle_count, 1)

        def work(thread: int) -> None:
            if thread >= prompt_threads:
                queue.was_empty.wait(delay)
            queue.work()

        # With one job, the user has asked that no tests run side by side.
        in_threads(jobs * (1 + WAITING_PER_JOB) if jobs > 1 else 1, self._jvms.workspace.children, work)

    def _record(self, record: Record, mutant: int, verdict: Verdict, pool_seconds: float = 0) -> None:
        self.unconfirmed.discard(mutant)
        record(mutant, replace(verdict, seconds=round(self._seconds.pop(mutant, 0) + pool_seconds, 4)))


def costly_first(export: Export, mutants: Iterable[int]) -> list[int]:
    """So that no worker idles at the end. Neighbours share killers, so within a factor of four they stay together."""
    worst_case = export.mutants["test_seconds"] + 0.001 * export.mutants["infecting_tests"]
    cost_classes = np.log2(worst_case.clip(lower=0.05)).floordiv(2).tolist()

    def place(mutant: int) -> tuple[int, bool, float, int]:
        coverage = export.coverage
        suite = coverage.tests[int(coverage.of(mutant).tests[0])].suite
        # Those that shape application contexts close a worker's, which the others want warm.
        return suite, coverage.shapes_contexts(mutant), -cost_classes[mutant], mutant

    return sorted(mutants, key=place)


def facts_of(export: Export, jobs: int) -> Facts:
    mutants, build = export.mutants, export.woven.build
    methods = mutants["class"] + "." + mutants["method"] + mutants["descriptor"]
    return Facts(
        export.coverage,
        list(map(MutantLocation, mutants["class"].tolist(), methods.tolist(), mutants["indexes"].tolist())),
        [PitLimit.of(build.modules[suite.module]) for suite in build.suites],
        export.woven.unwoven,
        jobs,
    )
