"""The default executor: warm workers screen each mutant for a kill, and those left alive are confirmed in pools."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from pitbridge.executors.batch import Batch, Unfinished
from pitbridge.executors.executor import Record
from pitbridge.executors.forecast import Forecast
from pitbridge.judging.facts import Facts, MutantLocation
from pitbridge.judging.judge import Judge
from pitbridge.judging.time_limits import PitLimit
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.arrays import Floats
from pitbridge.model.mutants import full_method_names
from pitbridge.model.verdict import REVOKED, TestRecord, Verdict
from pitbridge.store.export import Export

# A warm worker starts an application context in about this share of the time that a new JVM needs.
SHARE_OF_A_COLD_CONTEXT = 0.3


class WarmExecutor:
    def __init__(self, export: Export, jvms: TestJvms, known: TestRecord) -> None:
        self._export, self._jvms = export, jvms
        coverage = export.coverage
        jvms.files.expect(coverage.runs)
        jvms.choose_compiler(optimises=coverage.computes_for_long(coverage.whole_class.values()))
        self.judge = Judge(facts_of(export, jvms.jobs), jvms)
        self.judge.health.learn(known)
        self.unfinished = Unfinished()
        self._forecast = Forecast(
            _test_seconds(export), _context_seconds(export), self.judge.seconds_to_confirm, jvms.jobs
        )

    @property
    def test_record(self) -> TestRecord:
        return self.judge.health.record

    def run(self, mutants: Mapping[int, Verdict | None], record: Record, gives_up: Callable[[], bool] = bool) -> None:
        """Once it `gives_up`, the mutants that are under way get no verdict. Revoked kills are always checked again."""
        self._run_batch(mutants, record, gives_up)
        while revoked := self.judge.health.take_revoked():
            for mutant in revoked:
                record(mutant, REVOKED)
            self._jvms.workspace.progress.begin("A test has varied, so checking kills again", len(revoked))
            self._run_batch(dict.fromkeys(revoked), record)

    def screen(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """Records the kills, and leaves the others unconfirmed."""
        self._run_batch(mutants, record, confirms=False)

    def glance(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """The same, but it waits out no time limit: a mutant in doubt is left to a later `run`."""
        self._run_batch(mutants, record, tries_alone=False, confirms=False)

    def confirm(self, mutants: Iterable[int], record: Record) -> None:
        """For mutants that have been screened elsewhere."""
        screened: dict[int, Verdict | None] = dict.fromkeys(mutants)
        self.unfinished.unconfirmed.update(screened)
        self._run_batch(screened, record)

    def _run_batch(
        self, mutants: Mapping[int, Verdict | None], record: Record, gives_up: Callable[[], bool] = bool, **stages: bool
    ) -> None:
        batch = Batch(self._export, self.judge, self._jvms, self.unfinished, self._forecast, record, **stages)
        batch.run({mutant: mutants[mutant] for mutant in costly_first(self._export, mutants)}, gives_up)


def costly_first(export: Export, mutants: Iterable[int]) -> list[int]:
    """Orders each suite's mutants with the slowest tests first, so that no worker is left idle at the end.

    Costs are rounded to powers of four. That keeps neighbouring mutants together, which often share a killing test.
    """
    cost_classes = (np.log2(_test_seconds(export)) // 2).tolist()

    def place(mutant: int) -> tuple[int, bool, float, int]:
        coverage = export.coverage
        suite = coverage.tests[int(coverage.of(mutant).tests[0])].suite
        # Mutants that take effect while an application context starts go last. Each makes its worker close the context,
        # which the other mutants would then have to start again.
        return suite, coverage.shapes_contexts(mutant), -cost_classes[mutant], mutant

    return sorted(mutants, key=place)


def _test_seconds(export: Export) -> Floats:
    """What each mutant's tests take, with their framework's share. Below a twentieth of a second, all are alike."""
    seconds = export.mutants["test_seconds"] + 0.001 * export.mutants["infecting_tests"]
    return seconds.clip(lower=0.05).to_numpy(dtype=float)


def _context_seconds(export: Export) -> Floats:
    """What the screen spends on new application contexts for each mutant."""
    coverage = export.coverage
    seconds = SHARE_OF_A_COLD_CONTEXT * coverage.context_seconds
    return np.array([seconds * coverage.shapes_contexts(mutant) for mutant in range(len(export.mutants))])


def facts_of(export: Export, jobs: int) -> Facts:
    mutants, build = export.mutants, export.woven.build
    return Facts(
        export.coverage,
        list(map(MutantLocation, mutants["class"].tolist(), full_method_names(mutants), mutants["indexes"].tolist())),
        [PitLimit.of(build.modules[suite.module]) for suite in build.suites],
        export.woven.unwoven,
        jobs,
    )
