"""The default executor: long-lived JVMs in which a switch turns each mutant on."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from pitbridge.executors.executor import Record
from pitbridge.judging.judge import Facts, Judge
from pitbridge.judging.order import MutantLocation
from pitbridge.judging.self_contained import self_contained_parts
from pitbridge.judging.time_limits import PitLimit
from pitbridge.jvms.contexts import can_renew_contexts
from pitbridge.jvms.pool import Pool
from pitbridge.model.coverage import Sharing
from pitbridge.model.verdict import TestRecord, Verdict
from pitbridge.runtime.threads import in_threads
from pitbridge.store.export import Export

FEW_PER_JOB = 3


class WarmExecutor:
    def __init__(self, export: Export, pool: Pool, known: TestRecord) -> None:
        self._export = export
        self._pool = pool
        pool.files.expect(resource for run in export.coverage.runs for resource in run.resources)
        pool.has_long_computations = any(run.was_optimised for run in export.coverage.runs)
        self.judge = Judge(facts_of(export, is_parallel=pool.jobs > 1), pool.lend)
        self.judge.health.learn(known)
        with_context = (run for run in export.coverage.runs if run.tests and run.tests[-1].sharing == Sharing.CONTEXT)
        self._opening_seconds = max((run.opening_seconds for run in with_context), default=0.0)

    @property
    def test_record(self) -> TestRecord:
        return self.judge.health.record

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        queue = deque(costly_first(self._export, mutants))

        all_taken = threading.Event()
        warm_count, is_short = self._pool.idle_count, len(queue) <= FEW_PER_JOB * self._pool.jobs

        def work(thread: int) -> None:
            if is_short and thread >= max(warm_count, 1):
                # The warm workers may be done before another could have started its application context.
                all_taken.wait(self._opening_seconds)
            while True:
                try:
                    mutant = queue.popleft()
                except IndexError:
                    all_taken.set()
                    self.judge.recheck_killers()
                    return
                record(mutant, self.verdict(mutant, mutants.get(mutant)))

        while queue:
            in_threads(self._pool.jobs, self._pool.workspace.children, work)
            queue.extend(self.judge.health.take_revoked())

    def verdict(self, mutant: int, earlier: Verdict | None) -> Verdict:
        started = time.monotonic()
        verdict = self.judge.verdict(mutant, earlier)
        return replace(verdict, seconds=round(time.monotonic() - started, 4))


def costly_first(export: Export, mutants: Iterable[int]) -> list[int]:
    """So that no worker idles at the end. Neighbours share killers, so within a factor of four they stay together."""
    worst_case = export.mutants["test_seconds"] + 0.001 * export.mutants["infecting_tests"]
    cost_classes = np.log2(worst_case.clip(lower=0.05)).floordiv(2).tolist()

    def place(mutant: int) -> tuple[int, float, int]:
        return export.coverage.tests[int(export.coverage.of(mutant).tests[0])].suite, -cost_classes[mutant], mutant

    return sorted(mutants, key=place)


def facts_of(export: Export, is_parallel: bool) -> Facts:
    mutants, build = export.mutants, export.woven.build
    methods = mutants["class"] + "." + mutants["method"] + mutants["descriptor"]
    return Facts(
        export.coverage,
        list(map(MutantLocation, mutants["class"].tolist(), methods.tolist())),
        [PitLimit.of(build.modules[suite.module]) for suite in build.suites],
        export.woven.unwoven,
        is_parallel,
        self_contained_parts(export.woven.code),
        {number for number, suite in enumerate(build.suites) if can_renew_contexts(suite)},
    )
