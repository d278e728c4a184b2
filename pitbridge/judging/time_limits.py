"""How long a run may take, and how many turns it may make."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pitbridge.model.build import Module
from pitbridge.model.coverage import Coverage
from pitbridge.model.trial import LONG_TEST_SECONDS, Limits, Loader, TimeLimit, TurnLimit

PIT_FACTOR, PIT_CONSTANT_SECONDS = 1.25, 4.0
# One run of one loop is looked at once it has made this many turns, and the tests have had this much extra time.
# The second is for loops whose turns are slow.
LONG_LOOPS = (TurnLimit(2_000_000, 0.1), TurnLimit(20_000, 0.45))
# A run with this many times the original's turns, and this many more, is at work and not just held up.
BUSY_FACTOR, BUSY_TURNS = 10, 1_000
# A warm worker gives up soon on a mutant that waits, sleeps or works on, since a clean JVM then decides.
WARM_WAITING_SECONDS, WARM_PATIENCE_SECONDS, WARM_SLOW_SECONDS = 0.1, 0.7, 0.6
IMPATIENT_SECONDS = 0.1
MANY_TURNS = 200_000
# Added on the clock, so that only a real hang reaches the limit.
HANG_SECONDS = 30
# A mutant that computes gets this many times PIT's limit, so that one near that limit does not vary.
BUSY_MARGIN = 1.5
# What one step takes where a mutant makes a test's work grow with the square of its turns, as a bad hash code does.
SECONDS_OF_A_STEP = 1e-9
COLD_FACTOR = 2
# The most turns that are allowed for one-time start-up work. A higher count comes from a long test that happens to be
# first in its class. Too low a cap does no harm: a mutant that seems slow is then judged in a clean JVM.
MOST_COLD_TURNS = 200_000
IMPATIENT_FACTOR, IMPATIENT_CLASS_SECONDS = 2, 0.5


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


class TimeLimits:
    def __init__(self, coverage: Coverage, pit_limits: Sequence[PitLimit]) -> None:
        """`pit_limits` has an entry for each suite."""
        self._coverage, self._pit_limits = coverage, pit_limits
        # In a new JVM or class loader, any test may have to do what only the first one did during coverage.
        self._cold_seconds = COLD_FACTOR * max((run.opening_seconds for run in coverage.runs), default=0)
        self._cold_turns = min(
            COLD_FACTOR * max((run.opening_turns for run in coverage.runs), default=0), MOST_COLD_TURNS
        )
        self._longest_of_run = [
            max((test.seconds for test in run.tests if not test.is_group), default=0) for run in coverage.runs
        ]

    def warm_on_original(self, tests: Sequence[int]) -> Limits:
        pit_limit = self._pit_limit(tests[0], self._cost(tests)[0])
        patience = 2 * pit_limit + self._cold_seconds + self._longest_beside(tests)
        return Limits(pit_limit, patience, patience + HANG_SECONDS)

    def warm_on_mutant(self, tests: Sequence[int], loader: Loader, is_impatient: bool, quickest: float) -> Limits:
        """A mutant that `is_impatient` has been too slow once already, and is only tried for a quick failure.

        The `quickest` that the tests have run is enough for the limits on turns, which a busy machine cannot reach.
        """
        seconds, turns = self._cost(tests)
        cold_seconds, cold_turns = (0.0, 0) if loader == Loader.SAME else (self._cold_seconds, self._cold_turns)
        # Where the tests make many turns, those measure their work well, and their time adds nothing.
        allowed = PIT_FACTOR * seconds
        working = PIT_FACTOR * min(seconds, quickest, WARM_SLOW_SECONDS if turns > MANY_TURNS else seconds)
        # A loop over an iterator compares the same values in each turn, so only its length tells it from a stuck one.
        longest = max(self._coverage.tests[test].turns for test in tests) + cold_turns
        one_loop = tuple(TurnLimit(max(each.turns, longest), working + each.seconds) for each in LONG_LOOPS)
        slow_seconds = IMPATIENT_SECONDS if is_impatient else WARM_SLOW_SECONDS
        slow = TurnLimit(BUSY_FACTOR * (turns + cold_turns) + BUSY_TURNS, working + slow_seconds)
        patience = 2.5 * allowed + cold_seconds + (IMPATIENT_SECONDS if is_impatient else WARM_PATIENCE_SECONDS)
        hard = 2 * self._pit_limit(tests[0], seconds) + cold_seconds + self._longest_beside(tests)
        return Limits(allowed + WARM_WAITING_SECONDS, patience, hard, one_loop, (slow,))

    def clean(self, whole: int, test: int | None, measured: float | None, extra: float = 0) -> TimeLimit:
        """A limit that only a hang reaches: for a long test, or else for its `whole` class.

        `measured` is what the class took in the same run on the original. One whose tests still end has not hung.
        """
        seconds = self._coverage.tests[whole].seconds + self._cold_seconds if measured is None else measured
        busy = BUSY_MARGIN * self._pit_limit(whole, seconds) + extra + self.crawling(whole if test is None else test)
        busy += HANG_SECONDS if test is None else -LONG_TEST_SECONDS
        return TimeLimit(busy, busy + HANG_SECONDS)

    def busy_seconds(self, test: int) -> float:
        """About how long a mutant that never ends computes in this test, until `clean` stops it."""
        return self.clean(self._coverage.class_of(test), test, None).busy + LONG_TEST_SECONDS

    def crawling(self, test: int) -> float:
        """The further seconds in which a mutant may yet get through a test. One that does little work needs none."""
        tests = map(self._coverage.tests.__getitem__, self._coverage.singles([test]))
        return max(min(each.turns**2 * SECONDS_OF_A_STEP, HANG_SECONDS + 2 * each.seconds) for each in tests)

    def impatient(self, whole: int, measured: float | None) -> TimeLimit:
        """For a part of a pool that has failed. It gives no verdict, so it need not wait until a hang is certain."""
        seconds = self._coverage.tests[whole].seconds if measured is None else measured
        busy = IMPATIENT_FACTOR * seconds + IMPATIENT_CLASS_SECONDS
        return TimeLimit(busy, IMPATIENT_FACTOR * busy + PIT_CONSTANT_SECONDS / 2)

    def far_longer(self, seconds: Mapping[int, float], on_original: Mapping[int, float]) -> dict[int, float]:
        """The seconds of those classes that came near their limits."""
        return {
            each: own
            for each, own in seconds.items()
            if self._coverage.tests[each].is_group
            and own > (on_original.get(each, own) + self._pit_limit(each, on_original.get(each, own))) / 2
        }

    def clean_waiting(self, tests: Sequence[int]) -> float:
        """No wait is longer than the test or the set-up that it is part of."""
        coverage = self._coverage
        set_up = max(coverage.run_of(test).set_up_seconds for test in tests)
        own = (self._longest_beside([t]) if coverage.tests[t].is_group else coverage.tests[t].seconds for t in tests)
        return self._pit_limit(tests[0], max(set_up, *own))

    def _cost(self, tests: Sequence[int]) -> tuple[float, int]:
        """In seconds and in turns."""
        coverage = self._coverage
        runs = [coverage.runs[run] for run in set(coverage.run_of_test[list(tests)].tolist())]
        return (
            sum(coverage.tests[test].seconds for test in tests) + sum(run.set_up_seconds for run in runs),
            sum(coverage.tests[test].turns for test in tests) + sum(run.set_up_turns for run in runs) * len(tests),
        )

    def _pit_limit(self, test: int, seconds: float) -> float:
        return self._pit_limits[self._coverage.tests[test].suite].after(seconds)

    def _longest_beside(self, tests: Sequence[int]) -> float:
        """During coverage a test may have used a cache that an earlier test filled, and now have to fill it itself."""
        runs: set[int] = set(self._coverage.run_of_test[list(tests)].tolist())
        return max(self._longest_of_run[run] for run in runs)
