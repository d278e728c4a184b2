"""Tries tests on a mutant, the likeliest killers first, and switched on in a warm JVM wherever that is right."""

from collections.abc import Sequence

from pitbridge.judging.isolated_run import IsolatedRun
from pitbridge.judging.kills import confirm, needs_no_control, require_control, run_in_used_jvm
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.warming import warm_up
from pitbridge.judging.ways import TooSlow

# A slow mutant is timed in a new JVM once this many tests have been stopped, or the next ones would take this long.
SLOW_TRIES, SECONDS_OF_A_SLOW_TRY = 6, 2.0


class WarmRun:
    def __init__(self, runner: Runner, order: TestOrder, isolated: IsolatedRun) -> None:
        self._runner, self._order, self._isolated = runner, order, isolated
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health

    def first_failure(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        """A confirmed failure. Without one, each test has passed with its whole group, or is in `state.isolated`."""
        queue = self._order.ranked(state.mutant, self._untried(state, self._coverage.singles(list(tests))))
        wholes = self._untried(state, self._scope.outermost(map(self._scope.whole_group, tests)))
        groups = [each for each in wholes if self._coverage.tests[each].is_group]
        stops = 0
        for batch in self._order.batches(queue, groups):
            if state.is_slow and self._order.seconds(batch) > SECONDS_OF_A_SLOW_TRY:
                break
            set_aside = len(state.isolated)
            try:
                if failure := self._warm_failure(state, batch, queue):
                    return failure
                if len(state.isolated) > set_aside:
                    stateful = [test for test in batch if test in state.isolated]
                    if stateful and (failure := self._isolated.quick_failure(state, stateful)):
                        return failure
            except TooSlow:
                # Timing the mutant takes seconds, so first see whether another test simply fails.
                if (stops := stops + 1) >= SLOW_TRIES:
                    raise TooSlow(state.slow_tests) from None
        if state.slow_tests:
            raise TooSlow(state.slow_tests)
        return None

    def _warm_failure(self, state: MutantState, batch: list[int], queue: list[int]) -> Outcome | None:
        """Tests that a warm worker does not suit are added to `state.isolated`."""
        for optimising, tests in enumerate(self._runner.tier.split(self._fit_for_warm_jvm(state, batch))):
            if not tests:
                continue
            environment = self._runner.warm(state.workers, bool(optimising))
            fit = self._with_builds_state(state, environment, tests)
            if warm_up(self._runner, environment, fit):
                fit = self._with_builds_state(state, environment, fit)
            if fit and (failure := self._try(state, environment, fit, queue)):
                return failure
        return None

    def _fit_for_warm_jvm(self, state: MutantState, batch: list[int]) -> list[int]:
        health, scope = self._health, self._scope
        usable = self._untried(state, batch)
        exposed = {test for test in usable if scope.is_exposed(test, state.reach)}
        # It would have to run a second time if it left other values than during coverage.
        long = self._runner.tier.long.intersection(usable)
        exposed.update(test for test in long if scope.has_writer(scope.whole_group(test)))
        special = {*health.needs, *health.need_new_jvm}
        if special:
            exposed.update(test for test in usable if not special.isdisjoint(self._coverage.inside(test)))
        state.isolated |= exposed
        # Starting a new Spring context costs seconds. So a kill in the warm context counts, and a pass there does not.
        return [test for test in usable if test not in exposed or (scope.in_context(test) and test not in special)]

    def _with_builds_state(self, state: MutantState, environment: Environment, tests: list[int]) -> list[int]:
        assert environment.worker is not None
        scope, history = self._scope, environment.worker.history
        found = history.state
        if tests and not scope.in_context(tests[0]):
            wanted = {
                holder: digest
                for holder, digests in scope.expected_state(tests[0]).items()
                for digest in digests
                if found.get(holder, 0) not in digests and history.can_restore(holder, digest)
            }
            self._runner.restore(environment.worker, wanted)
        unfit = {test for test in tests if not (scope.finds_builds_state(test, found) or scope.in_context(test))}
        state.isolated |= unfit
        return [test for test in tests if test not in unfit]

    def _try(self, state: MutantState, environment: Environment, tests: list[int], queue: list[int]) -> Outcome | None:
        sequence = self._with_steps(tests)
        control = None
        if (
            len(tests) == 1
            and self._is_trusted_killer(state, tests[0])
            and not needs_no_control(self._runner, sequence)
        ):
            # If it passes on the original first, a single failure on the mutant proves the kill.
            control = require_control(self._runner, environment, sequence)
            self._order.learn_from(control, on_mutant=False)
        outcome = run_in_used_jvm(self._runner, state, environment, sequence)
        self._order.learn_from(outcome, on_mutant=True)
        if self._left_state(outcome):
            state.isolated.update(tests)
            state.reach = state.reach.with_writes(tests, outcome.state_left, self._coverage.first_in[min(tests)])
            if not all(map(self._scope.in_context, tests)):
                return None
        if outcome.failed is not None:
            singly = self._with_steps([outcome.failed])
            in_group = self._scope.up_to(outcome.failed, [self._scope.whole_group(outcome.failed)])
            selections = [singly] if in_group == singly else [singly, in_group]
            return confirm(
                self._runner, state, environment, selections, outcome, control if singly == sequence else None
            )
        state.note_warm_passes(self._runner, tests, outcome)
        queue[:] = [
            *sorted(outcome.must_run_whole - state.tried),
            *(test for test in queue if test not in outcome.must_run_whole),
        ]
        return None

    def _left_state(self, outcome: Outcome) -> bool:
        """Whether static state changed otherwise than in the build, so that the effect may outlive the tests."""
        if outcome.initialised:
            return True
        tests = self._coverage.tests
        expected = {pair for test in outcome.passed if outcome.state_left for pair in tests[test].writes.items()}
        by_single_tests = any(
            each.writes and each.writes != tests[test].writes for test, each in outcome.passed.items()
        )
        return by_single_tests or any(pair not in expected and pair[1] for pair in outcome.state_left.items())

    def _with_steps(self, tests: list[int]) -> list[int]:
        steps = {each for test in tests for each in self._scope.steps_before(test)} - self._runner.tier.long
        return self._scope.outermost([*tests, *self._order.affordable(sorted(steps, reverse=True))])

    def _is_trusted_killer(self, state: MutantState, test: int) -> bool:
        health = self._health
        is_likely = self._order.is_likely_killer(state.mutant, test)
        return is_likely and health.has_killed(test) and test not in health.exclusive

    def _untried(self, state: MutantState, tests: list[int]) -> list[int]:
        """Those that can still tell something about the mutant."""
        done = state.settled.union(state.passed_warm, state.isolated)
        untried = [test for test in tests if test not in done]
        is_healthy = not (self._health.broken or self._health.record.flaky)
        return untried if is_healthy else list(filter(self._health.can_kill, untried))
