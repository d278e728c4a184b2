"""How long a trial may take, and how many turns it may make, before it counts as endless."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.wire import ORIGINAL, Limits, Result
from pitbridge.export.coverage import Coverage

# An endless loop is ended early only after this many times the original's turns, and this many more, and this long.
LOOP_FACTOR, LOOP_TURNS, LOOP_SECONDS = 25, 2_000_000, 0.15
# A loop whose turns are slow gets PIT's time limit, and still has to make far more of them.
SLOW_LOOP_FACTOR, SLOW_LOOP_TURNS = 10, 1_000
PIT_FACTOR, PIT_CONSTANT_SECONDS = 1.25, 4
# A warm worker whose threads all wait is given up soon, since the mutant then runs alone.
WARM_PATIENCE_SECONDS = 0.5
# Added to a mutant's last limit, so that only a real hang reaches it.
HANG_SECONDS = 30
COLD_FACTOR = 2


class Cost(NamedTuple):
    seconds: float
    turns: int

    def is_far_above(self, other: "Cost") -> bool:
        return self.seconds > 2 * other.seconds + PIT_CONSTANT_SECONDS or self.turns > 2 * other.turns + SLOW_LOOP_TURNS


class Allowances:
    """During coverage a test may have used a cache that an earlier one filled. Without that, it costs more."""

    def __init__(self, coverage: Coverage, pit_options: Sequence[Mapping[str, Any]], standings: Standings) -> None:
        """`pit_options` has an entry for each suite."""
        self._coverage, self._pit_options, self._standings = coverage, pit_options, standings
        # In a fresh JVM, any test may have to do what only the first one did during coverage.
        self._cold_seconds = COLD_FACTOR * max((run.opening_seconds for run in coverage.runs), default=0)
        self._cold_turns = COLD_FACTOR * max((run.opening_turns for run in coverage.runs), default=0)
        self._longest_of_run = [max((test.seconds for test in run.tests), default=0) for run in coverage.runs]
        self._dearest: dict[int, Cost] = {}

    def learn(self, test: int, on_original: Result) -> bool:
        """Whether the test cost far more this time than during coverage."""
        cost = Cost((on_original.nanos + on_original.set_up_nanos) / 1e9, on_original.turns + on_original.set_up_turns)
        known = self._cost(test, dearest=True)
        if cost.is_far_above(known):
            self._dearest[test] = Cost(max(cost.seconds, known.seconds), max(cost.turns, known.turns))
        return cost.is_far_above(self._cost(test, dearest=False))

    def lessons(self, tests: Sequence[int]) -> list[Cost | None]:
        """These change whenever the tests' last limits do."""
        return [self._dearest.get(each) for test in tests for each in self._running_with(test)]

    def limits(self, tests: Sequence[int], mutant: int, last: bool) -> Limits:
        """With `last`, nothing will check a timeout again."""
        costs = [self._cost(each, dearest=last) for test in tests for each in self._running_with(test)]
        seconds, turns = sum(cost.seconds for cost in costs), sum(cost.turns for cost in costs)
        options = self._pit_options[self._coverage.tests[tests[0]].suite]
        allowed = seconds * max(options["timeoutFactor"], PIT_FACTOR)
        pit_limit = allowed + max(options["timeoutConstant"] / 1000, PIT_CONSTANT_SECONDS)
        # Ending a warm worker while it fills such a cache would leave the next one to fill it again.
        filling = PIT_FACTOR * max(self._longest_of_run[self._coverage.run_of_test[test]] for test in tests)
        if mutant == ORIGINAL:
            return Limits(2 * pit_limit, pit_limit + HANG_SECONDS + self._cold_seconds + filling)
        cold_turns = self._cold_turns if last else 0
        loops = (
            (LOOP_FACTOR * turns + LOOP_TURNS + cold_turns, LOOP_SECONDS),
            (SLOW_LOOP_FACTOR * turns + SLOW_LOOP_TURNS + cold_turns, pit_limit),
        )
        if last:
            return Limits(pit_limit, max(allowed + HANG_SECONDS, pit_limit + 1) + self._cold_seconds, loops)
        return Limits(allowed + WARM_PATIENCE_SECONDS, 2 * pit_limit + filling, loops)

    def _running_with(self, test: int) -> list[int]:
        if self._standings.of(test) != Standing.WITH_CLASS:
            return [test]
        runs = self._coverage.run_of_test
        classmates: list[int] = (runs == runs[test]).nonzero()[0].tolist()
        return classmates

    def _cost(self, number: int, dearest: bool) -> Cost:
        if dearest and number in self._dearest:
            return self._dearest[number]
        test, run = self._coverage.tests[number], self._coverage.run_of(number)
        return Cost(test.seconds + run.set_up_seconds, test.turns + run.set_up_turns)
