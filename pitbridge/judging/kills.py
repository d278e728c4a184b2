"""When a failure on a warm worker is a kill: only if the mutant caused it, and would in the build's state too."""

from collections.abc import Sequence
from typing import NamedTuple

from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.warm_runs import Remedy, WarmRuns
from pitbridge.model.trial import SIGNS_OF_A_TIME_LIMIT, Ending, Loader

# After a run that was broken off, a test that takes no longer than this shows whether the worker is still fit.
SECONDS_FOR_A_CHECK_UP = 0.1
CONTROLS_OF_A_NEW_KILLER, CONTROLS_OF_A_QUICK_NEW_KILLER = 2, 3
# Each kill on a warm worker needs a control of its own, and clean JVMs share one. That pays for a longer test.
LONGEST_WARM_CONTROL_SECONDS = 3.0
# Beside a new class loader, a library that loads the project's classes by name can get the old ones.
_SIGNS_OF_TWO_LOADERS = (
    *("ClassCastException", "ArrayStoreException", "ClassNotFoundException", "NoSuchMethodException", "IllegalAccess"),
    *("loader constraint", "ServiceConfigurationError", "argument type mismatch", "not an instance of"),
)
# The JVM says so of a failed cast whose classes have the same loader, or of which one is the JDK's.
_SIGNS_OF_A_PLAIN_CAST = (" are in unnamed module ", " of loader 'bootstrap'", " of loader 'platform'")
_NEEDS_OTHER_STATE = "its killer needs static state that a warm worker cannot give it"


class Doubt(NamedTuple):
    """A failure that a warm worker can neither count nor dismiss."""

    test: int
    reason: str
    met_a_limit: bool = False
    has_long_killer: bool = False


