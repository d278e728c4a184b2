"""Runs tests in one of the ways, within fitting limits, and keeps the worker's history."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from pitbridge.judging.health import TestHealth
from pitbridge.judging.outcome import Outcome, read_reply
from pitbridge.judging.scope import Scope
from pitbridge.judging.time_limits import Cost, TimeLimits
from pitbridge.judging.ways import Way
from pitbridge.judging.workers import Worker, Workers
from pitbridge.model.coverage import JVM_DEFAULTS, Coverage
from pitbridge.model.trial import ORIGINAL, Ending, Trial

# A test class that has left threads behind this often is taken to do so without any mutant's help.
LEAKS_UNTIL_USUAL = 2
MOST_LEAKED_THREADS = 200


@dataclass(frozen=True)
class Environment:
    """Where tests run. Without a worker, each run gets a new JVM."""

    way: Way
    workers: Workers
    worker: Worker | None = None
    # Nothing may run beside it.
    exclusive: bool = False
    # What the tests were seen to cost on the original in this way.
    measured: Cost = Cost()  # noqa: RUF009


class Runner:
    def __init__(
        self, coverage: Coverage, scope: Scope, health: TestHealth, limits: TimeLimits, unwoven: Collection[int]
    ) -> None:
        """`unwoven` are the mutants that have no switch, and run as PIT's own classes."""
        self.coverage, self.scope, self.health, self.limits, self.unwoven = coverage, scope, health, limits, unwoven
        self._leaks: Counter[str] = Counter()

    def run(
        self, environment: Environment, tests: Sequence[int], mutant: int = ORIGINAL, *, watch: bool = False
    ) -> Outcome:
        """With `watch`, every mutant's instruction is observed."""
        trial = self._trial(environment, tests, mutant, watch)
        if environment.worker is None:
            with environment.workers.fresh(mutant if environment.way == Way.TIMED_JVM else ORIGINAL) as worker:
                reply = worker.run(trial)
        else:
            reply = environment.worker.run(trial)
        outcome = read_reply(reply, tests, self.coverage, self.health.can_kill)
        # Where nothing records the mutant, it is taken to have run.
        is_unrecorded = mutant in self.unwoven or environment.way == Way.TIMED_JVM
        outcome.infected = mutant != ORIGINAL and (outcome.infected or is_unrecorded)
        outcome.has_new_leak = outcome.infected and outcome.leaked_threads > 0 and not self._usually_leak(tests)
        if environment.worker is not None:
            self._keep_history(environment.worker, environment.way, outcome)
        return outcome

    def _trial(self, environment: Environment, tests: Sequence[int], mutant: int, watch: bool) -> Trial:
        coverage, health = self.coverage, self.health
        parts = []
        for test_class, numbers in groupby(tests, lambda test: coverage.tests[test].test_class):
            names = [coverage.tests[test].name for test in numbers]
            parts.append((test_class, [] if test_class in names else names))
        runs = [coverage.runs[run] for run in set(coverage.run_of_test[list(tests)].tolist())]
        has_excuses = bool(health.record.flaky or health.broken) or any(run.failures for run in runs)
        is_exclusive = any(coverage.runs_whole(tests, each) for each in list(health.exclusive))
        on_mutant = mutant != ORIGINAL
        return Trial(
            parts,
            self.limits.on_mutant(tests, environment.way, environment.measured)
            if on_mutant
            else self.limits.on_original(tests),
            mutant,
            watches_all=watch,
            in_new_loader=environment.way == Way.NEW_LOADER,
            stops_at_failure=on_mutant and not has_excuses,
            resources=frozenset(resource for run in runs for resource in run.resources),
            exclusive=environment.exclusive or is_exclusive,
        )

    def _keep_history(self, worker: Worker, way: Way, outcome: Outcome) -> None:
        history = worker.history
        if outcome.ending == Ending.NOT_VIABLE or "OutOfMemoryError" in outcome.failure:
            worker.end()
        if way == Way.WARM:
            before = dict(history.state)
            history.state |= {holder: digest for holder, digest in outcome.state_left.items() if holder != JVM_DEFAULTS}
            spoilt = [holder for holder, digest in history.state.items() if before.get(holder, 0) != digest]
            history.must_retire |= outcome.infected and any(map(self.scope.is_filled_once, spoilt))
            history.must_retire |= outcome.infected and bool(outcome.initialised)
        if outcome.infected and outcome.leaked_threads > 0:
            history.leaked_threads += outcome.leaked_threads
            history.must_retire |= outcome.has_new_leak or history.leaked_threads > MOST_LEAKED_THREADS

    def _usually_leak(self, tests: Sequence[int]) -> bool:
        """Asked once for each leak, which it counts."""
        runs = [self.coverage.run_of(test) for test in tests]
        is_usual = any(run.leaks_threads or self._leaks[run.test_class] >= LEAKS_UNTIL_USUAL for run in runs)
        self._leaks.update({run.test_class for run in runs})
        return is_usual
