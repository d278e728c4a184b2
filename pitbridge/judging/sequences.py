"""Which tests must run, and in what order, for some of them to run as they do in the build."""

from collections.abc import Container, Iterable, Sequence

from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Runner
from pitbridge.model.coverage import JVM_DEFAULTS, NO_GROUP


def with_prerequisites(runner: Runner, tests: Iterable[int]) -> list[int]:
    health = runner.health
    usable = {test for test in tests if health.can_kill(test)}
    needs = {group: needs_within(runner, group) for group in usable} if health.needs else {}
    return findable(runner, [*usable, *runner.scope.prerequisites(usable, health.needs | needs)])


def with_cheap_prerequisites(runner: Runner, order: TestOrder, tests: Sequence[int]) -> list[int]:
    """For a try, in which only a failure counts: what the tests are known to need, and the nearest of the rest."""
    scope, health = runner.scope, runner.health
    needed = [test for test in tests if health.can_kill(test)]
    needed += [each for test in needed for each in needs_within(runner, test)]
    needed += scope.earlier_writers(JVM_DEFAULTS, max(tests))
    earlier = without_floods(runner, scope.prerequisites(needed, health.needs))
    return findable(runner, [*needed, *order.affordable([each for each in earlier if each not in runner.tier.long])])


def without_floods(runner: Runner, sequence: list[int], kept: Container[int] = ()) -> list[int]:
    """Static state is not followed past its limit, so a test that floods it is no prerequisite of any other."""
    floods = runner.scope.floods
    return [test for test in sequence if test not in floods or test in kept] if floods else sequence


def findable(runner: Runner, tests: Sequence[int]) -> list[int]:
    """In the build's order, with its group in place of a test whose name varies."""
    varying = runner.health.found_only_whole
    groups = {group for test in tests for group in runner.coverage.groups_around(test)} if varying else set()
    return runner.scope.outermost([*tests, *(groups & varying)])


def learn_of_lost_tests(runner: Runner, outcome: Outcome, sequence: list[int]) -> bool:
    """Whether a test was not found, before any that failed. What came after may be owed to its absence."""
    coverage = runner.coverage
    end = len(coverage.tests) if outcome.failed is None else coverage.first_in[outcome.failed]
    lost = [test for test in outcome.unseen(sequence) if test < end]
    runner.health.found_only_whole.update({coverage.group_of[test] for test in lost} - {NO_GROUP})
    return findable(runner, sequence) != sequence


def needs_within(runner: Runner, group: int) -> tuple[int, ...]:
    inside = runner.coverage.inside(group)
    return tuple(each for test, needs in list(runner.health.needs.items()) if test in inside for each in needs)
