"""Tries tests on a mutant, the likeliest killers first, and switched on in a warm JVM wherever that is right."""

from collections.abc import Sequence

from pitbridge.judging.compiler_tier import CompilerTier
from pitbridge.judging.isolated_run import IsolatedRun
from pitbridge.judging.kills import confirm, require_alive, require_control, run_in_used_jvm
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Place, Runner
from pitbridge.judging.warming import warm_up
from pitbridge.judging.ways import TooSlow, Way

# Tests that need isolation get this many batches of their own. The others wait for one run in the build's order.
QUICK_TRIES = 3
SLOW_TRIES = 2


class WarmRun:
    def __init__(self, runner: Runner, order: TestOrder, tier: CompilerTier, isolated: IsolatedRun) -> None:
        self._runner, self._order, self._tier, self._isolated = runner, order, tier, isolated
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health

    def first_failure(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        """A confirmed failure. Without one, each test has passed with its whole group, or is in `state.isolated`."""
        queue = self._order.ranked(state.mutant, self._open(state, self._coverage.singles(list(tests))))
        owed = self._open(state, self._scope.outermost(map(self._scope.whole_group, tests)))
        groups = [each for each in owed if self._coverage.tests[each].is_group]
        tries = 0
        for batch in self._order.batches(queue, groups):
            set_aside = len(state.isolated)
            try:
                if failure := self._warm_failure(state, batch, queue):
                    return failure
            except TooSlow:
                # Timing it takes seconds, and another test may simply fail.
                if len(state.slow_tests) >= SLOW_TRIES:
                    raise
            if len(state.isolated) > set_aside and (tries := tries + 1) <= QUICK_TRIES:
                stateful = [test for test in batch if test in state.isolated]
                if stateful and (failure := self._isolated.quick_failure(state, stateful)):
                    return failure
        if state.slow_tests:
            raise TooSlow(state.slow_tests)
        return None

    def _warm_failure(self, state: MutantState, batch: list[int], queue: list[int]) -> Outcome | None:
        """Tests that a warm worker does not suit are added to `state.isolated`."""
        for optimising, tests in enumerate(self._tier.split(self._unexposed(state, batch))):
            if not tests:
                continue
            place = Place(Way.WARM, state.workers, state.workers.warm(bool(optimising)))
            warm_up(self._runner, place, tests, self._tier.long)
            require_alive(place)
            if (tests := self._in_step(state, place, tests)) and (failure := self._try(state, place, tests, queue)):
                return failure
        return None

    def _unexposed(self, state: MutantState, batch: list[int]) -> list[int]:
        health, scope = self._health, self._scope
        usable = self._open(state, batch)
        exposed = {test for test in usable if scope.is_exposed(test, state.reach)}
        special = {*health.needs, *health.need_new_jvm}
        if special:
            exposed.update(test for test in usable if not special.isdisjoint(self._coverage.inside(test)))
        state.isolated |= exposed
        # A new context costs seconds, so there a warm worker's kill is taken, and only survival needs more.
        return [test for test in usable if test not in exposed or (scope.in_context(test) and test not in special)]

    def _in_step(self, state: MutantState, place: Place, tests: list[int]) -> list[int]:
        assert place.worker is not None
        scope, found = self._scope, place.worker.history.state
        out_of_step = {test for test in tests if not (scope.finds_builds_state(test, found) or scope.in_context(test))}
        state.isolated |= out_of_step
        return [test for test in tests if test not in out_of_step]

    def _try(self, state: MutantState, place: Place, tests: list[int], queue: list[int]) -> Outcome | None:
        sequence = self._with_steps(tests)
        control = None
        if len(tests) == 1 and self._is_trusted_killer(state, tests[0]):
            # A pass just before makes one failure enough.
            control = require_control(self._runner, place, sequence)
            self._order.learn_from(control, on_mutant=False)
        outcome = run_in_used_jvm(self._runner, state, place, sequence)
        self._order.learn_from(outcome, on_mutant=True)
        self._tier.learn_from(outcome)
        if self._left_state(outcome):
            state.isolated.update(tests)
            if not all(map(self._scope.in_context, tests)):
                return None
        if outcome.failed is not None:
            singly = self._with_steps([outcome.failed])
            in_group = self._scope.up_to(outcome.failed, [self._scope.whole_group(outcome.failed)])
            selections = [singly] if in_group == singly else [singly, in_group]
            return confirm(self._runner, state, place, selections, outcome, control if singly == sequence else None)
        state.note_warm_passes(self._runner, tests, outcome)
        queue[:] = [*sorted(outcome.owed - state.tried), *(test for test in queue if test not in outcome.owed)]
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
        steps = sorted({each for test in tests for each in self._scope.steps_before(test)}, reverse=True)
        return self._scope.outermost([*tests, *self._order.affordable(steps)])

    def _is_trusted_killer(self, state: MutantState, test: int) -> bool:
        health = self._health
        is_likely = self._order.is_likely_killer(state.mutant, test)
        return is_likely and health.has_killed(test) and test not in health.exclusive

    def _open(self, state: MutantState, tests: list[int]) -> list[int]:
        """Those that can still tell something about the mutant."""
        done = state.passed_warm, state.settled, state.isolated
        return [test for test in tests if self._health.can_kill(test) and not any(test in each for each in done)]
