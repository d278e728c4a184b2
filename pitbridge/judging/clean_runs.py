"""Runs tests under the build's conditions, and judges a single mutant there."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from pitbridge.judging.jvms import Jvms
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.judging.outcome import Outcome, OutcomeReader
from pitbridge.judging.time_limits import HANG_SECONDS
from pitbridge.model.trial import CleanRun, Ending, TimeLimit

# A test that has varied runs this often on the original, if these seconds allow it.
REPEATS_OF_A_SUSPECT, SECONDS_FOR_REPEATS = 6, 10.0


class CleanRuns:
    def __init__(self, known: Knowledge, jvms: Jvms) -> None:
        self._known, self._jvms = known, jvms
        self._coverage, self._health = known.coverage, known.health
        # A clean JVM is the same for every mutant, so one control serves all.
        self._controls: dict[tuple[tuple[int, ...], bool], Outcome] = {}
        # For each mutant that is slow and yet passes, what it took in each class. It is no timeout from then on.
        self.slow_passes: dict[int, dict[int, float]] = {}
        # For each mutant in `slow_passes`, the units that it passed alone. It need not pass these again in a pool that
        # keeps it apart from close mutants.
        self.passed_alone: dict[int, frozenset[int]] = {}
        # The suites whose tests need a file that they also change, such as a database that the build has made.
        self._keeping_files: set[int] = set()

    def selection_for(self, test: int, met_a_limit: bool = False) -> list[int]:
        """The cheapest run that is likely to repeat a failure of the test.

        A short class runs whole, unless a hang would take longer to show in another of its tests.
        """
        coverage, crawling = self._coverage, self._known.limits.crawling
        whole = coverage.class_of(test)
        rest = coverage.tests[whole].seconds - coverage.tests[test].seconds - coverage.run_of(test).opening_seconds
        rest += crawling(whole) - crawling(test) if met_a_limit else 0
        return [whole] if rest < SECONDS_OF_A_JVM else self._known.with_steps([test])

    def look_into(self, test: int) -> None:
        """Finds out whether a test that has varied in a warm worker is flaky in the build too."""
        coverage, tests = self._coverage, self.selection_for(test)
        seconds = sum(coverage.tests[each].seconds for each in tests) + coverage.cold_seconds(test)
        if REPEATS_OF_A_SUSPECT * (SECONDS_OF_A_JVM + seconds) > SECONDS_FOR_REPEATS:
            self._health.is_wary = True
            return
        for exclusive in (False, True):
            failed = {self.run([], tests, exclusive=exclusive).failed for _ in range(REPEATS_OF_A_SUSPECT)}
            if len(failed) == 1:
                self._health.exclusive.update([test] * exclusive)
                return
        for each in (each for each in failed if each is not None):
            self._health.mark_flaky(each)

    def kill_alone(
        self, mutant: int, tests: Sequence[int], as_built: bool, repeated: int | None = None
    ) -> Outcome | None:
        """Runs the tests in a clean JVM on PIT's own, unwoven class for this mutant. Returns the kill, if any.

        `repeated` is a test that has failed twice in pools with this mutant.
        """
        control = self.control(tests, as_built)
        if not control.all_passed:
            return None

        def on_mutant() -> Outcome:
            return self.run([mutant], tests, as_built=as_built, measured=control.seconds)

        failure = on_mutant()
        if (killer := failure.failed) is None:
            if slow := self._known.limits.far_longer(failure.seconds, control.seconds):
                self.slow_passes[mutant] = self.slow_passes.get(mutant, {}) | slow
                units = self._known.units.needed_for(tests)
                passed = (each for each in units if self._coverage.runs_whole(tests, each))
                self.passed_alone[mutant] = self.passed_alone.get(mutant, frozenset()).union(passed)
            return None
        if failure.met_a_limit and not as_built:
            return self.kill_alone(mutant, tests, as_built=True)
        if failure.ending in (Ending.HUNG, Ending.OVERDUE):
            self._health.mark_proven(killer)
            return failure
        # A crash may be the machine's doing, and a test's first failure may be chance, so these must happen twice.
        # A failure at a time, stack or memory limit (`as_built`) need not recur if the run finished: that would be
        # slow, and the mutant has reached the limit once already, on a warm worker or in a pool.
        is_trusted = failure.ending == Ending.FINISHED and (
            as_built or killer == repeated or self._health.has_killed(killer)
        )
        if (is_trusted or not on_mutant().all_passed) and self._health.is_steady(
            killer,
            lambda: not on_mutant().all_passed,
            lambda: self.run([], tests, as_built=as_built).all_passed,
            is_warm=False,
        ):
            return failure
        self._health.note_clean_lapse(killer)
        return None

    def control(self, tests: Sequence[int], as_built: bool, failed_before: int | None = None) -> Outcome:
        """A failure is tried again, unless it is that of `failed_before`, a test that has kept failing in pools."""
        key, suite = (tuple(tests), as_built), self._coverage.tests[tests[0]].suite
        known = self._controls.get(key)
        if known is not None and (known.failed is None or self._health.can_kill(known.failed)):
            return known
        control = self.run([], tests, as_built=as_built)
        is_retried = control.failed != failed_before
        if control.failed is not None and is_retried and (again := self.run([], tests, as_built=as_built)).all_passed:
            self._health.note_clean_lapse(control.failed)
            control = again
        changes_files = any(self._coverage.run_of(test).files_changed for test in tests)
        if not control.all_passed and changes_files and suite not in self._keeping_files:
            with_files = self.run([], tests, as_built=as_built, keeps_old_files=True)
            if with_files.all_passed:
                self._keeping_files.add(suite)
                control = with_files
        self._controls[key] = control
        return control

    def run(
        self,
        mutants: Sequence[int],
        tests: Sequence[int],
        *,
        observed: Sequence[int] = (),
        as_built: bool = False,
        measured: Mapping[int, float] | None = None,
        skipped: Sequence[int] = (),
        tolerated: Collection[int] = (),
        keeps_old_files: bool = False,
        is_impatient: bool = False,
        exclusive: bool = False,
    ) -> Outcome:
        """It stops at the first failure, except in the `tolerated` units."""
        known, coverage, health = self._known, self._coverage, self._health
        suite = coverage.tests[tests[0]].suite
        forks = groupby(tests, lambda test: coverage.run_of(test).fork)
        classes = set(map(coverage.class_of, tests))
        seconds = dict(measured or {})
        slow = [each for mutant in mutants for each in self.slow_passes.get(mutant, {}).items() if each[0] in classes]
        for whole, own in slow:
            seconds[whole] = seconds.get(whole, 0) + own

        def limit(test_class: str, long_test: str) -> TimeLimit:
            whole = coverage.number_of(suite, test_class, "")
            if is_impatient:
                return known.limits.impatient(whole, seconds.get(whole))
            test = coverage.number_of(suite, test_class, long_test) if long_test else None
            return known.limits.clean(whole, test, seconds.get(whole), extra=0 if mutants else HANG_SECONDS)

        running = set(coverage.singles(list(tests))).difference(coverage.singles(list(skipped)))
        run = CleanRun(
            suite,
            mutants,
            [known.parts(list(own)) for _, own in forks],
            limit,
            known.limits.clean_waiting(tests),
            skipped=[coverage.tests[each].name for each in skipped],
            observed=observed,
            as_built=as_built,
            optimises=bool(slow) or coverage.computes_for_long(running),
            keeps_old_files=keeps_old_files or suite in self._keeping_files,
            exclusive=exclusive or any(coverage.runs_whole(tests, each) for each in list(health.exclusive)),
        )
        outcome = self._read(run, tests, tolerated)
        if outcome.ending == Ending.BLOCKED:
            outcome = self._read(replace(run, exclusive=True), tests, tolerated)
        known.count_seconds(outcome, of_classes=True)
        health.note_clean_passes(outcome.passed_in_full(tests))
        return outcome

    def _read(self, run: CleanRun, tests: Sequence[int], tolerated: Collection[int]) -> Outcome:
        units = self._known.units
        reader = OutcomeReader(self._coverage, tests, self._health.can_kill, lambda test: units.of(test) in tolerated)
        return reader.finish(self._jvms.run_clean(replace(run, is_enough=reader.add)))
