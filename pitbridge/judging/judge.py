"""Gives one mutant its verdict, in the cheapest way whose conditions hold."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from itertools import groupby

from pitbridge.judging.diagnosis import recheck_killers
from pitbridge.judging.health import TestHealth
from pitbridge.judging.isolated_run import IsolatedRun
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import MutantLocation, TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.scope import Scope
from pitbridge.judging.survival import Survival
from pitbridge.judging.time_limits import PitLimit, TimeLimits
from pitbridge.judging.warm_run import WarmRun
from pitbridge.judging.ways import NeedsNewJvm, Way
from pitbridge.judging.workers import Workers
from pitbridge.model.bitsets import bits, packed, union
from pitbridge.model.coverage import Coverage
from pitbridge.model.trial import Ending
from pitbridge.model.verdict import Source, Status, Verdict

TRIES_OF_A_FLAKY_TEST = 5
# Once this many new JVMs have each settled a few tests, one more runs all of them.
NEW_JVMS_FOR_SINGLE_TESTS = 3
_STATUS_BY_ENDING = {
    Ending.FINISHED: Status.KILLED,
    Ending.LOOPED: Status.TIMED_OUT,
    Ending.HUNG: Status.TIMED_OUT,
    Ending.OVERDUE: Status.TIMED_OUT,
    Ending.OUT_OF_MEMORY: Status.MEMORY_ERROR,
    Ending.CRASHED: Status.RUN_ERROR,
    Ending.NOT_VIABLE: Status.NON_VIABLE,
}


@dataclass(frozen=True)
class Facts:
    """What the export found."""

    coverage: Coverage
    # For each mutant.
    locations: Sequence[MutantLocation]
    # For each suite.
    pit_limits: Sequence[PitLimit]
    # The mutants that have no switch.
    unwoven: Collection[int] = ()
    # Whether trials can run side by side.
    is_parallel: bool = False
    # The parts of a footprint that use no state but the project's static fields.
    self_contained: int = 0
    # The suites whose application contexts can be built anew in a warm JVM.
    renewable: Collection[int] = ()


class Judge:
    def __init__(self, facts: Facts, lend_workers: Callable[[int], AbstractContextManager[Workers]]) -> None:
        """`lend_workers` is given a suite's number."""
        coverage = facts.coverage
        self.health = TestHealth(coverage)
        self._facts, self._coverage, self._lend_workers = facts, coverage, lend_workers
        self._scope = Scope(coverage)
        self._runner = Runner(
            coverage,
            self._scope,
            self.health,
            TimeLimits(coverage, facts.pit_limits),
            facts.unwoven,
            facts.self_contained,
        )
        self._order = TestOrder(coverage, facts.locations)
        self._isolated = IsolatedRun(self._runner, self._order, facts.renewable)
        self._warm = WarmRun(self._runner, self._order, self._isolated)
        self._survival = Survival(self._runner, self._order)

    def verdict(self, mutant: int, earlier: Verdict | None = None) -> Verdict:
        """`earlier` is the verdict of a survivor, some of whose tests have since changed."""
        tests, passed = self._coverage.tests, set(earlier.passed_classes if earlier else ())
        hits = list(self._coverage.of(mutant))
        states = []
        for suite, own in groupby(hits, lambda hit: tests[hit.test].suite):
            all_hits = list(own)
            reach = self._scope.reach(mutant, (hit.test for hit in all_hits if hit.infections))
            has_met = set() if reach.initialised or reach.writers else passed
            with self._lend_workers(suite) as workers:
                unmet = [hit for hit in all_hits if tests[hit.test].test_class not in has_met]
                states.append(state := MutantState(mutant, suite, workers, unmet, reach))
                exclusive = set(self.health.exclusive)
                if failure := self._first_failure(state):
                    return self._detected(state, failure, exclusive)
                if reason := self._why_no_verdict(state):
                    return Verdict(Status.STARTED, note=reason)
        return self._survived(states, earlier if passed else None)

    def recheck_killers(self) -> None:
        for suite, killers in groupby(self.health.take_new_killers(), lambda test: self._coverage.tests[test].suite):
            with self._lend_workers(suite) as workers:
                recheck_killers(self._runner, workers, list(killers))

    def seconds_by_test(self) -> dict[str, float]:
        """What each test has taken in all, on mutants and on the original."""
        tests = self._coverage.tests
        return {tests[test].full_name: seconds for test, seconds in self._runner.seconds_by_test.items()}

    def _first_failure(self, state: MutantState) -> Outcome | None:
        for _ in range(NEW_JVMS_FOR_SINGLE_TESTS):
            try:
                return self._on_warm_workers(state)
            except NeedsNewJvm as need:
                if need.in_context:
                    with suppress(NeedsNewJvm):
                        state.note = "run in a new context: its code runs while the context is built"
                        return self._isolated.in_new_context(state)
                state.note = f"run in a new JVM: {need}"
                if need.any_test or not need.tests:
                    return self._isolated.all_in_new_jvm(state, need.any_test)
                if failure := self._isolated.in_new_jvm(state, need.tests):
                    return failure
        return self._isolated.all_in_new_jvm(state, any_test=False)

    def _on_warm_workers(self, state: MutantState) -> Outcome | None:
        failure = (
            self._warm.first_failure(state, state.infecting)
            or self._warm.first_failure(state, self._survival.unsteady_tests(state))
            or self._isolated.first_failure(state)
        )
        if failure is None:
            self._survival.require_warm_passes_count(state)
        return failure

    def _why_no_verdict(self, state: MutantState) -> str:
        """No test has killed the mutant. Says why it still cannot count as a survivor, or gives an empty text."""
        coverage, health = self._coverage, self.health
        tests = coverage.singles(state.infecting) + state.infecting if health.broken or health.record.flaky else []
        if broken := [test for test in tests if test in health.broken]:
            return f"{coverage.tests[broken[0]].full_name} now fails without any mutant"
        if tests and not any(map(health.can_kill, coverage.singles(state.infecting))):
            environment = Environment(Way.NEW_JVM, state.workers, exclusive=state.changes_files)
            tries = (state.run(self._runner, environment, tests[:1]) for _ in range(TRIES_OF_A_FLAKY_TEST))
            if not any(tests[0] in outcome.passed for outcome in tries):
                return "only flaky tests cover it, and they did not pass"
        return ""

    def _detected(self, state: MutantState, failure: Outcome, exclusive: set[int]) -> Verdict:
        killer = failure.failed
        assert killer is not None
        self._order.learn_kill(state.mutant, killer)
        ran_exclusively = not self._facts.is_parallel or killer in exclusive or state.changes_files
        self.health.note_kill(state.mutant, killer, concurrent=not ran_exclusively)
        if self.health.must_prove(killer) and failure.ending != Ending.FINISHED:
            self.health.mark_proven(killer)
        is_traced = failure.failure and not state.note and state.mutant not in self._facts.unwoven
        return Verdict(
            _STATUS_BY_ENDING[failure.ending],
            killing_test=self._coverage.tests[killer].full_name,
            note=_note(state),
            changed_files=tuple(state.changed_files),
            footprint=packed(failure.entered) if is_traced and killer not in self.health.needs else None,
        )

    def _survived(self, states: list[MutantState], earlier: Verdict | None) -> Verdict:
        note = next(filter(None, map(_note, states)), "")
        # Reuse follows only the tests that cover a mutant, so it cannot keep a survivor that had to meet others.
        is_traced = not any(state.note or state.isolated or state.reach.initialised for state in states)
        new_methods = union(state.new_methods for state in states) | bits((earlier and earlier.footprint) or b"")
        verdict = Verdict(Status.SURVIVED, note=note, footprint=packed(new_methods) if is_traced else None)
        verdict = replace(verdict, changed_files=tuple(file for state in states for file in state.changed_files))
        if any(state.tried for state in states):
            return verdict
        return replace(verdict, source=Source.REUSED if earlier else Source.PROVED)


def _note(state: MutantState) -> str:
    if state.note or not (state.had_new_loader or state.was_restored):
        return state.note
    return f"run {'in a new class loader' if state.had_new_loader else 'from snapshots'}: its tests share static state"
