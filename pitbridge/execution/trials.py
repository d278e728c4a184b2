"""Runs a batch of tests on a worker within fitting limits, and reads what came of it."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from fasteners import ReaderWriterLock

from pitbridge.execution.allowances import Allowances
from pitbridge.execution.claims import Claims
from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.wire import ORIGINAL, WHOLE_CLASS, Ending, Reply, Result, Trial
from pitbridge.execution.worker import Worker
from pitbridge.export.coverage import INFECTIONS, bits
from pitbridge.export.stored import Export


@dataclass
class Outcome:
    ending: Ending
    # The test that the first failure is put down to, and that failure.
    blamed: int | None = None
    failure: Result | None = None
    passed: dict[int, Result] = field(default_factory=dict)
    infected: bool = False
    entered: int = 0
    leaked_threads: int = 0
    # On the original, a test cost far more than during coverage.
    was_dearer: bool = False

    @property
    def is_green(self) -> bool:
        return self.ending == Ending.FINISHED and self.blamed is None


class Trials:
    def __init__(self, export: Export, standings: Standings) -> None:
        self._export = export
        self._coverage = export.coverage
        self._standings = standings
        self._classes = export.mutants["class"].tolist()
        self._known = {(test.suite, test.name, test.test_class): n for n, test in enumerate(self._coverage.tests)}
        self._floor, self._claims = ReaderWriterLock(), Claims()
        build = export.woven.build
        pit_options = [build.modules[suite.module].pit for suite in build.suites]
        self.allowances = Allowances(self._coverage, pit_options, standings)

    def run(
        self, worker: Worker, tests: Sequence[int], mutant: int = ORIGINAL, *, watch: bool = False, last: bool = False
    ) -> Outcome:
        """With `watch`, every mutant's instruction is observed. With `last`, nothing will check a timeout again."""
        names = list(dict.fromkeys(map(self._wire_name, tests)))
        own_class = self._export.woven.unwoven.get(mutant)
        swap = (self._classes[mutant], str(own_class)) if own_class else ("", "")
        trial = Trial(names, self.allowances.limits(tests, mutant, last), mutant, watch, swap)
        runs = set(self._coverage.run_of_test[list(tests)].tolist())
        with (
            self._claims.holding({claim for run in runs for claim in self._coverage.runs[run].claims}),
            self._floor.read_lock() if self._standings.touchy.isdisjoint(tests) else self._floor.write_lock(),
        ):
            reply = worker.run(trial)
        outcome = self._read(reply, tests, mutant)
        # A swapped class has no probes, so its mutant is taken to have run.
        outcome.infected |= own_class is not None
        if mutant == ORIGINAL:
            for test, result in outcome.passed.items():
                outcome.was_dearer |= self.allowances.learn(test, result)
        return outcome

    def _wire_name(self, number: int) -> tuple[str, str]:
        test = self._coverage.tests[number]
        return test.test_class, WHOLE_CLASS if self._standings.of(number) == Standing.WITH_CLASS else test.name

    def _read(self, reply: Reply, tests: Sequence[int], mutant: int) -> Outcome:
        outcome = Outcome(reply.ending, leaked_threads=reply.leaked_threads)
        suite = self._coverage.tests[tests[0]].suite
        for result in reply.results:
            number = self._known.get((suite, result.name, result.test_class))
            outcome.entered |= bits(result.entered)
            outcome.infected |= mutant != ORIGINAL and bool(result.seen) and sighting_in(result)[INFECTIONS] > 0
            if not result.failure:
                if number is not None:
                    outcome.passed[number] = result
            elif outcome.blamed is None and self._counts(result, number, tests):
                outcome.blamed, outcome.failure = self._blame(result, number, tests, outcome), result
        if outcome.blamed is None and reply.ending != Ending.FINISHED:
            outcome.blamed = next((test for test in tests if test not in outcome.passed), tests[0])
        return outcome

    def _counts(self, result: Result, number: int | None, tests: Sequence[int]) -> bool:
        """A whole class also runs tests that were dropped or are flaky."""
        if number is None:
            return bool(result.is_set_up)
        return number in tests or self._standings.can_kill(number)

    def _blame(self, result: Result, number: int | None, tests: Sequence[int], outcome: Outcome) -> int:
        if number is not None and number in tests:
            return number
        kin = [
            test
            for test in tests
            if self._wire_name(test) == (result.test_class, WHOLE_CLASS)
            or self._coverage.tests[test].name.startswith(result.name)
        ]
        return next((test for test in kin if test not in outcome.passed), (kin or tests)[0])


def sighting_in(result: Result) -> list[int]:
    """With one mutant switched on, a result holds at most that mutant's row of five 32-bit numbers."""
    return list(struct.unpack(">5i", result.seen)) if result.seen else []
