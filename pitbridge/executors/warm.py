"""The default executor: warm workers screen each mutant for a kill, and those left alive are confirmed in pools."""

import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from pitbridge.executors.executor import Record
from pitbridge.judging.facts import Facts, MutantLocation
from pitbridge.judging.judge import Alive, Judge, over_all_suites
from pitbridge.judging.pools import Member, Pool
from pitbridge.judging.time_limits import PitLimit
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.verdict import DETECTED, TestRecord, Verdict
from pitbridge.runtime.threads import in_threads
from pitbridge.store.export import Export

FEW_PER_JOB = 3
# For each job, this many further tasks may be under way while their JVMs only wait.
WAITING_PER_JOB = 5

_Task = Callable[[], None]


class WarmExecutor:
    def __init__(self, export: Export, jvms: TestJvms, known: TestRecord) -> None:
        self._export, self._jvms = export, jvms
        coverage = export.coverage
        jvms.files.expect(coverage.runs)
        jvms.optimises = coverage.computes_for_long(coverage.whole_class.values())
        self.judge = Judge(facts_of(export), jvms)
        self.judge.health.learn(known)
        self._seconds: defaultdict[int, float] = defaultdict(float)
        # The screen has left these alive, and they have no verdict yet.
        self.unconfirmed: set[int] = set()
        contexts = (coverage.run_of(each) for each in coverage.whole_class.values() if coverage.in_context(each))
        self._context_seconds = max((run.opening_seconds for run in contexts), default=0.0)
        # While a worker waits, another can use its core. That pays unless it must first start an application context.
        self._screening = threading.Semaphore(jvms.jobs if self._context_seconds else 2 * jvms.jobs)

    @property
    def test_record(self) -> TestRecord:
        return self.judge.health.record

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        while mutants:
            self.screen({mutant: each for mutant, each in mutants.items() if mutant not in self.unconfirmed}, record)
            self.confirm(self.unconfirmed.intersection(mutants), record)
            mutants = dict.fromkeys(self.judge.health.take_revoked())

    def screen(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """Records the kills, and adds the others to `unconfirmed`."""
        tasks: deque[_Task] = deque()

        def screen_one(mutant: int) -> None:
            earlier = mutants[mutant]
            with self._jvms.cores.waiting_for(self._screening):
                started = time.monotonic()
                found = self.judge.screen(mutant, earlier.passed_classes if earlier else ())
            self._seconds[mutant] = time.monotonic() - started
            if isinstance(found, Verdict):
                self._record(mutant, found, record)
            elif found.doubts:
                # It comes first, since it may have to wait out a time limit.
                tasks.appendleft(partial(try_alone, mutant, found))
            else:
                self.unconfirmed.add(mutant)

        def try_alone(mutant: int, alive: Alive) -> None:
            started = time.monotonic()
            verdict = self.judge.try_alone(mutant, alive)
            self._seconds[mutant] += time.monotonic() - started
            if verdict:
                self._record(mutant, verdict, record)
            else:
                self.unconfirmed.add(mutant)

        tasks.extend(partial(screen_one, mutant) for mutant in costly_first(self._export, mutants))
        # With few mutants, the warm workers may be done before another could have started its application context.
        is_short = len(tasks) <= FEW_PER_JOB * self._jvms.jobs
        self._work_through(tasks, max(self._jvms.idle_count, 1), self._context_seconds if is_short else 0)

    def confirm(self, mutants: Iterable[int], record: Record) -> None:
        pending = {member for mutant in mutants for member in self.judge.members(mutant)}
        suites = Counter(member.mutant for member in pending)
        verdicts: defaultdict[int, list[Verdict]] = defaultdict(list)
        lock = threading.Lock()

        def settle(member: Member, verdict: Verdict) -> None:
            pending.remove(member)
            own = verdicts[member.mutant]
            if not any(each.status in DETECTED for each in own):
                own.append(verdict)
                if verdict.status in DETECTED or len(own) == suites[member.mutant]:
                    self._record(member.mutant, verdict if verdict.status in DETECTED else over_all_suites(own), record)

        def run_pool(pool: Pool) -> None:
            started = time.monotonic()
            for member, verdict in self.judge.confirm(pool):
                with lock:
                    share = 1 if verdict.status in DETECTED else len(pool.members)
                    self._seconds[member.mutant] += (time.monotonic() - started) / share
                    started = time.monotonic() if verdict.status in DETECTED else started
                    settle(member, verdict)

        while waiting := [each for each in pending if not any(v.status in DETECTED for v in verdicts[each.mutant])]:
            self._work_through(deque(partial(run_pool, pool) for pool in self.judge.pools(waiting)))

    def _record(self, mutant: int, verdict: Verdict, record: Record) -> None:
        self.unconfirmed.discard(mutant)
        record(mutant, replace(verdict, seconds=round(self._seconds.pop(mutant, 0), 4)))

    def _work_through(self, tasks: deque[_Task], prompt_threads: int = 0, delay: float = 0) -> None:
        """A task may add others. All but `prompt_threads` begin only after `delay`, if any task is left by then."""
        jobs, all_taken = self._jvms.jobs, threading.Event()

        def work(thread: int) -> None:
            if thread >= prompt_threads:
                all_taken.wait(delay)
            while tasks:
                with self._jvms.cores.taken():
                    try:
                        task = tasks.popleft()
                    except IndexError:
                        break
                    task()
            all_taken.set()

        # With one job, the user has asked that no tests run side by side.
        in_threads(jobs * (1 + WAITING_PER_JOB) if jobs > 1 else 1, self._jvms.workspace.children, work)


def costly_first(export: Export, mutants: Iterable[int]) -> list[int]:
    """So that no worker idles at the end. Neighbours share killers, so within a factor of four they stay together."""
    worst_case = export.mutants["test_seconds"] + 0.001 * export.mutants["infecting_tests"]
    cost_classes = np.log2(worst_case.clip(lower=0.05)).floordiv(2).tolist()

    def place(mutant: int) -> tuple[int, bool, float, int]:
        coverage, hits = export.coverage, export.coverage.of(mutant)
        # These close a worker's application contexts, which the others want warm.
        shapes_contexts = any(map(coverage.starts_context, hits.infecting.tests.tolist()))
        return coverage.tests[int(hits.tests[0])].suite, shapes_contexts, -cost_classes[mutant], mutant

    return sorted(mutants, key=place)


def facts_of(export: Export) -> Facts:
    mutants, build = export.mutants, export.woven.build
    methods = mutants["class"] + "." + mutants["method"] + mutants["descriptor"]
    return Facts(
        export.coverage,
        list(map(MutantLocation, mutants["class"].tolist(), methods.tolist(), mutants["indexes"].tolist())),
        [PitLimit.of(build.modules[suite.module]) for suite in build.suites],
        export.woven.unwoven,
    )
