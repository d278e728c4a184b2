"""How long a trial may take, and how many turns it may make."""

from collections.abc import Sequence
from typing import NamedTuple

from pitbridge.judging.ways import Way
from pitbridge.model.build import Module
from pitbridge.model.coverage import Coverage
from pitbridge.model.trial import Limits, TurnLimit

PIT_FACTOR, PIT_CONSTANT_SECONDS = 1.25, 4.0
# One run of one loop is looked at once it has made this many turns, and the tests have had this much extra time.
# The second is for loops whose turns are slow.
LONG_LOOPS = (TurnLimit(2_000_000, 0.1), TurnLimit(20_000, 0.45))
# A run with this many times the original's turns, and this many more, is at work and not just held up.
BUSY_FACTOR, BUSY_TURNS = 10, 1_000
# A warm worker gives up soon on a mutant that waits or is slow, since a new JVM then decides.
WARM_WAITING_SECONDS, WARM_SLOW_SECONDS = 0.5, 1.0
IMPATIENT_SECONDS = 0.1
# Added where a mutant does little work and yet does not end, so that only a real hang reaches the limit.
HANG_SECONDS = 30
COLD_FACTOR = 2
# More is a long test that happens to be its class's first. A mutant that is wrongly taken for slow is only timed.
MOST_COLD_TURNS = 200_000
# A mutant that is timed gets this many times PIT's limit, since other workers are running too.
BUSY_MACHINE_FACTOR = 1.5


class PitLimit(NamedTuple):
    """The project's own settings count where they give more time than PIT's defaults."""

    factor: float = PIT_FACTOR
    constant_seconds: float = PIT_CONSTANT_SECONDS

    @classmethod
    def of(cls, module: Module) -> "PitLimit":
        return cls(module.pit["timeoutFactor"], module.pit["timeoutConstant"] / 1000)

    def after(self, seconds: float) -> float:
        """For tests that take this long on the original."""
        return seconds * max(self.factor, PIT_FACTOR) + max(self.constant_seconds, PIT_CONSTANT_SECONDS)


class Cost(NamedTuple):
    seconds: float = 0.0
    turns: int = 0

    def is_far_above(self, other: "Cost") -> bool:
        return self.seconds > 2 * other.seconds + 1 or self.turns > 2 * other.turns + BUSY_TURNS


class TimeLimits:
    def __init__(self, coverage: Coverage, pit_limits: Sequence[PitLimit]) -> None:
        """`pit_limits` has an entry for each suite."""
        self._coverage, self._pit_limits = coverage, pit_limits
        # In a new JVM, any test may have to do what only the first one did during coverage.
        self._cold_seconds = COLD_FACTOR * max((run.opening_seconds for run in coverage.runs), default=0)
        self._cold_turns = min(
            COLD_FACTOR * max((run.opening_turns for run in coverage.runs), default=0), MOST_COLD_TURNS
        )
        self._longest_of_run = [
            max((test.seconds for test in run.tests if not test.is_group), default=0) for run in coverage.runs
        ]

    def cost(self, tests: Sequence[int]) -> Cost:
        coverage = self._coverage
        runs = [coverage.runs[run] for run in set(coverage.run_of_test[list(tests)].tolist())]
        return Cost(
            sum(coverage.tests[test].seconds for test in tests) + sum(run.set_up_seconds for run in runs),
            sum(coverage.tests[test].turns for test in tests) + sum(run.set_up_turns for run in runs) * len(tests),
        )

    def on_original(self, tests: Sequence[int]) -> Limits:
        pit_limit = self._pit_limit(tests, self.cost(tests).seconds)
        return Limits(
            2 * pit_limit, 2 * pit_limit + HANG_SECONDS + self._cold_seconds + self._cache_filling_seconds(tests)
        )

    def on_mutant(self, tests: Sequence[int], way: Way, measured: Cost, is_impatient: bool = False) -> Limits:
        """`measured` is what the tests cost on the original in a new JVM, where that is known."""
        expected = self.cost(tests)
        seconds, turns = max(expected.seconds, measured.seconds), max(expected.turns, measured.turns)
        allowed, pit_limit = PIT_FACTOR * seconds, self._pit_limit(tests, seconds)
        if way == Way.TIMED_JVM:
            return Limits(pit_limit, BUSY_MACHINE_FACTOR * pit_limit)
        cold_turns = 0 if way in (Way.WARM, Way.RESTORED) else self._cold_turns
        # A loop over an iterator compares the same values in each turn, so only its length tells it from a stuck one.
        longest = max(self._coverage.tests[test].turns for test in tests) + cold_turns
        one_loop = tuple(TurnLimit(max(each.turns, longest), allowed + each.seconds) for each in LONG_LOOPS)
        busy = BUSY_FACTOR * (turns + cold_turns) + BUSY_TURNS
        if way == Way.NEW_JVM:
            hard = pit_limit + HANG_SECONDS + self._cold_seconds
            return Limits(pit_limit, hard, one_loop, (TurnLimit(busy, pit_limit),))
        slow = TurnLimit(busy, allowed + (IMPATIENT_SECONDS if is_impatient else WARM_SLOW_SECONDS))
        return Limits(
            allowed + WARM_WAITING_SECONDS, 2 * pit_limit + self._cache_filling_seconds(tests), one_loop, (slow,)
        )

    def _pit_limit(self, tests: Sequence[int], seconds: float) -> float:
        return self._pit_limits[self._coverage.tests[tests[0]].suite].after(seconds)

    def _cache_filling_seconds(self, tests: Sequence[int]) -> float:
        """During coverage a test may have used a cache that an earlier test filled, and now have to fill it itself."""
        return PIT_FACTOR * max(self._longest_of_run[int(self._coverage.run_of_test[test])] for test in tests)
