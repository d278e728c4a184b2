"""Tries one mutant on a warm worker, and raises `Doubt` wherever that worker's word is not good enough."""

from collections import Counter
from dataclasses import dataclass, field

from pitbridge.execution.case import Case, Doubt
from pitbridge.execution.order import TestOrder
from pitbridge.execution.pace import Pace
from pitbridge.execution.pool import Pool
from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.trials import Outcome, Trials
from pitbridge.execution.vetting import Vetting
from pitbridge.execution.warming import cold_tests
from pitbridge.execution.wire import Ending
from pitbridge.execution.worker import Worker
from pitbridge.export.coverage import Coverage

# A test class that has left threads behind this often is taken to do so without any mutant's help.
LEAKS_BEFORE_HABIT = 2
MOST_LEAKED_THREADS = 200


@dataclass
class Hearings:
    coverage: Coverage
    trials: Trials
    standings: Standings
    vetting: Vetting
    order: TestOrder
    pool: Pool
    pace: Pace
    _leaks: Counter[str] = field(default_factory=Counter)

    def detection(self, worker: Worker, case: Case, tests: list[int]) -> Outcome | None:
        """The first confirmed failure among `tests`, or None if all pass."""
        short, long = self.pace.split(tests)
        outcome = self._detection_on(worker, case, short)
        if outcome or not long:
            return outcome
        with self.pool.warm(self.coverage.tests[long[0]].suite, optimising=True) as optimising:
            return self._detection_on(optimising, case, long)

    def _detection_on(self, worker: Worker, case: Case, tests: list[int]) -> Outcome | None:
        usable = [test for test in tests if self.standings.of(test) in (Standing.SOUND, Standing.WITH_CLASS)]
        queue = self.order.ranked(case.mutant, usable)
        for batch in self.order.batches(queue):
            self.warm_up(worker, batch)
            control = self._control_first(worker, case, batch)
            outcome = self._on_mutant(worker, case, batch)
            if outcome.blamed is None:
                continue
            if control and outcome.infected and not _hints_at_sharing(outcome):
                outcome.entered |= control.entered
                return outcome
            if confirmed := self._confirm(worker, case, outcome.blamed, outcome):
                return confirmed
            case.wavered = True
            queue[:0] = [test for test in batch if test != outcome.blamed and test not in outcome.passed]
        return None

    def warm_up(self, worker: Worker, batch: list[int]) -> None:
        """Code that first ran on a mutant could leave its mark in a static field for all that follow."""
        cold = cold_tests(self.coverage, worker, batch, self.pace.long, self.standings)
        if cold:
            self.trials.run(worker, cold)
            require_alive(worker)

    def _control_first(self, worker: Worker, case: Case, batch: list[int]) -> Outcome | None:
        """A pass on the original just before makes one failure enough, for a test that has been a sound killer."""
        if (
            len(batch) > 1
            or batch[0] in self.standings.touchy
            or not self.order.is_likely_killer(case.mutant, batch[0])
        ):
            return None
        control = self._on_original(worker, batch[0])
        require_alive(worker)
        if not control.is_green:
            self.standings.touchy.add(batch[0])
        return control if control.is_green else None

    def _on_original(self, worker: Worker, test: int) -> Outcome:
        outcome = self.trials.run(worker, [test])
        self.order.learn_from(outcome, on_mutant=False)
        self.pace.learn_from(outcome)
        return outcome

    def _on_mutant(self, worker: Worker, case: Case, tests: list[int]) -> Outcome:
        outcome = self.trials.run(worker, tests, case.mutant)
        case.absorb(tests, outcome)
        self.order.learn_from(outcome, on_mutant=True)
        self.pace.learn_from(outcome)
        case.crashes += outcome.ending == Ending.CRASHED
        if outcome.ending == Ending.NOT_VIABLE or (outcome.failure and "OutOfMemoryError" in outcome.failure.failure):
            worker.end()
        require_alive(worker)
        if outcome.leaked_threads > 0:
            self._note_leak(worker, tests, outcome.leaked_threads)
        return outcome

    def _note_leak(self, worker: Worker, tests: list[int], threads: int) -> None:
        worker.leaked_threads += threads
        runs = [self.coverage.run_of(test) for test in tests]
        is_habit = any(run.leaks_threads or self._leaks[run.test_class] >= LEAKS_BEFORE_HABIT for run in runs)
        self._leaks.update({run.test_class for run in runs})
        worker.is_spent |= not is_habit or worker.leaked_threads > MOST_LEAKED_THREADS

    def _confirm(self, worker: Worker, case: Case, test: int, first: Outcome) -> Outcome | None:
        """A kill stands if its killer then passes on the original, and fails again on the mutant by itself."""
        control = self._on_original(worker, test)
        needs_vetting = not control.is_green or test in self.standings.touchy or _hints_at_sharing(first)
        # A test's teardown may clear what the mutant left, so the original gets a second try.
        left_a_mess = not control.is_green
        if left_a_mess and worker.is_alive:
            self.standings.touchy.add(test)
            control = self.trials.run(worker, [test])
        if not control.is_green or (needs_vetting and not self.vetting.holds_steady(worker, test)):
            worker.end()
            raise Doubt("a test failed on the original afterwards")
        has_other_cause = left_a_mess or control.was_dearer or first.passed
        is_plain_loop = first.ending == Ending.LOOPED and first.infected and not has_other_cause
        second = first if is_plain_loop else self._on_mutant(worker, case, [test])
        if second.is_green or not second.infected:
            if not self.vetting.holds_steady(worker, test):
                worker.end()
                raise Doubt("a test failed on the original afterwards")
            return None
        if left_a_mess:
            self.trials.run(worker, [test])
        second.entered |= control.entered
        return second


def require_alive(worker: Worker) -> None:
    if not worker.is_alive:
        raise Doubt("its warm worker crashed, hung or ran out of memory")


def _hints_at_sharing(outcome: Outcome) -> bool:
    signs = ("BindException", "already in use", "FileAlreadyExists", "OverlappingFileLock")
    return outcome.failure is not None and any(sign in outcome.failure.failure for sign in signs)
