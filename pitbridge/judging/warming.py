"""Which tests a worker must run on the original, so that no mutant is the first there to run some code.

What a library keeps from a first call, such as a Spring bean, would otherwise carry that mutant to all that follow.
"""

from collections.abc import Iterator, Sequence

from pitbridge.judging.kills import require_alive
from pitbridge.judging.runner import Environment, Runner
from pitbridge.model.trial import History


def warm_up(runner: Runner, environment: Environment, tests: Sequence[int]) -> bool:
    """Returns whether any test ran."""
    assert environment.worker is not None
    if cold := _cold_tests(runner, environment.worker.history, tests):
        runner.run(environment, runner.scope.outermost(cold))
        require_alive(environment)
    return bool(cold)


def _cold_tests(runner: Runner, history: History, batch: Sequence[int]) -> list[int]:
    """The worker is taken to be warm for `batch` from now on. Short tests stand in for a long one where they can."""
    tests, footprint, health = runner.coverage.tests, runner.scope.footprint, runner.health
    cold, long = [], runner.tier.long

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
        # If a library keeps what a mutant gave it, controls and repeat runs show that, so a long test is spared.
        if warms(test, test) and (test not in long or runner.scope.in_context(test)):
            take(test)
    return cold
