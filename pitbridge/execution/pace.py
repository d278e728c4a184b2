"""Which tests are worth a JVM with the optimising compiler. It slows short tests, and speeds up long computations."""

from collections.abc import Sequence

from pitbridge.execution.trials import Outcome
from pitbridge.export.coverage import Coverage

# A test that takes long but makes few turns is waiting, and no compiler helps with that.
LONG_SECONDS, LONG_TURNS = 0.2, 50_000
# About what it costs to start such JVMs and let them compile. So they are started once long tests have cost as much.
SECONDS_BEFORE_OPTIMISING = 2.0


class Pace:
    def __init__(self, coverage: Coverage) -> None:
        tests = enumerate(coverage.tests)
        self.long = {number for number, test in tests if test.seconds > LONG_SECONDS and test.turns > LONG_TURNS}
        self._spent = 0.0
        self._tests = coverage.tests

    def split(self, tests: Sequence[int]) -> tuple[list[int], list[int]]:
        """Those for an ordinary worker, and those for an optimising one."""
        long = self.long.intersection(tests)
        if self._spent + max((self._tests[test].seconds for test in long), default=0) < SECONDS_BEFORE_OPTIMISING:
            return list(tests), []
        return [test for test in tests if test not in long], [test for test in tests if test in long]

    def learn_from(self, outcome: Outcome) -> None:
        self._spent += sum(outcome.passed[test].nanos for test in self.long & outcome.passed.keys()) / 1e9
