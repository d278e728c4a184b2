"""Which tests are worth a JVM with the optimising compiler. It slows short tests, and speeds up long computations."""

from collections.abc import Sequence

from pitbridge.judging.outcome import Outcome
from pitbridge.model.coverage import Coverage

# A test that takes long but makes few turns is waiting, and no compiler helps with that.
LONG_SECONDS, LONG_TURNS = 0.2, 50_000
# Starting such JVMs and letting them compile costs about this much, so it waits until long tests have cost as much.
SECONDS_BEFORE_OPTIMISING = 2.0


class CompilerTier:
    def __init__(self, coverage: Coverage) -> None:
        self._tests = coverage.tests
        self._singles = {
            number
            for number, test in enumerate(coverage.tests)
            if not test.is_group and test.seconds > LONG_SECONDS and test.turns > LONG_TURNS
        }
        # With the groups that hold them.
        self.long = self._singles.union(*map(coverage.groups_around, self._singles))
        self._optimised = {test for test in self.long if coverage.run_of(test).was_optimised}
        self._spent = 0.0

    def split(self, tests: Sequence[int]) -> tuple[list[int], list[int]]:
        """Those for an ordinary worker, and those for an optimising one."""
        long = self.long.intersection(tests)
        seconds = self._spent + max((self._tests[test].seconds for test in long), default=0)
        if seconds < SECONDS_BEFORE_OPTIMISING and not self.needs_optimising(tests):
            return list(tests), []
        return [test for test in tests if test not in long], [test for test in tests if test in long]

    def is_worth_optimising(self, tests: Sequence[int]) -> bool:
        return bool(self.split(tests)[1])

    def needs_optimising(self, tests: Sequence[int]) -> bool:
        """Whether it pays even where the compiled code serves only one run, and their time limits count on it."""
        return not self._optimised.isdisjoint(tests)

    def learn_from(self, outcome: Outcome) -> None:
        self._spent += sum(outcome.passed[test].seconds for test in self._singles & outcome.passed.keys())