class KillCheck:
    """For one mutant. Each check gives a kill, a doubt, or None for a failure that the mutant did not cause."""

    def __init__(self, known: Knowledge, runs: WarmRuns, mutant: int, infecting: Sequence[int]) -> None:
        self._known, self._runs, self._mutant, self._infecting = known, runs, mutant, infecting
        self._coverage, self._health, self._state = known.coverage, known.health, known.state

    def of(self, failure: Outcome, asked: list[int], follows_control: bool) -> Outcome | Doubt | None:
        """With `follows_control`, the same tests passed on the original just before."""
        killer = failure.failed
        assert killer is not None
        if doubt := doubt_about(failure):
            is_cheap = self._known.order.seconds([killer]) < SECONDS_FOR_A_CHECK_UP
            if failure.ending in (Ending.SLOW, Ending.STALLED) and is_cheap and not self._passes([killer], Loader.SAME):
                self._recovered(self._known.with_steps([killer]), killer)
            return doubt
        if failure.ending == Ending.FINISHED and failure.effects and self._is_cheaper_in_a_clean_jvm(killer):
            return Doubt(killer, "its killer takes too long to be checked on a warm worker", has_long_killer=True)
        alone, whole = self._selection(killer), [self._coverage.class_of(killer)]
        is_plain_loop = (
            failure.ending == Ending.LOOPED
            and not self._coverage.in_context(killer)
            and all(self._coverage.runs_whole(asked, each) for each in self._known.with_steps([killer]))
        )
        if is_plain_loop or (follows_control and alone == asked and self._health.has_killed(killer)):
            return self._controlled(failure, alone)
        # An earlier mutant may have left something that made the test fail, and that its teardown then cleared.
        for tests in [alone, whole] if asked == whole != alone else [alone]:
            if tests != alone:
                # The killer has just run alone, and may have left something that only the rest of its class clears.
                self._runs.on_original(tests)
            again = self._runs.on_mutant(self._mutant, tests)
            if not again.all_passed:
                return doubt_about(again) or self._controlled(again, self._up_to_failure(tests, again))
            if tests == asked:
                return self._lapse(killer)
        return None

    def anew(self, tests: list[int], loader: Loader = Loader.THROWAWAY) -> Outcome | Doubt | None:
        """Runs the tests on the mutant in a new class loader or application context, and checks any failure.

        This is needed where the mutated code runs only once in a loader or context, or the tests pass only once there.
        """
        failure = self._runs.on_mutant(self._mutant, tests, loader)
        if failure.failed is None:
            return None
        if doubt := doubt_about(failure):
            return doubt
        tests, fork = self._up_to_failure(tests, failure), self._coverage.run_of(failure.failed).fork
        # What the tests of another JVM have left does not reach the killer in the build.
        if (own := [test for test in tests if self._coverage.run_of(test).fork == fork]) != tests:
            return self.anew(own, loader)
        passes = self._passes_anew(tests) if loader == Loader.THROWAWAY else self._passes(tests, loader)
        if not (failure.effects and passes):
            return Doubt(failure.failed, "a test failed in a new class loader or context, and on the original too")
        if loader == Loader.NEW_CONTEXTS and self._initialises_for(tests):
            return Doubt(failure.failed, _NEEDS_OTHER_STATE)
        return self._if_steady(failure, tests, loader)

    def after_writers(self, tests: list[int]) -> list[int]:
        """With the earlier tests that give the static fields which they read the build's values."""
        writers = self._state.earlier_writers(self._state.settings_read_by(tests), tests[0])
        usable = [each for each in reversed(writers) if each not in self._health.unfit]
        return self._known.with_steps([*self._known.order.within(usable, self._known.order.budget), *tests])

    def _up_to_failure(self, tests: list[int], failure: Outcome) -> list[int]:
        assert failure.failed is not None
        return [test for test in tests if self._coverage.first_in[test] <= failure.failed]

    def _is_cheaper_in_a_clean_jvm(self, killer: int) -> bool:
        """Never for a test that needs an application context, or state that earlier tests leave in the build."""
        state = self._state
        return (
            self._known.order.seconds([killer]) > LONGEST_WARM_CONTROL_SECONDS
            # A test that was slow only because the JVM was cold would be as slow in each clean one.
            and self._coverage.computes_for_long([killer])
            and not self._coverage.in_context(killer)
            and not (state.prerequisites(killer) or state.defaults_before(killer))
        )

    def _passes_anew(self, tests: list[int]) -> bool:
        """A new class loader is the same for every mutant, so one control serves all."""
        if tuple(tests) not in self._health.pass_in_new_loader and self._passes(tests, Loader.THROWAWAY):
            self._health.pass_in_new_loader.add(tuple(tests))
        return tuple(tests) in self._health.pass_in_new_loader

    def _selection(self, killer: int) -> list[int]:
        """The tests to run in order to repeat the failure of `killer` away from its batch.

        The killer may read a cache or buffer that an earlier test fills, and in the build the mutant would change that
        too. So the nearest such test that the mutant infects runs first, if it is quick.
        """
        scratch = self._state.scratch_read_by(killer)
        writers = (each for each in reversed(self._infecting) if scratch and each < self._coverage.first_in[killer])
        nearest = next((each for each in writers if self._writes_any(each, scratch)), None)
        is_cheap = nearest is not None and self._known.order.seconds([nearest]) < self._known.order.budget / 10
        tests = self._known.with_steps([nearest, killer] if nearest is not None and is_cheap else [killer])
        if not self._coverage.in_context(killer):
            return tests
        # A context seldom starts in a new class loader, so the last test that sets the fields runs again in this one.
        return self._known.with_steps([*self._infected_writers(tests)[-1:], *tests])

    def _infected_writers(self, tests: list[int]) -> list[int]:
        """The earlier tests that set static fields which these read, and in which the mutant changes a value."""
        writers = self._state.earlier_writers(self._state.settings_read_by(tests), tests[0])
        return sorted(set(writers).intersection(self._infecting))

    def _writes_any(self, test: int, holders: int) -> bool:
        return any(holders >> holder & 1 for holder in self._coverage.tests[test].writes)

    def _controlled(self, failure: Outcome, tests: list[int]) -> Outcome | Doubt | None:
        """A control is a run of the same tests on the original. If it fails, a failure on the mutant proves nothing."""
        killer = failure.failed
        assert killer is not None
        control = self._control(tests, killer)
        if not control.all_passed:
            if (recovered := self._recovered(tests, killer)) is None:
                if killer in self._health.need_new_loader:
                    return self.anew(tests)
                return Doubt(killer, "a test failed on the original too") if failure.effects else None
            control, failure = recovered, self._runs.on_mutant(self._mutant, tests)
            if failure.failed is None or doubt_about(failure):
                return doubt_about(failure)
        if not failure.effects:
            return Doubt(killer, "a test failed before the mutant had taken effect")
        failure.entered |= control.entered
        kill = self._if_steady(failure, tests, Loader.SAME)
        return kill if isinstance(kill, Doubt) else self._in_builds_state(kill, tests, control)

    def _recovered(self, tests: list[int], failed: int) -> Outcome | None:
        """Tries each remedy on the worker until the tests pass on the original twice in a row, and returns that pass.

        If none helps, it returns None and blames the test `failed`. That test then either gets a new class loader for
        each run, or leaves the screen.
        """
        for remedy in self._runs.remedies(tests):
            if not self._passes(tests, Loader.SAME):
                continue
            if (control := self._control(tests, failed)).all_passed:
                return control
            if remedy == Remedy.NEW_LOADER:
                self._health.need_new_loader.add(failed)
                return None
        self._health.strike(failed)
        return None

    def _if_steady(self, failure: Outcome, tests: list[int], loader: Loader) -> Outcome | Doubt:
        assert failure.failed is not None
        if self._health.is_steady(
            failure.failed,
            lambda: not self._runs.on_mutant(self._mutant, tests, loader).all_passed,
            # The mutant itself may spoil the worker, which says nothing against the test.
            lambda: self._passes(tests, loader) or self._passes(tests, Loader.RENEWED),
            is_warm=True,
        ):
            return failure
        return self._lapse(failure.failed)

    def _in_builds_state(self, kill: Outcome, tests: list[int], control: Outcome) -> Outcome | Doubt | None:
        """The worker's static fields were made by the original, and by tests in another order.

        Where the build would have others, the kill must recur in a new class loader, after the tests that make them.
        """
        differing = self._state.differing(tests, control.digests)
        self._runs.history.is_spoilt |= bool(self._state.never_change(differing))
        if self._coverage.in_context(tests[-1]):
            return Doubt(tests[-1], _NEEDS_OTHER_STATE) if self._initialises_for(tests) else kill
        shapes_state = self._infected_writers(tests) or self._initialises_for(tests)
        if not shapes_state and (not differing or self._recurs_in_second_loader(kill, tests)):
            return kill
        sequence = self.after_writers(tests)
        again = self._runs.on_mutant(
            self._mutant, sequence, Loader.THROWAWAY if shapes_state else Loader.SECOND_RENEWED
        )
        if again.failed is None or doubt_about(again):
            return doubt_about(again)
        if not _is_same_failure(kill, again) and not self._passes_anew(sequence):
            return Doubt(again.failed, _NEEDS_OTHER_STATE)
        kill.entered |= again.entered
        return kill

    def _recurs_in_second_loader(self, kill: Outcome, tests: list[int]) -> bool:
        """The loader that was made for an earlier kill serves again, if its static fields are right for these tests."""
        if not self._runs.history.has_second_loader:
            return False
        again = self._runs.on_mutant(self._mutant, tests, Loader.SECOND, self._state.settings_read_by(tests))
        if again.failed is None or doubt_about(again) or self._state.differing(tests, again.digests):
            return False
        kill.entered |= again.entered
        return _is_same_failure(kill, again) or (bool(again.effects) and self._passes(tests, Loader.SECOND))

    def _initialises_for(self, tests: list[int]) -> bool:
        return any(self._state.reads(test) & self._state.initialised_by(self._mutant) for test in tests)

    def _lapse(self, test: int) -> Doubt:
        self._health.note_warm_lapse(test)
        return Doubt(test, "a test both failed and passed on it")

    def _control(self, tests: list[int], killer: int) -> Outcome:
        """A test may fail on what its own last run left, and pass again once a garbage collection has removed that.

        So one that has not killed before must pass several times in a row.
        """
        is_quick = self._known.order.seconds(tests) < SECONDS_FOR_A_CHECK_UP
        first = self._runs.on_original(tests, holders=self._state.settings_read_by(tests))
        if not first.all_passed or self._health.has_killed(killer):
            return first
        for _ in range(1, CONTROLS_OF_A_QUICK_NEW_KILLER if is_quick else CONTROLS_OF_A_NEW_KILLER):
            if not (again := self._runs.on_original(tests)).all_passed:
                return again
        return first

    def _passes(self, tests: list[int], loader: Loader) -> bool:
        return self._runs.on_original(tests, loader).all_passed


