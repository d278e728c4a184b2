"""Runs tests in one of the ways, within fitting limits, and keeps the worker's history."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pitbridge.judging.compiler_tier import CompilerTier
from pitbridge.judging.health import TestHealth
from pitbridge.judging.outcome import Outcome, read_reply
from pitbridge.judging.scope import Scope
from pitbridge.judging.time_limits import Cost, TimeLimits
from pitbridge.judging.ways import NeedsNewLoader, Way
from pitbridge.judging.workers import Worker, Workers
from pitbridge.model.coverage import JVM_DEFAULTS, Coverage
from pitbridge.model.trial import ORIGINAL, Ending, History, Reply, Trial

# A test class that has left threads behind this often is taken to do so without any mutant's help.
LEAKS_UNTIL_USUAL = 2
MOST_LEAKED_THREADS = 200
MOST_FAILED_RESTORES = 4
_ISOLATED_WAYS = (Way.RESTORED, Way.NEW_LOADER)
# A library or a thread may keep a class loader alive, and only a new JVM frees that.
MOST_LOADERS, LOADERS_OF_A_CONTEXT = 400, 20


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
    # The mutant has been too slow once already, and is only tried for a quick failure.
    is_impatient: bool = False
    # Where state is restored: the digest to which each holder is set before a run.
    start: Mapping[int, int] = field(default_factory=dict)


class Runner:
    def __init__(
        self,
        coverage: Coverage,
        scope: Scope,
        health: TestHealth,
        limits: TimeLimits,
        unwoven: Collection[int],
        self_contained: int,
    ) -> None:
        """`unwoven` are the mutants that have no switch. `self_contained` are such parts of a footprint."""
        self.coverage, self.scope, self.health, self.limits, self.unwoven = coverage, scope, health, limits, unwoven
        self._self_contained = self_contained
        self.tier = CompilerTier(coverage)
        self.seconds_by_test: defaultdict[int, float] = defaultdict(float)
        self._leaks: Counter[str] = Counter()
        self._failed_restores: Counter[int] = Counter()

    def is_self_contained(self, test: int) -> bool:
        footprint, run = self.scope.footprint(test), self.coverage.run_of(test)
        uses_more = run.resources or run.leaks_threads or self.scope.in_context(test)
        return bool(footprint) and not (footprint & ~self._self_contained or uses_more)

    def warm(self, workers: Workers, optimising: bool = False) -> Environment:
        """On a worker in whose static fields no mutant has left anything."""
        worker = workers.warm(optimising)
        spoilt, worker.history.spoilt = worker.history.spoilt, {}
        self.restore(worker, spoilt)
        left = (holder for holder, digest in spoilt.items() if worker.history.state.get(holder, 0) != digest)
        if any(map(self.scope.is_filled_once, left)):
            worker.end()
        return Environment(Way.WARM, workers, worker) if worker.is_alive else self.warm(workers, optimising)

    def restore(self, worker: Worker, digests: Mapping[int, int]) -> bool:
        """Whether the holders now have these digests."""
        state = worker.history.state
        changes = {holder: digest for holder, digest in digests.items() if state.get(holder, 0) != digest}
        if not changes:
            return True
        if not worker.is_alive or not self.scope.held_by_contexts.isdisjoint(changes):
            return False
        state |= (reached := worker.restore(changes))
        for holder in (each for each in reached if reached[each] != changes[each]):
            # Two holders may share an object, of which this worker has snapshots from different times.
            worker.history.must_retire = True
            self._failed_restores[holder] += 1
            if self._failed_restores[holder] >= MOST_FAILED_RESTORES:
                self.health.unrestorable.add(holder)
        return reached == changes

    def run(
        self,
        environment: Environment,
        tests: Sequence[int],
        mutant: int = ORIGINAL,
        *,
        watch: bool = False,
        keep_state: bool = False,
    ) -> Outcome:
        """With `watch`, every mutant's instruction is observed."""
        if (worker := environment.worker) and environment.way == Way.RESTORED:
            spoilt, worker.history.spoilt = worker.history.spoilt, {}
            holders = {**spoilt, **environment.start}
            holders.pop(JVM_DEFAULTS, None)
            if not self.restore(worker, holders):
                worker.history.spoilt = spoilt
                raise NeedsNewLoader
        trial = self._trial(environment, tests, mutant, watch, keep_state)
        if environment.worker is None:
            timing = mutant if environment.way == Way.TIMED_JVM else ORIGINAL
            with environment.workers.fresh(self.tier.needs_optimising(tests), timing) as worker:
                reply = worker.run(trial)
        else:
            reply = environment.worker.run(trial)
        outcome = read_reply(reply, tests, self.coverage, self.health.can_kill)
        self.tier.learn_from(outcome)
        for test, seconds in outcome.seconds_by_test.items():
            self.seconds_by_test[test] += seconds
        # Where nothing records the mutant, it is taken to have run.
        is_unrecorded = mutant in self.unwoven or environment.way == Way.TIMED_JVM
        outcome.infected = mutant != ORIGINAL and (outcome.infected or is_unrecorded)
        outcome.has_new_leak = outcome.infected and outcome.leaked_threads > 0 and not self._usually_leak(tests)
        if environment.worker is not None:
            self._keep_history(environment.worker, environment.way, reply, outcome, mutant)
        return outcome

    def _trial(
        self, environment: Environment, tests: Sequence[int], mutant: int, watch: bool, keep_state: bool
    ) -> Trial:
        coverage, health = self.coverage, self.health
        parts = []
        for test_class, numbers in groupby(tests, lambda test: coverage.tests[test].test_class):
            names = [coverage.tests[test].name for test in numbers]
            parts.append((test_class, [] if test_class in names else names))
        runs = [coverage.runs[run] for run in set(coverage.run_of_test[list(tests)].tolist())]
        has_excuses = bool(health.record.flaky or health.broken) or any(run.failures for run in runs)
        is_exclusive = any(coverage.runs_whole(tests, each) for each in list(health.exclusive))
        on_mutant = mutant != ORIGINAL
        is_used = environment.way not in (Way.NEW_JVM, Way.TIMED_JVM) and not environment.exclusive
        return Trial(
            parts,
            self.limits.on_mutant(tests, environment.way, environment.measured, environment.is_impatient)
            if on_mutant
            else self.limits.on_original(tests),
            mutant,
            watches_all=watch,
            in_new_loader=environment.way == Way.NEW_LOADER,
            defaults=environment.start.get(JVM_DEFAULTS, 0) if environment.way in _ISOLATED_WAYS else None,
            keeps_state=keep_state,
            # A new JVM is the check on this shortcut too.
            may_call_directly=is_used and not any(coverage.runs_whole(tests, each) for each in list(health.diagnosed)),
            stops_at_failure=on_mutant and not has_excuses,
            resources=frozenset(resource for run in runs for resource in run.resources),
            exclusive=environment.exclusive or is_exclusive,
        )

    def _keep_history(self, worker: Worker, way: Way, reply: Reply, outcome: Outcome, mutant: int) -> None:
        history = worker.history
        if outcome.ending == Ending.NOT_VIABLE or "OutOfMemoryError" in outcome.failure:
            worker.end()
        if way == Way.NEW_LOADER:
            history.loaders += LOADERS_OF_A_CONTEXT if outcome.had_new_context else 1
            history.must_retire |= history.loaders > MOST_LOADERS
        elif way in (Way.WARM, Way.RESTORED):
            if outcome.infected or outcome.failed is not None:
                self._note_spoilt(history, reply, outcome)
            history.add(reply, keeps_defaults=way == Way.WARM and mutant == ORIGINAL)
        if outcome.infected and outcome.leaked_threads > 0:
            history.leaked_threads += outcome.leaked_threads
            history.must_retire |= outcome.has_new_leak or history.leaked_threads > MOST_LEAKED_THREADS

    def _note_spoilt(self, history: History, reply: Reply, outcome: Outcome) -> None:
        for holder, digest in reply.state_left.items():
            if holder == JVM_DEFAULTS or digest == (before := history.state.get(holder, 0)):
                continue
            if holder in self.scope.held_by_contexts or holder in self.health.unrestorable:
                history.must_retire |= outcome.infected and self.scope.is_filled_once(holder)
            else:
                history.spoilt.setdefault(holder, before if history.can_restore(holder, before) else 0)
        # No snapshot undoes an initialiser that ran on the mutant, or on state that the mutant had left.
        has_initialised = any(result.initialised for result in reply.results)
        history.must_retire |= bool(outcome.initialised or (has_initialised and outcome.inputs_of_initialisers))

    def _usually_leak(self, tests: Sequence[int]) -> bool:
        """Asked once for each leak, which it counts."""
        runs = [self.coverage.run_of(test) for test in tests]
        is_usual = any(run.leaks_threads or self._leaks[run.test_class] >= LEAKS_UNTIL_USUAL for run in runs)
        self._leaks.update({run.test_class for run in runs})
        return is_usual
