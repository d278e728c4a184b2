"""Runs a mutant whose tests share static state on a warm worker, in pieces that each start from the build's state.

Up to the first test that the mutant infects, the build runs as on the original. It does so again wherever the mutant
has left no trace. Those stretches are skipped.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from pitbridge.judging.build_states import BuildStates
from pitbridge.judging.kills import confirm, run_in_used_jvm
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import SECONDS_FOR_EARLIER_TESTS, TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.sequences import findable, learn_of_lost_tests, with_prerequisites, without_floods
from pitbridge.judging.traces import Trace, Traces
from pitbridge.judging.warming import warm_up
from pitbridge.judging.ways import NeedsNewLoader
from pitbridge.model.bitsets import bits_of, union
from pitbridge.model.hits import single_hit

# Running through a stretch that could be skipped is worth about this much, against restoring the state after it.
SECONDS_OF_A_RESTORE = 0.005
# The checks of a kill run its piece again, so pieces are kept short.
SECONDS_OF_A_PIECE = 0.05
# What a first try may spend on learning the state in which it starts.
SECONDS_FOR_A_STATE = 5.0


@dataclass
class _Search:
    """For the first failure among some tests."""

    wanted: set[int]
    # Those of their prerequisites that must run too, because the mutant may change what they do.
    touched: Collection[int] = ()
    # Stretches of the build's order that must run in one piece, each as its first and last place.
    unbroken: list[tuple[int, int]] = field(default_factory=list)


class RestoredRun:
    def __init__(self, runner: Runner, order: TestOrder) -> None:
        self._runner, self._order = runner, order
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health
        self._states = BuildStates(runner)
        self._traces = Traces(runner, self._states)

    def quick_failure(self, state: MutantState, tests: Collection[int]) -> Outcome | None:
        """A try with likely killers, which does not follow the traces of earlier tests."""
        for piece in self._pieces(state, _Search(set(tests))):
            if not self._is_worth_a_try(piece, tests):
                continue
            environment = self._environment(state, piece, is_try=True)
            outcome = self._run(state, environment, piece)
            if learn_of_lost_tests(self._runner, outcome, piece):
                continue
            if outcome.failed is not None:
                return self._if_it_fails_after_earlier_tests(state, environment, piece, outcome)
            # No digest shows that a flood left no trace.
            is_open = outcome.must_run_whole or not self._scope.floods.isdisjoint(outcome.passed)
            if not (is_open or self._traces_of(state, environment, piece, outcome)):
                self._note_traceless(state, piece)
        return None

    def first_failure(self, state: MutantState, tests: Collection[int]) -> Outcome | None:
        """A confirmed failure. Without one, the tests have passed, and so have all that can see a trace."""
        search = _Search(set(tests), self.touched(state))
        if readers := self._scope.file_readers(state.infecting):
            search.unbroken.append((readers[0], readers[-1]))
        while True:
            for piece in self._pieces(state, search):
                if self._widens(search, piece, self._traces.likely_readers(piece)):
                    break
                environment = self._environment(state, piece)
                outcome = self._run(state, environment, piece)
                if learn_of_lost_tests(self._runner, outcome, piece):
                    break
                if outcome.failed is not None:
                    return self._confirmed(state, environment, piece, outcome)
                traces = self._traces_of(state, environment, piece, outcome)
                # An initialiser does not run again here, so it cannot pass a trace on.
                if bits_of(trace.holder for trace in traces) & outcome.inputs_of_initialisers:
                    raise NeedsNewLoader
                if self._widens(search, piece, self._traces.readers(piece, traces) | outcome.must_run_whole):
                    break
                search.unbroken[:] = [span for span in search.unbroken if span[1] > piece[-1]]
                self._note_traceless(state, piece)
            else:
                return None

    def touched(self, state: MutantState) -> set[int]:
        """The tests in which the mutant may change a value, with the groups around them and the tests inside them."""
        hits = (hit.test for hit in state.hits if hit.infections or hit.flags)
        return {each for test in hits for each in self._scope.running_with(test)}

    def _is_worth_a_try(self, piece: list[int], tests: Collection[int]) -> bool:
        """Others wait for the run in the build's order, so that what comes before them runs only once."""
        if self._order.seconds([each for each in piece if each not in tests]) > SECONDS_FOR_EARLIER_TESTS:
            return False
        return not self._health.need_new_loader or self._states.is_restorable(with_prerequisites(self._runner, piece))

    def _pieces(self, state: MutantState, search: _Search) -> Iterator[list[int]]:
        due = {each for test in search.wanted for each in self._scope.running_with(test)}.union(search.touched)
        sequence = without_floods(self._runner, with_prerequisites(self._runner, search.wanted), due)
        spans = [(self._health.earliest_need([each]), each) for each in due.intersection(sequence) - state.traceless]
        piece: list[int] = []
        end = 0
        for first, last in _merged([(self._scope.start_for(a), b) for a, b in spans + search.unbroken]):
            start = bisect_left(sequence, first)
            gap, end = sequence[end:start], bisect_right(sequence, last)
            own, seconds = sequence[start:end], self._order.seconds
            if piece and (seconds(gap) > SECONDS_OF_A_RESTORE or seconds(piece + own) > SECONDS_OF_A_PIECE):
                yield piece
                piece = []
            piece += gap + own if piece else own
        if piece:
            yield piece

    def _widens(self, search: _Search, piece: list[int], exposed: set[int]) -> bool:
        """Whether the piece lacks any of the tests. They are then to run in one piece with it."""
        if exposed := exposed.difference(*map(self._coverage.inside, piece)):
            search.wanted |= exposed
            search.unbroken.append((min(piece[0], *exposed), max(piece[-1], *exposed)))
        return bool(exposed)

    def _environment(self, state: MutantState, piece: list[int], is_try: bool = False) -> Environment:
        self._states.require_restorable(piece)
        worker = self._runner.warm(state.workers, self._runner.tier.is_worth_optimising(piece)).worker
        assert worker is not None
        cost = self._order.seconds(self._states.unknown_before(worker.history, piece))
        if cost > SECONDS_FOR_A_STATE * (1 + worker.history.states_done_without) and is_try:
            # Learning it pays off over many mutants, so each that does without adds to what it may cost.
            worker.history.states_done_without += 1
            raise NeedsNewLoader
        return self._states.environment(state.workers, worker, piece)

    def _run(self, state: MutantState, environment: Environment, piece: list[int]) -> Outcome:
        warm_up(self._runner, environment, piece)
        state.was_restored = True
        outcome = run_in_used_jvm(self._runner, state, environment, piece)
        self._order.learn_from(outcome, on_mutant=True)
        if outcome.initialised:
            raise NeedsNewLoader
        return outcome

    def _traces_of(
        self, state: MutantState, environment: Environment, piece: list[int], outcome: Outcome
    ) -> list[Trace]:
        """For a piece that has passed. Raises if that shows nothing."""
        # A test that does not meet the mutant this time may have met it in an initialiser.
        seen = (outcome.passed.get(hit.test) for hit in state.hits if hit.infections and not hit.flags)
        has_missed_it = any(result and result.sharing is None and not single_hit(result.hits) for result in seen)
        traces = self._traces.left_by(environment, piece, outcome)
        if outcome.changed_files or outcome.unseen(piece) or (has_missed_it and not traces):
            raise NeedsNewLoader
        return traces

    def _note_traceless(self, state: MutantState, piece: list[int]) -> None:
        state.traceless.update(each for test in piece for each in self._coverage.inside(test))

    def _if_it_fails_after_earlier_tests(
        self, state: MutantState, environment: Environment, piece: list[int], outcome: Outcome
    ) -> Outcome | None:
        """A test may fail only because it found the original's state, as when a mutant changes how keys are made."""
        assert outcome.failed is not None
        failing = self._scope.up_to(outcome.failed, piece)
        if earlier := self._order.affordable(self._touched_before(state, piece[0], failing)):
            sequence = findable(self._runner, [*earlier, *failing])
            whole = [each for each in with_prerequisites(self._runner, sequence) if each >= sequence[0]]
            if self._order.seconds(whole) - self._order.seconds(sequence) <= SECONDS_OF_A_PIECE:
                sequence = whole
            again = self._run(state, self._environment(state, sequence), sequence)
            if again.failed is None:
                return None
            if again.failed < outcome.failed:
                return self.quick_failure(state, [again.failed])
        return self._confirmed(state, environment, piece, outcome)

    def _touched_before(self, state: MutantState, place: int, tests: list[int]) -> list[int]:
        """Those that may leave the tests a trace. On the mutant, even one that only read a holder may write it."""
        scope, needed = self._scope, set(with_prerequisites(self._runner, tests))
        holders = bits_of(scope.changing_holders(needed))
        untried = self.touched(state) - state.traceless - state.passed_warm.keys() - scope.floods
        usable = (each for each in self._coverage.singles(sorted(untried)) if each < place and each in untried)
        return [each for each in usable if scope.reads(each) & holders and self._health.can_kill(each)]

    def _confirmed(self, state: MutantState, environment: Environment, piece: list[int], outcome: Outcome) -> Outcome:
        assert outcome.failed is not None
        failing = self._scope.up_to(outcome.failed, piece)
        if self._order.seconds(failing[:-1]) > SECONDS_OF_A_PIECE:
            # Its checks cost less if it fails by itself too.
            alone = self._alone(outcome.failed)
            by_itself = self._environment(state, alone)
            if (again := self._run(state, by_itself, alone)).failed == outcome.failed:
                environment, failing, outcome = by_itself, alone, again
        failure = confirm(self._runner, state, environment, [failing], outcome, None)
        # The kill rests on the tests that made the state too.
        failure.entered |= union(map(self._scope.footprint, with_prerequisites(self._runner, failing)))
        return failure

    def _alone(self, test: int) -> list[int]:
        start = self._scope.start_for(self._health.earliest_need([test]))
        return [each for each in with_prerequisites(self._runner, [test]) if each >= start]


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged
