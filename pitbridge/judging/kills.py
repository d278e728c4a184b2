"""When a failure on a mutant is a kill: only if the mutant caused it."""

from collections.abc import Sequence
from dataclasses import replace

from pitbridge.judging.diagnosis import diagnose
from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.ways import NeedsNewJvm, NeedsNewLoader, TooSlow, Way
from pitbridge.model.bitsets import union
from pitbridge.model.trial import SIGNS_OF_A_TIME_LIMIT, Ending

_SIGNS_OF_SHARING = ("BindException", "already in use", "FileAlreadyExists", "OverlappingFileLock")
# Beside a new class loader, a library that loads the project's classes by name can get the old ones.
_SIGNS_OF_TWO_LOADERS = (
    *("ClassCastException", "ArrayStoreException", "ClassNotFoundException", "NoSuchMethodException", "IllegalAccess"),
    *("loader constraint", "ServiceConfigurationError", "argument type mismatch", "not an instance of"),
)


def run_in_used_jvm(runner: Runner, state: MutantState, environment: Environment, tests: Sequence[int]) -> Outcome:
    """Runs the mutant on a warm worker. Earlier mutants may cause a crash, a hang or a slow run, so those raise."""
    require_alive(environment)
    outcome = state.run(runner, replace(environment, is_impatient=state.is_slow), tests)
    first = [] if outcome.failed is None else [outcome.failed]
    if outcome.ending == Ending.BLOCKED:
        state.changes_files = True
        raise NeedsNewJvm("it changes a file that the tests otherwise leave alone", any_test=True)
    if is_too_slow(outcome):
        state.slow_tests += first
        raise TooSlow(first)
    require_alive(environment, first)
    if environment.way == Way.NEW_LOADER and any(sign in outcome.failure for sign in _SIGNS_OF_TWO_LOADERS):
        raise NeedsNewJvm("the new class loader may have caused its failure", first)
    return outcome


def is_too_slow(outcome: Outcome) -> bool:
    # Probes slow the code down, so a test's own time limit may end a mutant that the build lets pass.
    has_own_limit = outcome.ending == Ending.FINISHED and any(each in outcome.failure for each in SIGNS_OF_A_TIME_LIMIT)
    return outcome.ending == Ending.SLOW or has_own_limit


def require_alive(environment: Environment, first: Sequence[int] = ()) -> None:
    if environment.worker is not None and not environment.worker.is_alive:
        raise NeedsNewJvm("its warm worker crashed, hung or ran out of memory", first)


def hints_at_sharing(outcome: Outcome) -> bool:
    return any(sign in outcome.failure for sign in _SIGNS_OF_SHARING)


def require_control(runner: Runner, environment: Environment, tests: Sequence[int]) -> Outcome:
    """A control is a run on the original in the same environment. If it fails, a failure there proves nothing."""
    require_alive(environment, tests[-1:])
    control = runner.run(environment, tests)
    if control.failed is not None:
        assert environment.worker is not None
        if environment.way == Way.RESTORED and environment.worker.is_alive:
            raise NeedsNewLoader(control.failed)
        environment.worker.end()
        is_known = not diagnose(runner, environment.workers, control.failed)
        if is_known and environment.way == Way.NEW_LOADER:
            runner.health.need_new_jvm.add(control.failed)
        raise NeedsNewJvm("a test failed on the original too", tests[-1:])
    return control


def confirm(
    runner: Runner,
    state: MutantState,
    environment: Environment,
    selections: Sequence[Sequence[int]],
    first: Outcome,
    control: Outcome | None,
) -> Outcome:
    """Checks a failure on a warm worker. `control` is a pass of the first selection on the original just before.

    Each of `selections` ends with the test that failed. A later one has more before it, in case that matters.
    """
    killer, health = selections[0][-1], runner.health
    if hints_at_sharing(first):
        health.exclusive.add(killer)
    is_suspect = not first.infected or hints_at_sharing(first) or killer in first.must_run_whole
    if not (is_suspect or control) and _began_clean(runner, environment, selections[0], first):
        return _clean_kill(runner, state, environment, selections[0], first)
    # An earlier mutant may have left something that made the test fail, and that its teardown then cleared.
    is_clear = first.ending == Ending.LOOPED or (environment.way == Way.NEW_LOADER and health.has_killed(killer))
    needs_repeat = is_suspect or not (control or is_clear)
    for tests in selections:
        # The repeat comes before the control, or a test that fails every other time would pass for a killer.
        failure = run_in_used_jvm(runner, state, environment, tests) if needs_repeat else first
        if failure.failed is not None and failure.infected:
            control = control or require_control(runner, environment, tests)
            tests = runner.scope.up_to(failure.failed, tests)
            if not is_steady(runner, state, environment, tests, failure):
                raise NeedsNewJvm("a test that failed on it is flaky, or does not pass twice in a JVM")
            failure.entered |= control.entered
            return failure
        control = None
    diagnose(runner, environment.workers, killer)
    raise NeedsNewJvm("a test failed on it once, and then passed or had not met it")


def needs_no_control(runner: Runner, tests: Sequence[int]) -> bool:
    health = runner.health
    is_suspect = tests[-1] in health.diagnosed or health.must_prove(tests[-1]) or tests[-1] in health.need_new_loader
    return not is_suspect and all(map(runner.is_self_contained, tests))


def _began_clean(runner: Runner, environment: Environment, tests: Sequence[int], failure: Outcome) -> bool:
    """Whether the tests can have seen nothing but the mutant and the static state that they see in the build."""
    if not failure.saw_all_state or "NoClassDefFoundError" in failure.failure or not needs_no_control(runner, tests):
        return False
    if environment.way != Way.WARM:
        return True
    # Other tests of the batch may have changed that state, or an object that their group shares.
    earlier = [result for result in failure.passed.values() if result.sharing is None]
    shares = runner.scope.whole_group(tests[-1]) != tests[-1]
    return len(tests) == 1 and not any(shares or result.writes for result in earlier)


def _clean_kill(
    runner: Runner, state: MutantState, environment: Environment, tests: Sequence[int], failure: Outcome
) -> Outcome:
    assert environment.worker is not None
    run = (environment.way, environment.way == Way.WARM and environment.worker.history.defaults, *tests)
    if controlled := runner.health.is_control_due(run):
        require_control(runner, environment, tests)
    runner.health.note_clean_kill(run, state.mutant, tests[-1], controlled=controlled)
    failure.entered |= union(map(runner.scope.footprint, tests))
    return failure


def is_steady(
    runner: Runner, state: MutantState, environment: Environment, tests: Sequence[int], first: Outcome
) -> bool:
    """Where the killer is suspect, it must fail on the mutant and pass on the original time after time."""
    killer, health = tests[-1], runner.health
    while health.must_prove(killer):
        failures, passes = health.repeats_needed(killer) if first.ending == Ending.FINISHED else (0, 0)
        if max(failures, passes) <= 0:
            health.mark_proven(killer)
            break
        require_alive(environment, [killer])
        on_mutant = failures > passes
        outcome = state.run(runner, environment, tests) if on_mutant else runner.run(environment, tests)
        if outcome.all_passed != on_mutant:
            health.note_repeat(killer, failed=on_mutant)
        elif on_mutant or environment.worker is None:
            # It has both passed and failed on the same code, in the same environment.
            health.mark_flaky(killer if outcome.failed is None else outcome.failed)
            return False
        else:
            # The mutant itself may have spoilt the worker.
            environment.worker.end()
            diagnose(runner, environment.workers, killer)
            return False
    return health.can_kill(killer)
