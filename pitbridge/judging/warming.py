"""Which tests a worker must run on the original, so that no mutant is the first there to run some code.

What a library keeps from a first call, such as a Spring bean, would otherwise carry that mutant to all that follow.
"""

from collections.abc import Collection, Iterator, Sequence

from pitbridge.judging.kills import require_alive
from pitbridge.judging.runner import Environment, Runner
from pitbridge.model.trial import History


def warm_up(runner: Runner, environment: Environment, tests: Sequence[int], long: Collection[int]) -> None:
    assert environment.worker is not None
    if cold := _cold_tests(runner, environment.worker.history, tests, long):
        runner.run(environment, runner.scope.outermost(cold))
        require_alive(environment)


def _cold_tests(runner: Runner, history: History, batch: Sequence[int], long: Collection[int]) -> list[int]:
    """The worker is taken to be warm for `batch` from now on. Short tests stand in for a long one where they can."""
    tests, footprint, health = runner.coverage.tests, runner.scope.footprint, runner.health
    cold = []

    def warms(test: int, wanted: int) -> bool:
        test_class = tests[test].test_class
        opens_class = test_class == tests[wanted].test_class and test_class not in history.warm_classes
        return opens_class or bool(footprint(test) & footprint(wanted) & ~history.warm_methods)

    def stand_ins(wanted: int) -> Iterator[int]:
        for number, other in enumerate(tests):
            is_short = number not in long and other.seconds < tests[wanted].seconds / 10
            is_plain = not (other.is_group or other.writes or number in health.diagnosed)
            if is_short and is_plain and other.suite == tests[wanted].suite and warms(number, wanted):
                yield number

    def take(test: int) -> None:
        cold.append(test)
        history.warm_methods |= footprint(test)
        history.warm_classes.add(tests[test].test_class)

    for test in runner.coverage.singles(list(batch)):
        if test in long and warms(test, test):
            for stand_in in stand_ins(test):
                take(stand_in)
        # Nothing that a self-contained test runs keeps anything unseen, so a long one is not worth a run of its own.
        if warms(test, test) and not (test in long and runner.is_self_contained(test)):
            take(test)
    return cold