def _is_same_failure(kill: Outcome, again: Outcome) -> bool:
    """A failure with the same message as before is the mutant's, and not another class loader's."""
    return (again.failed, again.failure) == (kill.failed, kill.failure) and ": " in kill.failure and bool(again.effects)


def doubt_about(failure: Outcome) -> Doubt | None:
    """A doubt if the run ended in a way that a warm worker cannot count as a kill, and otherwise None.

    Slowness, a crash or a class loader error may come from an earlier mutant, the probes or a new loader. A run that
    was stopped before it changed a file has no result at all.
    """
    if failure.failed is None:
        return None
    if failure.ending == Ending.BLOCKED:
        return Doubt(failure.failed, "it changes a file that the tests otherwise leave alone")
    has_own_limit = failure.ending == Ending.FINISHED and any(each in failure.failure for each in SIGNS_OF_A_TIME_LIMIT)
    if failure.ending in (Ending.SLOW, Ending.STALLED) or has_own_limit:
        return Doubt(failure.failed, "it works or waits far longer than the original", met_a_limit=True)
    if failure.ending not in (Ending.FINISHED, Ending.LOOPED) or "OutOfMemoryError" in failure.failure:
        return Doubt(failure.failed, "its warm worker crashed, hung or ran out of memory", failure.met_a_limit)
    is_plain_cast = "cannot be cast" in failure.failure and any(
        each in failure.failure for each in _SIGNS_OF_A_PLAIN_CAST
    )
    if failure.in_new_loader and not is_plain_cast and any(sign in failure.failure for sign in _SIGNS_OF_TWO_LOADERS):
        return Doubt(failure.failed, "a new class loader may have caused its failure")
    return None
