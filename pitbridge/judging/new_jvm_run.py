"""Runs tests on a mutant in a new JVM, and checks a failure there against the original in another."""

from collections.abc import Sequence
from functools import partial

from pitbridge.judging.diagnosis import diagnose
from pitbridge.judging.kills import is_steady, is_too_slow
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.sequences import learn_of_lost_tests, with_cheap_prerequisites, with_prerequisites
from pitbridge.judging.time_limits import Cost
from pitbridge.judging.ways import Way
from pitbridge.model.trial import Ending

_CUT_SHORT = (Ending.LOOPED, Ending.HUNG, Ending.OVERDUE)
# A control in a new JVM runs on past the killer if that costs no more than this, so that it serves other kills too.
SECONDS_OF_A_JVM = 2.0
# A single crash may be the machine's doing.
CRASHES_TO_COUNT = 2


class NewJvmRun:
    def __init__(self, runner: Runner, order: TestOrder) -> None:
        self._runner, self._order = runner, order
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health
        self._sequence = partial(with_prerequisites, runner)
        # Runs that passed on the original. A new JVM is the same for every mutant.
        self._controls: dict[tuple[int, ...], Outcome] = {}

    def run(self, state: MutantState, tests: Sequence[int], is_try: bool = False) -> Outcome:
        """A pass, or a failure for which the mutant is to blame. Every other failure leads to another run."""
        measured, crashes = Cost(), 0
        while whole := self._sequence(tests):
            sequence = with_cheap_prerequisites(self._runner, self._order, tests) if is_try else whole
            if state.is_slow and not measured.seconds:
                measured = self._control(state, sequence, sequence).cost
            way = Way.TIMED_JVM if state.is_slow else Way.NEW_JVM
            environment = Environment(way, state.workers, exclusive=state.changes_files, measured=measured)
            outcome = state.run(self._runner, environment, sequence)
            if outcome.failed is None or outcome.ending == Ending.NOT_VIABLE:
                return outcome
            if learn_of_lost_tests(self._runner, outcome, sequence) or _learn_how_to_run(state, outcome):
                continue
            if outcome.ending == Ending.CRASHED and (crashes := crashes + 1) < CRASHES_TO_COUNT:
                continue
            if not self._coverage.runs_whole(sequence, outcome.failed) and self._health.can_kill(outcome.failed):
                # A group failed of which only a part ran. The build runs all of it, so that is what counts.
                tests = [*tests, outcome.failed]
                continue
            failing = self._scope.up_to(outcome.failed, sequence)
            control = self._control(state, failing, sequence)
            if control.failed is not None and sequence != whole:
                is_try = False
            elif control.failed is not None:
                tests = self._after_failed_control(state, control.failed, tests, whole)
            elif outcome.ending in _CUT_SHORT and not measured.seconds and self._took_far_longer(control, sequence):
                # The time limits were too tight for a new JVM.
                measured = control.cost
            elif outcome.ending == Ending.FINISHED and not outcome.infected:
                # It failed before the mutant had made any difference, and passed on the original.
                self._health.mark_flaky(outcome.failed)
            elif is_steady(self._runner, state, environment, failing, outcome):
                return outcome
        return Outcome(Ending.FINISHED)

    def _control(self, state: MutantState, failing: list[int], sequence: list[int]) -> Outcome:
        for known, control in list(self._controls.items()):
            if self._starts_with(known, failing):
                return control
        cost = self._runner.limits.cost
        tests = sequence if cost(sequence).seconds - cost(failing).seconds <= SECONDS_OF_A_JVM else failing
        control = self._runner.run(Environment(Way.NEW_JVM, state.workers), tests)
        if control.all_passed:
            self._controls[tuple(tests)] = control
        return control

    def _after_failed_control(
        self, state: MutantState, failed: int, tests: Sequence[int], sequence: list[int]
    ) -> Sequence[int]:
        if diagnose(self._runner, state.workers, failed) or self._sequence(tests) != sequence:
            return tests
        # It passes by itself, so the tests before it spoil it. They have passed on the mutant, and are left out.
        rest = [test for test in tests if test >= failed]
        if self._sequence(rest) == self._sequence(tests):
            self._health.broken.add(failed)
        return rest

    def _took_far_longer(self, control: Outcome, sequence: list[int]) -> bool:
        return control.cost.is_far_above(self._runner.limits.cost(sequence))

    def _starts_with(self, known: Sequence[int], failing: list[int]) -> bool:
        singles = self._coverage.singles(failing)
        is_same = self._coverage.singles(list(known))[: len(singles)] == singles
        return is_same and self._coverage.runs_whole(known, failing[-1])


def _learn_how_to_run(state: MutantState, failure: Outcome) -> bool:
    """Whether the run was stopped because the mutant needs the machine for itself, or must be timed without probes."""
    assert failure.failed is not None
    if failure.ending == Ending.BLOCKED:
        state.changes_files = True
        return True
    if is_too_slow(failure) and not state.is_slow:
        state.slow_tests.append(failure.failed)
        return True
    return False
