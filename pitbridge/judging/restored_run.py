"""Runs a mutant whose tests share static state on a warm worker, in pieces that each start from the build's state.

Up to the first test that the mutant infects, the build runs as on the original. It does so again once the mutant has
left no *trace*: no static field that differs from the original's. Those stretches are skipped.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from pitbridge.judging.build_states import BuildStates
from pitbridge.judging.compiler_tier import CompilerTier
from pitbridge.judging.kills import confirm, run_in_used_jvm
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.sequences import learn_of_lost_tests, with_prerequisites
from pitbridge.judging.warming import warm_up
from pitbridge.judging.ways import NeedsNewLoader, Way
from pitbridge.model.bitsets import bits_of, union
from pitbridge.model.coverage import JVM_DEFAULTS
from pitbridge.model.hits import single_hit

# Running through a stretch that could be skipped is worth about this much, against restoring the state after it.
SECONDS_OF_A_RESTORE = 0.005
# A kill's control runs its piece again, so pieces are kept short.
SECONDS_OF_A_PIECE = 0.05
# While a trace lasts, each further run takes in this many times as many tests.
TRACE_GROWTH = 4


class Unaffordable(Exception):
    """Too much comes before the tests for a first try."""


@dataclass
class _Search:
    """For the first failure among some tests, and all else that the mutant affects on the way to them."""

    wanted: set[int]
    # What may be spent on other tests than the wanted ones.
    seconds: float
    # Those that the mutant may change, with the groups around them and the tests inside them.
    touched: set[int]
    # Stretches of the build's order that must run in one piece, each as its first and last place.
    unbroken: list[tuple[int, int]] = field(default_factory=list)


class RestoredRun:
    def __init__(self, runner: Runner, order: TestOrder, tier: CompilerTier) -> None:
        self._runner, self._order, self._tier = runner, order, tier
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health
        self._states = BuildStates(runner)

    def first_failure(self, state: MutantState, tests: Collection[int], seconds: float = math.inf) -> Outcome | None:
        """A confirmed failure. Without one, the tests have passed, and so have all that can see a trace."""
        hits = (hit.test for hit in state.hits if hit.infections or hit.flags)
        touched = {each for test in hits for each in self._scope.running_with(test)}
        search = _Search(set(tests), seconds, touched)
        if readers := self._scope.file_readers(state.infecting):
            search.unbroken.append((self._coverage.first_in[readers[0]], readers[-1]))
        while True:
            for piece in self._pieces(state, search):
                environment = self._environment(state, search, piece)
                outcome = self._run(state, environment, piece)
                if learn_of_lost_tests(self._runner, outcome, piece):
                    break
                if outcome.failed is not None:
                    return self._confirmed(state, environment, piece, outcome)
                if self._widens(state, search, environment, piece, outcome):
                    break
                state.traceless.update(each for test in piece for each in self._coverage.inside(test))
            else:
                return None

    def failure_from_the_start(self, state: MutantState, sequence: list[int]) -> Outcome | None:
        """Static fields start as their initialisers left them, whatever the build runs before."""
        self._states.require_restorable(sequence)
        start = dict.fromkeys(self._scope.changing_holders(sequence), 0)
        worker = self._runner.warm(state.workers, self._tier.is_worth_optimising(sequence)).worker
        environment = Environment(Way.RESTORED, state.workers, worker, start=start)
        outcome = self._run(state, environment, sequence)
        if outcome.failed is None or learn_of_lost_tests(self._runner, outcome, sequence):
            return None
        return self._confirmed(state, environment, sequence, outcome)

    def _pieces(self, state: MutantState, search: _Search) -> Iterator[list[int]]:
        sequence = with_prerequisites(self._runner, search.wanted)
        wanted = {each for test in search.wanted for each in self._scope.running_with(test)}
        spans = [
            (self._scope.start_for(self._health.earliest_need([test])), test)
            for test in sequence
            if (test in wanted or test in search.touched) and test not in state.traceless
        ]
        piece: list[int] = []
        end = 0
        for first, last in _merged([*spans, *((self._scope.start_for(a), b) for a, b in search.unbroken)]):
            start = bisect_left(sequence, first)
            gap, end = sequence[end:start], bisect_right(sequence, last)
            own = sequence[start:end]
            search.seconds -= self._order.seconds([test for test in own if test not in wanted])
            is_far = self._order.seconds(gap) > SECONDS_OF_A_RESTORE
            if piece and (is_far or search.seconds < 0 or self._order.seconds(piece + own) > SECONDS_OF_A_PIECE):
                yield piece
                piece = []
            if search.seconds < 0:
                raise Unaffordable
            piece += gap + own if piece else own
        if piece:
            yield piece

    def _environment(self, state: MutantState, search: _Search, piece: list[int]) -> Environment:
        self._states.require_restorable(piece)
        worker = self._runner.warm(state.workers, self._tier.is_worth_optimising(piece)).worker
        assert worker is not None
        # Learning a state pays off over many mutants, so each that does without it adds to what it may cost.
        history = worker.history
        cost = self._order.seconds(self._states.unknown_before(history, piece))
        if cost > max(search.seconds, 0) + history.seconds_saved_up:
            history.seconds_saved_up += max(search.seconds, 0)
            raise Unaffordable
        return self._states.environment(state.workers, worker, piece)

    def _run(self, state: MutantState, environment: Environment, piece: list[int]) -> Outcome:
        warm_up(self._runner, environment, piece, self._tier.long)
        state.was_restored = True
        outcome = run_in_used_jvm(self._runner, state, environment, piece)
        self._tier.learn_from(outcome)
        self._order.learn_from(outcome, on_mutant=True)
        if outcome.initialised:
            raise NeedsNewLoader
        return outcome

    def _confirmed(self, state: MutantState, environment: Environment, piece: list[int], outcome: Outcome) -> Outcome:
        assert outcome.failed is not None
        failing = self._scope.up_to(outcome.failed, piece)
        failure = confirm(self._runner, state, environment, [failing], outcome, None)
        # The kill rests on the tests that made the state too.
        failure.entered |= union(map(self._scope.footprint, with_prerequisites(self._runner, failing)))
        return failure

    def _widens(
        self, state: MutantState, search: _Search, environment: Environment, piece: list[int], outcome: Outcome
    ) -> bool:
        """Whether the piece must run again with more tests, which are then added to the search."""
        if outcome.changed_files or outcome.unseen(piece) or self._missed_the_mutant(state, outcome):
            raise NeedsNewLoader
        traces = self._traces(environment, piece, outcome)
        # An initialiser does not run again here, so it cannot pass a trace on.
        if bits_of(holder for holder, _, _ in traces) & outcome.inputs_of_initialisers:
            raise NeedsNewLoader
        has_run = {each for test in piece for each in self._coverage.inside(test)}
        exposed = set(outcome.must_run_whole)
        for holder, start, end in traces:
            readers = [each for each in self._scope.readers(holder, start, state.suite) if self._health.can_kill(each)]
            within = [each for each in readers if each <= min(end, piece[-1])]
            beyond = readers[len(within) :][: TRACE_GROWTH * len(has_run)] if end > piece[-1] else []
            exposed.update(map(self._scope.whole_group, within + beyond))
        if not (exposed := exposed - has_run):
            search.unbroken[:] = [span for span in search.unbroken if span[1] > piece[-1]]
            return False
        if search.seconds < math.inf:
            raise Unaffordable
        search.wanted |= exposed
        search.unbroken.append((min(piece[0], *exposed), max(piece[-1], *exposed)))
        return True

    def _missed_the_mutant(self, state: MutantState, outcome: Outcome) -> bool:
        """As when the test had set off an initialiser, which ran the mutated code."""
        seen = (outcome.passed.get(hit.test) for hit in state.hits if hit.infections and not hit.flags)
        return any(result and result.sharing is None and not single_hit(result.hits) for result in seen)

    def _traces(self, environment: Environment, piece: list[int], outcome: Outcome) -> list[tuple[int, int, float]]:
        """Each is a holder, with the places from which and up to which it differs from the original's."""
        assert environment.worker is not None
        tests, recorded = self._coverage.tests, environment.worker.history.recorded
        writers = {test: each for test, each in outcome.passed.items() if each.writes or tests[test].writes}
        differing = (test for test, each in writers.items() if each.writes != tests[test].writes)
        if any(test not in recorded and self._coverage.runs_whole(piece, test) for test in differing):
            # Coverage is not always the one to compare with, as when a library sets a property only once in a JVM.
            self._states.record(environment, piece)
        traces: list[tuple[int, int, float]] = []
        starts: dict[int, int] = {}
        for test, result in writers.items():
            usual = recorded[test][0] if test in recorded else tests[test].writes
            for holder in {*result.writes, *usual}:
                if result.writes.get(holder) != usual.get(holder):
                    starts[holder] = min(starts.get(holder, test), self._coverage.first_in[test])
                elif holder in starts and holder != JVM_DEFAULTS and not tests[test].is_group:
                    traces.append((holder, starts.pop(holder), test))
        return traces + [(holder, start, math.inf) for holder, start in starts.items()]


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged
