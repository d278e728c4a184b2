"""The default executor: long-lived JVMs in which a switch turns each mutant on."""

from collections import deque
from collections.abc import Iterable, Mapping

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

    @property
    def flaky_tests(self) -> list[str]:
        return sorted(self._export.coverage.tests[test].full_name for test in self._judge.standings.flaky)

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        queue = deque(costly_first(self._export, mutants))

        def work(_lane: int) -> None:
            while True:
                try:
                    mutant = queue.popleft()
                except IndexError:
                    self._judge.vetting.recheck_killers()
                    return
                record(mutant, self._judge.verdict(mutant, mutants.get(mutant)))

        while queue:
            self._pool.in_lanes(work)
            queue.extend(self._judge.standings.take_revoked())


def costly_first(export: Export, mutants: Iterable[int]) -> list[int]:
    """So that no worker idles at the end. Neighbours share killers, so within a factor of four they stay together."""
    worst_case = export.mutants["test_seconds"] + 0.001 * export.mutants["infecting_tests"]
    cost_classes = np.log2(worst_case.clip(lower=0.05)).floordiv(2).tolist()

    def place(mutant: int) -> tuple[int, float, int]:
        return export.coverage.tests[int(export.coverage.of(mutant)[0, TEST])].suite, -cost_classes[mutant], mutant

    return sorted(mutants, key=place)
