"""Runs a mutant with tests in the order of the build: from restored state, in a new class loader or in a new JVM."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pitbridge.judging.kills import confirm, require_control, run_in_used_jvm
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.new_jvm_run import SECONDS_OF_A_JVM, NewJvmRun
from pitbridge.judging.order import SECONDS_FOR_EARLIER_TESTS, TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.restored_run import RestoredRun
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.sequences import (
    findable,
    learn_of_lost_tests,
    with_cheap_prerequisites,
    with_prerequisites,
    without_floods,
)
from pitbridge.judging.ways import NeedsNewJvm, NeedsNewLoader, Way
from pitbridge.model.bitsets import members
from pitbridge.model.coverage import Sharing

# A run takes in all that may see a change if it then costs at most this many times as much.
CHEAP_WIDENING = 1.5
# This many batches are tried in a new class loader. The other tests wait for one run in the build's order.
LOADER_TRIES = 3
# Before a run in the build's order that takes longer than this, the likeliest killers get these shares of its time.
LONG_RUN_SECONDS, SHARES_FOR_TRIES = 5.0, (0.01, 0.1)
# Beside a run this long a new JVM costs little, and its heap does not hold what a warm worker's own classes keep.
SECONDS_WORTH_A_JVM = 30.0


class IsolatedRun:
    def __init__(self, runner: Runner, order: TestOrder, renewable: Collection[int]) -> None:
        """`renewable` are the suites whose application contexts can be built anew in a warm JVM."""
        self._renewable, self._restored = renewable, RestoredRun(runner, order)
        self._runner, self._order, self._new_jvm = runner, order, NewJvmRun(runner, order)
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health
        self._sequence = partial(with_prerequisites, runner)
        self._cheap_sequence = partial(with_cheap_prerequisites, runner, order)
        self._loader_controls: dict[tuple[int, ...], Outcome] = {}
        self._wanted_controls: Counter[tuple[int, ...]] = Counter()

    def quick_failure(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        """A try with a few likely killers, and as much of what comes before them as is cheap."""
        if not (tests := self._fit_for_a_try(tests)):
            return None
        with self._restoring():
            self._require_restorable(state, tests)
            return self._restored.quick_failure(state, tests)
        state.loader_tries += 1
        return self._try_in_new_loader(state, tests) if state.loader_tries <= LOADER_TRIES else None

    def _try_in_new_loader(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        sequence = self._cheap_sequence(tests)
        if self._needs_jvm(state, sequence) or any(map(self._scope.in_context, sequence)):
            return None
        outcome = self._in_new_loader(state, sequence, is_try=True)
        return None if outcome.all_passed else outcome

    def first_failure(self, state: MutantState) -> Outcome | None:
        """The tests that were set aside for isolation, and then all that can see what the mutant left."""
        tests = {*(state.isolated - state.settled), *self._scope.file_readers(state.infecting)}
        tests.update(self._readers(state, dict.fromkeys(members(state.reach.initialised), 0)))
        with self._restoring():
            wholes = set(map(self._scope.whole_group, tests))
            self._require_restorable(state, wholes)
            return self._restored.first_failure(state, wholes)
        return self._early_failure(state, tests) or self._with_affected_tests(state, tests, in_jvm=False)

    def _early_failure(self, state: MutantState, tests: set[int]) -> Outcome | None:
        """In the build's order, a quick killer may come only after minutes of other tests."""
        seconds = self._order.seconds(self._scope.outermost(tests))
        if seconds < LONG_RUN_SECONDS:
            return None
        ranked = self._order.ranked(state.mutant, self._fit_for_a_try(self._coverage.singles(sorted(tests))))
        for share in SHARES_FOR_TRIES:
            batch = self._order.affordable(ranked, share * seconds)
            if batch and (failure := self._try_in_new_loader(state, batch)):
                return failure
            del ranked[: len(batch)]
        return None

    def _fit_for_a_try(self, tests: Iterable[int]) -> list[int]:
        return [test for test in tests if test not in self._runner.tier.long and not self._scope.in_context(test)]

    def in_new_context(self, state: MutantState) -> Outcome | None:
        """For a mutant whose code runs while a context is built. Every test with one can see what it does there."""
        tests = set(filter(self._scope.in_context, self._scope.classes(state.suite)))
        tests.update(self._coverage.class_of(hit.test) for hit in state.hits)
        tests.update(self._scope.file_readers(state.infecting))
        tests.update(self._readers(state, dict.fromkeys(members(state.reach.initialised), 0)))
        return self._with_affected_tests(state, tests, in_jvm=False)

    def in_new_jvm(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        """For tests that a warm worker could not settle. If they pass here, it may go on with the others."""
        if state.is_slow:
            # A slow mutant's time limit grows with the tests that run.
            tests = [min(state.slow_tests, key=lambda test: self._order.seconds(self._cheap_sequence([test])))]
        wholes = set(map(self._scope.whole_group, tests))
        has_first_try = self._cheap_sequence(tests) != self._sequence(wholes)
        if has_first_try and not (outcome := self._new_jvm.run(state, tests, is_try=True)).all_passed:
            return outcome
        failure = self._with_affected_tests(state, set(wholes), in_jvm=True)
        state.settled.update(each for whole in wholes for each in self._coverage.inside(whole))
        state.slow_tests.clear()
        return failure

    def all_in_new_jvm(self, state: MutantState, any_test: bool) -> Outcome | None:
        """Runs all that the mutant can affect, and relies on nothing that a warm worker showed."""
        tests = {self._coverage.class_of(hit.test) for hit in state.hits}
        # Without probes nothing shows where the effect went, so all that may see it must run.
        is_unrecorded = state.mutant in self._runner.unwoven
        holders = dict(state.reach.written_from if is_unrecorded else {})
        tests.update(self._readers(state, holders | dict.fromkeys(members(state.reach.initialised), 0)))
        tests.update(self._scope.classes(state.suite) if any_test else self._scope.file_readers(state.infecting))
        return self._with_affected_tests(state, tests, in_jvm=True)

    def _with_affected_tests(self, state: MutantState, tests: set[int], in_jvm: bool) -> Outcome | None:
        """Runs the tests, and again with more for as long as the mutant leaves state that others can see."""
        sequence: list[int] = []
        tests = tests if state.is_slow else self._with_cheap_readers(state, tests)
        while (wider := self._whole_sequence(state, tests, in_jvm)) != sequence:
            sequence = wider
            if in_jvm:
                outcome = self._once_in_new_jvm(state, sequence)
            elif self._needs_jvm(state, sequence):
                raise NeedsNewJvm("it meets static state, and a new class loader does not suit its tests")
            elif self._order.seconds(sequence) > SECONDS_WORTH_A_JVM:
                raise NeedsNewJvm("it meets static state, and the tests that can see that take long")
            else:
                outcome = self._in_new_loader(state, sequence)
                if outcome.all_passed and self._may_have_missed_it(state, sequence, outcome):
                    raise NeedsNewJvm("its code runs only once in a JVM", any_test=True)
            if not outcome.all_passed:
                return outcome
            tests.update(outcome.must_run_whole)
            tests.update(self._readers(state, self._changed_holders(state, sequence, outcome, in_jvm)))
            if outcome.changed_files or (in_jvm and state.leaks_threads):
                tests.update(self._scope.classes(state.suite))
        return None

    def _once_in_new_jvm(self, state: MutantState, sequence: list[int]) -> Outcome:
        tests = self._coverage.tests
        # A group that shares nothing runs just as its tests do.
        run = tuple(
            each for test in sequence for each in self._coverage.inside(test) if tests[each].sharing != Sharing.NOTHING
        )
        outcome = state.new_jvm_passes.get(run) or self._new_jvm.run(state, sequence)
        if outcome.all_passed:
            state.new_jvm_passes[run] = outcome
        return outcome

    def _whole_sequence(self, state: MutantState, tests: set[int], in_jvm: bool) -> list[int]:
        sequence = self._sequence(map(self._scope.whole_group, tests))
        return sequence if in_jvm else without_floods(self._runner, sequence, tests | self._restored.touched(state))

    def _with_cheap_readers(self, state: MutantState, tests: set[int]) -> set[int]:
        """Taking in all that may see a change can cost less than a second run, or than finding out if any can."""
        sequence, written = self._sequence(tests), dict[int, int]()
        for test in (each for outer in sequence for each in self._coverage.inside(outer)):
            for holder in self._coverage.tests[test].writes:
                written.setdefault(holder, self._coverage.first_in[test])
        wider = tests.union(self._readers(state, written))
        # No digest shows that a flood left no trace.
        has_flood = self._runs_any(self._whole_sequence(state, tests, in_jvm=False), self._scope.floods)
        is_cheap = self._order.seconds(self._sequence(wider)) <= CHEAP_WIDENING * self._order.seconds(sequence)
        return wider if is_cheap or has_flood else tests

    def _may_have_missed_it(self, state: MutantState, sequence: list[int], outcome: Outcome) -> bool:
        kept_context = not outcome.had_new_context and any(map(self._scope.in_context, sequence))
        return kept_context or (not outcome.infected and self._runs_any(sequence, state.infecting))

    def _changed_holders(
        self, state: MutantState, sequence: list[int], outcome: Outcome, in_jvm: bool
    ) -> dict[int, int]:
        """The holders that the mutant left otherwise than the original does, each with where that began."""
        tests = self._coverage.tests
        differing = [
            (holder, test)
            for test, result in outcome.passed.items()
            for holder in {*result.writes, *tests[test].writes}
            if result.writes.get(holder) != tests[test].writes.get(holder)
        ]
        changed = dict.fromkeys(outcome.initialised, 0)
        has_run = {each for test in sequence for each in self._coverage.inside(test)}
        starts = {holder: self._coverage.first_in[test] for holder, test in reversed(differing)}
        if not in_jvm and not has_run.issuperset(self._readers(state, starts)) and self._is_control_worth_it(sequence):
            # A library sets a system property only once in a JVM, so coverage is not always the one to compare with.
            if tuple(sequence) not in self._loader_controls:
                control = require_control(self._runner, self._loader(state, sequence), sequence)
                self._loader_controls[tuple(sequence)] = control
            passed = self._loader_controls[tuple(sequence)].passed
            differing = [
                (holder, test)
                for holder, test in differing
                if test not in passed or passed[test].writes.get(holder) != outcome.passed[test].writes.get(holder)
            ]
        for holder, test in differing:
            changed[holder] = min(changed.get(holder, test), self._coverage.first_in[test])
        return changed

    def _is_control_worth_it(self, sequence: list[int]) -> bool:
        """A long one costs as much as running more tests would, so it is made only once it can serve again."""
        self._wanted_controls[tuple(sequence)] += 1
        return self._wanted_controls[tuple(sequence)] > 1 or self._order.seconds(sequence) < SECONDS_OF_A_JVM

    def _in_new_loader(self, state: MutantState, sequence: list[int], is_try: bool = False) -> Outcome:
        environment, state.had_new_loader = self._loader(state, sequence), True
        outcome = run_in_used_jvm(self._runner, state, environment, sequence)
        if outcome.failed is None:
            return outcome
        if learn_of_lost_tests(self._runner, outcome, sequence):
            return self._in_new_loader(state, findable(self._runner, sequence), is_try)
        failing = self._scope.up_to(outcome.failed, sequence)
        # The checks of a kill run all that came before the killer again, so it is first tried with less.
        is_long = self._order.seconds(failing[:-1]) > 2 * SECONDS_FOR_EARLIER_TESTS
        if is_long and not is_try and (failure := self._try_in_new_loader(state, [outcome.failed])):
            return failure
        return confirm(self._runner, state, environment, [failing], outcome, None)

    def _runs_any(self, sequence: Sequence[int], tests: Collection[int]) -> bool:
        return bool(tests) and not set(tests).isdisjoint(
            each for test in sequence for each in self._coverage.inside(test)
        )

    def _readers(self, state: MutantState, holders: dict[int, int]) -> list[int]:
        return [test for holder, start in holders.items() for test in self._scope.readers(holder, start, state.suite)]

    def _needs_jvm(self, state: MutantState, sequence: list[int]) -> bool:
        keeps_context = state.suite not in self._renewable and any(map(self._scope.in_context, sequence))
        return keeps_context or self._runs_any(sequence, list(self._health.need_new_jvm))

    @contextmanager
    def _restoring(self) -> Iterator[None]:
        """Where restoring does not work, the code after this goes on with a new class loader."""
        try:
            yield
        except NeedsNewLoader as need:
            if need.failed is not None:
                self._health.need_new_loader.add(need.failed)

    def _require_restorable(self, state: MutantState, tests: Iterable[int]) -> None:
        sequence = self._sequence(tests)
        holders = self._scope.changing_holders(sequence)
        if (
            state.reach.initialised
            or not self._health.unrestorable.isdisjoint(holders)
            or any(map(self._scope.in_context, sequence))
            or self._needs_jvm(state, sequence)
        ):
            raise NeedsNewLoader

    def _loader(self, state: MutantState, sequence: list[int]) -> Environment:
        worker = state.workers.warm(self._runner.tier.needs_optimising(sequence))
        return Environment(Way.NEW_LOADER, state.workers, worker)
