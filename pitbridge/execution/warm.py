"""The default executor: long-lived JVMs in which a switch turns each mutant on."""

from collections import deque
from collections.abc import Mapping

import numpy as np

from pitbridge.execution.executor import Record
from pitbridge.execution.judge import Judge
from pitbridge.execution.pool import Pool
from pitbridge.export.coverage import TEST
from pitbridge.export.stored import Export
from pitbridge.verdict import Verdict


class WarmExecutor:
    def __init__(self, export: Export, pool: Pool) -> None:
        self._export = export
        self._pool = pool
        self._judge = Judge(export, pool)
        # Costly mutants go first, so that no worker idles at the end. Within a factor of four, neighbours stay
        # together, since they tend to share killers.
        worst_case = export.mutants["test_seconds"] + 0.001 * export.mutants["infecting_tests"]
        self._cost_classes = np.log2(worst_case.clip(lower=0.05)).floordiv(2).tolist()

    @property
    def flaky_tests(self) -> list[str]:
        return sorted(self._export.coverage.tests[test].full_name for test in self._judge.standings.flaky)

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        queue = deque(sorted(mutants, key=self._place_in_queue))

        def work(_lane: int) -> None:
            while True:
                try:
                    mutant = queue.popleft()
                except IndexError:
                    return
                record(mutant, self._judge.verdict(mutant, mutants.get(mutant)))

        while queue:
            self._pool.in_lanes(work)
            queue.extend(self._judge.standings.take_revoked())

    def _place_in_queue(self, mutant: int) -> tuple[int, float, int]:
        coverage = self._export.coverage
        suite = coverage.tests[int(coverage.of(mutant)[0, TEST])].suite
        return suite, -self._cost_classes[mutant], mutant
