"""Runs a mutant alone: in a fresh JVM, switched on from the start, one test after another."""

from pitbridge.execution.case import Case
from pitbridge.execution.pool import Pool
from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.trials import Outcome, Trials
from pitbridge.execution.vetting import Vetting
from pitbridge.execution.wire import ORIGINAL, Ending

_CUT_SHORT = (Ending.LOOPED, Ending.HUNG, Ending.OVERDUE)


class Alone:
    def __init__(self, pool: Pool, trials: Trials, standings: Standings, vetting: Vetting) -> None:
        self._pool = pool
        self._trials = trials
        self._standings = standings
        self._vetting = vetting

    def detection(self, case: Case, tests: list[int]) -> Outcome | None:
        """The failure for which the mutant is to blame, or None if there is none."""
        while tests := [test for test in tests if self._standings.can_kill(test)]:
            standings = {test: self._standings.of(test) for test in tests}
            lessons = self._trials.allowances.lessons(tests)
            outcome = self._first_failure(case, tests, case.mutant)
            if outcome is None or outcome.blamed is None or outcome.ending == Ending.NOT_VIABLE:
                return outcome
            place = tests.index(outcome.blamed)
            case.crashes += outcome.ending == Ending.CRASHED
            if outcome.ending == Ending.CRASHED and case.crashes < 2:
                continue
            is_cleared = place > 0 and self._vetting.holds_after(tests[:place], outcome.blamed)
            standing = Standing.SOUND if is_cleared else self._vetting.examine(outcome.blamed)
            needs_its_class = standing == Standing.WITH_CLASS and standings[outcome.blamed] != standing
            if needs_its_class or not self._standings.can_kill(outcome.blamed):
                continue
            if place and not is_cleared and self._first_failure(case, tests[: place + 1], ORIGINAL):
                # The tests before it spoil it on the original too.
                tests = tests[place:]
            elif outcome.ending in _CUT_SHORT and lessons != self._trials.allowances.lessons(tests):
                # In a fresh JVM the original too needs more than the limit allowed for.
                continue
            elif outcome.ending == Ending.FINISHED and not outcome.infected:
                self._standings.examined[outcome.blamed] = Standing.FLAKY
            else:
                return outcome
        return None

    def _first_failure(self, case: Case, tests: list[int], mutant: int) -> Outcome | None:
        infected, entered = False, 0
        with self._pool.fresh(case.coverage.tests[tests[0]].suite) as worker:
            for test in tests:
                outcome = self._trials.run(worker, [test], mutant, last=True)
                infected, entered = infected or outcome.infected, entered | outcome.entered
                if mutant != ORIGINAL:
                    case.absorb([test], outcome)
                if not outcome.is_green:
                    outcome.infected, outcome.entered = infected, entered
                    return outcome
        return None
