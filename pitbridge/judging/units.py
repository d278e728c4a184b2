"""The units that pools are made of. Each long test is one, and so is the rest of its class.

A few long tests often take most of a suite's time, and a short run leaves out those that none of its members needs.
"""

import re
from collections.abc import Iterable, Set
from functools import cache

from pitbridge.model.bitsets import bits_of
from pitbridge.model.coverage import NO_GROUP, Coverage, Sharing

LONG_SECONDS = 0.1
# These come to be only as their group runs, and cannot be left out singly.
_CASE = re.compile(r"-invocation:|\[dynamic-")


class Units:
    """A unit has the number of its long test or group, or else that of its class."""

    def __init__(self, coverage: Coverage) -> None:
        self._coverage = coverage
        self._of_test = [coverage.whole_class[run] for run in coverage.run_of_test.tolist()]
        self.seconds = {whole: coverage.tests[whole].seconds for whole in coverage.whole_class.values()}
        self._long: dict[int, list[int]] = {whole: [] for whole in self.seconds}
        for number, test in enumerate(coverage.tests):
            if test.seconds >= LONG_SECONDS and self._can_be_skipped(number):
                whole = self._of_test[number]
                self._long[whole].append(number)
                self.seconds[number], self.seconds[whole] = test.seconds, max(self.seconds[whole] - test.seconds, 0)
                for each in coverage.inside(number):
                    self._of_test[each] = number
        # One bit for each single test.
        self.tests_in = cache(lambda unit: bits_of(each for each in coverage.singles([unit]) if self.of(each) == unit))

    def of(self, test: int) -> int:
        return self._of_test[test]

    def needed_for(self, tests: Iterable[int]) -> frozenset[int]:
        """To run all of these tests and groups."""
        return frozenset(self._of_test[each] for test in tests for each in self._coverage.inside(test))

    def of_suite(self, suite: int) -> list[int]:
        return sorted(each for each in self.seconds if self._coverage.tests[each].suite == suite)

    def classes_of(self, units: Iterable[int]) -> list[int]:
        """In the build's order."""
        return sorted(set(map(self._coverage.class_of, units)))

    def skipped(self, units: Set[int]) -> list[int]:
        """The long tests of their classes that are not among them."""
        return [each for whole in self.classes_of(units) for each in self._long[whole] if each not in units]

    def _can_be_skipped(self, number: int) -> bool:
        """Not where a later test may build on it, nor a group that has a long test of its own."""
        coverage = self._coverage
        sharing = {coverage.tests[each].sharing for each in coverage.groups_around(number)}
        return (
            coverage.group_of[number] != NO_GROUP
            and sharing.isdisjoint([Sharing.STEPS, Sharing.CONTEXT])
            and not _CASE.search(coverage.tests[number].name)
            and all(self._of_test[each] == self._of_test[number] for each in coverage.inside(number))
        )
