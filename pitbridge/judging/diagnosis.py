"""Finds out what is the matter with a test that failed when it should not have."""

from collections.abc import Iterator, Sequence

from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.ways import Way
from pitbridge.judging.workers import Workers
from pitbridge.model.coverage import JVM_DEFAULTS

# A suspect runs as often as fits into these seconds.
MOST_REPEATS, FEWEST_REPEATS, SECONDS_FOR_REPEATS = 12, 2, 3.0
# Each killer runs on the original this many more times, as far as these seconds allow.
RECHECKS, SECONDS_FOR_RECHECKS = 3, 0.1


def diagnose(runner: Runner, workers: Workers, test: int) -> bool:
    """Runs the test on the original in new JVMs, with ever more before it. Returns False if that was done before."""
    health = runner.health
    if test in health.diagnosed:
        return False
    # Wait for any other thread that is diagnosing it, since the caller needs the result.
    with health.diagnosing(test):
        if test not in health.diagnosed:
            _find_cause(runner, workers, test)
            health.diagnosed.add(test)
    return True


def _find_cause(runner: Runner, workers: Workers, test: int) -> None:
    health = runner.health
    for step, needs in enumerate(_candidate_needs(runner, test)):
        tests = [test, *needs]
        passes = _repeat(runner, workers, runner.scope.outermost([*tests, *runner.scope.prerequisites(tests, {})]))
        if not any(passes):
            continue
        if needs:
            health.needs[test] = needs
        if not all(passes) and any(passes[1:]):
            health.mark_flaky(test)
        elif not all(passes):
            health.need_new_jvm.add(test)
        elif not step:
            # Nothing is wrong with it alone, so a mutant's leftovers or another worker's tests were to blame.
            health.exclusive.add(test)
        return
    health.broken.add(test)


def recheck_killers(runner: Runner, workers: Workers, killers: Sequence[int]) -> None:
    """By chance, a flaky test can fail just on the mutant and pass just on the original."""
    tests, health = runner.coverage.tests, runner.health
    queue = [test for test in killers if not runner.scope.depends_on_order(test) and test not in health.needs]
    for times in range(1, RECHECKS + 1):
        pending = [test for test in queue if times * tests[test].seconds <= SECONDS_FOR_RECHECKS]
        while pending := runner.scope.outermost(test for test in pending if test not in health.diagnosed):
            outcome = runner.run(runner.warm(workers), pending)
            if outcome.failed is None:
                break
            workers.warm().end()
            diagnose(runner, workers, outcome.failed)
            pending = [test for test in outcome.unseen(pending) if outcome.failed not in runner.coverage.inside(test)]


def _candidate_needs(runner: Runner, test: int) -> Iterator[tuple[int, ...]]:
    """What the test may need before it: nothing, its class, tests that set JVM defaults, or all earlier classes."""
    own = runner.coverage.class_of(test)
    earlier = [each for each in runner.scope.classes(runner.coverage.tests[test].suite) if each < own]
    setting_defaults = runner.scope.earlier_writers(JVM_DEFAULTS, runner.coverage.first_in[own])
    yield from dict.fromkeys([(), (own,) if own != test else (), (*setting_defaults, own), (*earlier, own)])


def _repeat(runner: Runner, workers: Workers, sequence: list[int]) -> list[bool]:
    """Static state starts afresh each time where the tests change it, since no build would run them twice."""
    seconds = runner.limits.cost(sequence).seconds
    repeats = min(max(int(SECONDS_FOR_REPEATS / max(seconds, 1e-6)), FEWEST_REPEATS), MOST_REPEATS)
    scope = runner.scope
    reloads = any(map(scope.depends_on_order, sequence)) and not any(map(scope.in_context, sequence))
    with workers.fresh(runner.tier.needs_optimising(sequence)) as worker:
        ways = [Way.NEW_JVM, *[Way.NEW_LOADER if reloads else Way.NEW_JVM] * (repeats - 1)]
        return [
            runner.run(Environment(way, workers, worker, exclusive=True), sequence).all_passed
            for way in ways
            if worker.is_alive
        ]
