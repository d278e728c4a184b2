"""Runs a mutant from the start, in a new class loader or a new JVM, with tests in the order of the build."""

from collections.abc import Collection, Iterable, Sequence

from pitbridge.judging.compiler_tier import CompilerTier
from pitbridge.judging.diagnosis import diagnose
from pitbridge.judging.kills import confirm, is_steady, is_too_slow, require_control, run_in_used_jvm
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import TestOrder
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.time_limits import Cost
from pitbridge.judging.ways import NeedsNewJvm, Way
from pitbridge.model.bitsets import members
from pitbridge.model.coverage import NO_GROUP
from pitbridge.model.trial import Ending

_CUT_SHORT = (Ending.LOOPED, Ending.HUNG, Ending.OVERDUE)
# A control in a new JVM runs on past the killer if that costs no more than this, so that it serves other kills too.
SECONDS_OF_A_JVM = 2.0
# A single crash may be the machine's doing.
CRASHES_TO_COUNT = 2


class IsolatedRun:
    def __init__(self, runner: Runner, order: TestOrder, tier: CompilerTier) -> None:
        self._runner, self._order, self._tier = runner, order, tier
        self._coverage, self._scope, self._health = runner.coverage, runner.scope, runner.health
        # Runs that passed on the original. A new JVM is the same for every mutant.
        self._controls: dict[tuple[int, ...], Outcome] = {}
        self._loader_controls: dict[tuple[int, ...], Outcome] = {}

    def quick_failure(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        """A try with a few likely killers, and as much of what comes before them as is cheap."""
        needed = [*tests, *(each for test in tests for each in self._health.needs.get(test, ()))]
        earlier = self._order.affordable(self._scope.prerequisites(needed, self._health.needs))
        sequence = self._findable([*needed, *earlier])
        if self._needs_jvm(sequence):
            return None
        outcome = self._in_new_loader(state, sequence)
        return None if outcome.all_passed else outcome

    def first_failure(self, state: MutantState) -> Outcome | None:
        """The tests that were set aside for isolation, and then all that can see what the mutant left."""
        tests = {*(state.isolated - state.settled), *self._scope.file_readers(state.infecting)}
        tests.update(self._readers(state, dict.fromkeys(members(state.reach.initialised), 0)))
        return self._with_affected_tests(state, tests, in_jvm=False)

    def in_new_jvm(self, state: MutantState, tests: Sequence[int]) -> Outcome | None:
        """For tests that a warm worker could not settle. If they pass here, it may go on with the others."""
        wholes = set(map(self._scope.whole_group, tests))
        if wholes != set(tests) and not (outcome := self._in_new_jvm(state, tests)).all_passed:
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
        while (wider := self._sequence(map(self._scope.whole_group, tests))) != sequence:
            sequence = wider
            if in_jvm:
                outcome = self._in_new_jvm(state, sequence)
            elif self._needs_jvm(sequence):
                raise NeedsNewJvm("it meets static state, and a new class loader does not suit its tests")
            else:
                outcome = self._in_new_loader(state, sequence)
                if outcome.all_passed and not outcome.infected and self._runs_any(sequence, state.infecting):
                    raise NeedsNewJvm("its code runs only once in a JVM", any_test=True)
            if not outcome.all_passed:
                return outcome
            tests.update(outcome.must_run_whole)
            tests.update(self._readers(state, self._changed_holders(state, sequence, outcome, in_jvm)))
            if outcome.changed_files or (in_jvm and state.leaks_threads):
                tests.update(self._scope.classes(state.suite))
        return None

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
        if differing and not in_jvm:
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

    def _in_new_loader(self, state: MutantState, sequence: list[int]) -> Outcome:
        environment, state.had_new_loader = self._loader(state, sequence), True
        outcome = run_in_used_jvm(self._runner, state, environment, sequence)
        self._tier.learn_from(outcome)
        if outcome.failed is None:
            return outcome
        if self._learn_of_lost_tests(outcome, sequence):
            return self._in_new_loader(state, self._findable(sequence))
        return confirm(self._runner, state, environment, [self._scope.up_to(outcome.failed, sequence)], outcome, None)

    def _in_new_jvm(self, state: MutantState, tests: Sequence[int]) -> Outcome:
        """A pass, or a failure for which the mutant is to blame. Every other failure leads to another run."""
        measured, crashes = Cost(), 0
        while sequence := self._sequence(tests):
            if state.is_slow and not measured.seconds:
                measured = self._control(state, sequence, sequence).cost
            way = Way.TIMED_JVM if state.is_slow else Way.NEW_JVM
            environment = Environment(way, state.workers, exclusive=state.changes_files, measured=measured)
            outcome = state.run(self._runner, environment, sequence)
            if outcome.failed is None or outcome.ending == Ending.NOT_VIABLE:
                return outcome
            if self._learn_of_lost_tests(outcome, sequence) or _learn_how_to_run(state, outcome):
                continue
            if outcome.ending == Ending.CRASHED and (crashes := crashes + 1) < CRASHES_TO_COUNT:
                continue
            if not self._coverage.runs_whole(sequence, outcome.failed) and self._health.can_kill(outcome.failed):
                # A group failed of which only a part ran. The build runs all of it, so that is what counts.
                tests = [*tests, outcome.failed]
                continue
            failing = self._scope.up_to(outcome.failed, sequence)
            control = self._control(state, failing, sequence)
            if control.failed is not None:
                tests = self._after_failed_control(state, control.failed, tests, sequence)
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

    def _sequence(self, tests: Iterable[int]) -> list[int]:
        usable = {test for test in tests if self._health.can_kill(test)}
        needs = {group: self._needs_within(group) for group in usable} if self._health.needs else {}
        return self._findable([*usable, *self._scope.prerequisites(usable, self._health.needs | needs)])

    def _findable(self, tests: Sequence[int]) -> list[int]:
        """In the build's order, with its group in place of a test whose name varies."""
        groups = {group for test in tests for group in self._coverage.groups_around(test)}
        return self._scope.outermost([*tests, *(groups & self._health.found_only_whole)])

    def _learn_of_lost_tests(self, failure: Outcome, sequence: list[int]) -> bool:
        """Whether a test before the failed one was not found, so that the failure may come of its absence."""
        assert failure.failed is not None
        coverage = self._coverage
        lost = [test for test in failure.unseen(sequence) if test < coverage.first_in[failure.failed]]
        self._health.found_only_whole.update({coverage.group_of[test] for test in lost} - {NO_GROUP})
        return self._findable(sequence) != sequence

    def _needs_within(self, group: int) -> tuple[int, ...]:
        inside = self._coverage.inside(group)
        return tuple(each for test, needs in list(self._health.needs.items()) if test in inside for each in needs)

    def _starts_with(self, known: Sequence[int], failing: list[int]) -> bool:
        singles = self._coverage.singles(failing)
        is_same = self._coverage.singles(list(known))[: len(singles)] == singles
        return is_same and self._coverage.runs_whole(known, failing[-1])

    def _runs_any(self, sequence: Sequence[int], tests: Collection[int]) -> bool:
        return not set(tests).isdisjoint(each for test in sequence for each in self._coverage.inside(test))

    def _readers(self, state: MutantState, holders: dict[int, int]) -> list[int]:
        return [test for holder, start in holders.items() for test in self._scope.readers(holder, start, state.suite)]

    def _needs_jvm(self, sequence: list[int]) -> bool:
        return any(map(self._scope.in_context, sequence)) or self._runs_any(sequence, list(self._health.need_new_jvm))

    def _loader(self, state: MutantState, sequence: list[int]) -> Environment:
        worker = state.workers.warm(optimising=bool(self._tier.split(sequence)[1]))
        return Environment(Way.NEW_LOADER, state.workers, worker)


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
