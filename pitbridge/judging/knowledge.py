"""What both stages know of the tests, and what they learn as they go."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from pitbridge.judging.build_state import BuildState
from pitbridge.judging.facts import Facts
from pitbridge.judging.health import TestHealth
from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.time_limits import TimeLimits
from pitbridge.judging.units import Units
from pitbridge.model.bitsets import bits, union
from pitbridge.model.trial import Part


class Knowledge:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.coverage = coverage = facts.coverage
        self.health = TestHealth(coverage)
        self.order = TestOrder(facts)
        self.state = BuildState(coverage)
        self.limits = TimeLimits(coverage, facts.pit_limits)
        self.units = Units(coverage)
        self.killed: set[int] = set()
        self.seconds_by_test: defaultdict[int, float] = defaultdict(float)
        # One bit for each method that a test runs.
        self.footprint = cache(
            lambda test: union(bits(coverage.tests[each].entered) for each in coverage.running_with(test))
        )

    def infecting(self, mutant: int, suite: int) -> list[int]:
        """The tests and groups in which the mutant gave another value, or took another branch, during coverage."""
        tests = self.coverage.of(mutant).infecting.tests.tolist()
        return [test for test in tests if self.coverage.tests[test].suite == suite]

    def parts(self, tests: Sequence[int]) -> list[Part]:
        parts: list[Part] = []
        for test_class, own in groupby(map(self.coverage.tests.__getitem__, tests), lambda test: test.test_class):
            names = [test.name for test in own]
            parts.append((test_class, [] if test_class in names else names))
        return parts

    def with_steps(self, tests: Sequence[int]) -> list[int]:
        """Adds the earlier tests that these may build on, as far as the budget allows, in the build's order."""
        steps = {each for test in tests for each in self.state.steps_before(test)} - self.health.unfit
        earlier = self.order.within(sorted(steps.difference(tests), reverse=True), self.order.budget)
        return self.as_selectable([*tests, *earlier])

    def as_selectable(self, tests: Sequence[int]) -> list[int]:
        """In the build's order. A test that its runner cannot pick out by name is replaced by its group."""
        coverage, whole = self.coverage, self.health.found_only_whole
        groups = {group for test in tests for group in coverage.groups_around(test)} if whole else set()
        return coverage.outermost([*tests, *(groups & whole)])

    def count_seconds(self, outcome: Outcome, of_classes: bool) -> None:
        for test, seconds in outcome.seconds.items():
            if self.coverage.tests[test].is_group == of_classes:
                self.seconds_by_test[test] += seconds
