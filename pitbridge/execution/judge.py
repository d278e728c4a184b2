"""Gives one mutant its verdict: on a warm worker where that is safe, and otherwise alone."""

import time
from dataclasses import replace

import numpy as np

from pitbridge.execution.alone import Alone
from pitbridge.execution.case import Case, Doubt, RunsOnce
from pitbridge.execution.hearing import Hearings, require_alive
from pitbridge.execution.order import TestOrder
from pitbridge.execution.pace import Pace
from pitbridge.execution.pool import Pool
from pitbridge.execution.repeats import Repeats
from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.trials import Outcome, Trials
from pitbridge.execution.vetting import Vetting
from pitbridge.execution.wire import Ending
from pitbridge.execution.worker import Worker
from pitbridge.export.coverage import (
    FLAGS,
    INFECTED_SET_UP,
    INFECTIONS,
    MOST_VISITS,
    TEST,
    VISITS,
    Sightings,
    bits,
    packed,
)
from pitbridge.export.stored import Export
from pitbridge.verdict import Source, Status, Verdict

# For each mutant, on tests that no mutant before it has asked for.
SECONDS_FOR_SECOND_LOOKS = 3.0
_STATUS_BY_ENDING = {
    Ending.FINISHED: Status.KILLED,
    Ending.LOOPED: Status.TIMED_OUT,
    Ending.HUNG: Status.TIMED_OUT,
    Ending.OVERDUE: Status.TIMED_OUT,
    Ending.OUT_OF_MEMORY: Status.MEMORY_ERROR,
    Ending.CRASHED: Status.RUN_ERROR,
    Ending.NOT_VIABLE: Status.NON_VIABLE,
}


class Judge:
    def __init__(self, export: Export, pool: Pool) -> None:
        coverage = export.coverage
        self.standings = Standings(coverage)
        self._coverage, self._pool, self._unwoven = coverage, pool, export.woven.unwoven
        self._suites = np.array([test.suite for test in coverage.tests], dtype=np.int64)
        self._keeps_contexts = [suite.keeps_contexts for suite in export.woven.build.suites]
        self._order = TestOrder(coverage, export.mutants)
        self._pace = Pace(coverage)
        trials = Trials(export, self.standings)
        self.vetting = Vetting(coverage, pool, trials, self.standings)
        self._hearings = Hearings(coverage, trials, self.standings, self.vetting, self._order, pool, self._pace)
        self._alone = Alone(pool, trials, self.standings, self.vetting)
        self._repeats = Repeats(trials, self._hearings.warm_up)
        self._third_looks = Repeats(trials, self._hearings.warm_up)

    def verdict(self, mutant: int, earlier: Verdict | None = None) -> Verdict:
        """`earlier` is the verdict of a survivor, some of whose tests have since changed."""
        started = time.monotonic()
        case = Case(mutant, self._coverage)
        sightings = self._coverage.of(mutant)
        if earlier and earlier.passed_classes:
            passed = set(earlier.passed_classes)
            sightings = sightings[[self._coverage.tests[test].test_class not in passed for test in sightings[:, TEST]]]
            case.strayed_into = bits(earlier.footprint or b"")
        verdict = self._judge(case, sightings)
        if verdict.source == Source.PROVED and earlier and earlier.passed_classes:
            verdict = replace(verdict, source=Source.REUSED)
        return replace(verdict, seconds=round(time.monotonic() - started, 4))

    def _judge(self, case: Case, sightings: Sightings) -> Verdict:
        note = ""
        suites = self._suites[sightings[:, TEST]]
        for suite in np.unique(suites).tolist():
            own = sightings[suites == suite]
            # With one worker, or for a touchy killer, nothing else ran beside the kill.
            touchy = set(self.standings.touchy)
            try:
                with self._pool.warm(suite) as worker:
                    outcome = self._on_warm_worker(worker, case, own)
            except Doubt as doubt:
                note, touchy = f"run alone: {doubt}", set(self.standings.touchy)
                case.is_in_context |= isinstance(doubt, RunsOnce) and self._keeps_contexts[suite]
                outcome = self._alone.detection(case, self._tests_alone(case, own, suite))
            if outcome is not None and outcome.blamed is not None:
                self.standings.note_kill(case.mutant, outcome.blamed, self._pool.jobs == 1 or outcome.blamed in touchy)
                return self._detected(case, outcome, outcome.blamed, note)
        return self._undetected(case, sightings[:, TEST].tolist(), note)

    def _on_warm_worker(self, worker: Worker, case: Case, sightings: Sightings) -> Outcome | None:
        # A class's set-up is credited to its first test, but runs again for each of them.
        runs = self._coverage.run_of_test[sightings[:, TEST]]
        infects = (sightings[:, INFECTIONS] > 0) | np.isin(runs, runs[sightings[:, FLAGS] & INFECTED_SET_UP > 0])
        if outcome := self._hearings.detection(worker, case, sightings[infects, TEST].tolist()):
            return outcome
        # For these, coverage was step for step a run of this mutant. A second look shows whether they vary.
        quiet = sightings[~infects].tolist()
        short = [row[TEST] for row in quiet if row[TEST] not in self._pace.long and row[TEST] not in self._repeats]
        self._repeats.take(worker, self._order.variety(short, SECONDS_FOR_SECOND_LOOKS))
        require_alive(worker)
        unsteady = [
            row for row in quiet if row[FLAGS] or (row[TEST] in self._repeats and not self._repeats.agrees(row))
        ]
        if outcome := self._hearings.detection(worker, case, [row[TEST] for row in unsteady]):
            return outcome
        self._check_survival(worker, case, sightings[infects].tolist(), unsteady)
        return None

    def _check_survival(
        self, worker: Worker, case: Case, infecting: list[list[int]], unsteady: list[list[int]]
    ) -> None:
        tests = self._coverage.tests
        if case.mutant in self._unwoven:
            raise Doubt("it has no switch, so nothing shows that it ran")
        if case.wavered:
            raise Doubt("a test failed on it once, and then passed")
        if any(self.standings.of(row[TEST]) == Standing.ONCE_PER_JVM for row in infecting + unsteady):
            raise Doubt("one of its tests passes only once in a JVM")
        if not case.infected and any(self.standings.can_kill(row[TEST]) for row in infecting):
            raise RunsOnce
        # PIT runs a JUnit 5 class on the original first, so there a warm worker is what PIT would have.
        exposed = [
            row
            for row in infecting
            if not tests[row[TEST]].is_on_platform or self._keeps_contexts[tests[row[TEST]].suite]
        ]
        if self._differs_when_warm(worker, case, exposed):
            raise RunsOnce
        if any(self._repeats.has_other_operands(row) for row in unsteady if not tests[row[TEST]].is_on_platform):
            raise Doubt("its values depend on what ran before")

    def _differs_when_warm(self, worker: Worker, case: Case, sightings: list[list[int]]) -> bool:
        """Whether the instruction meets other values here than in a new JVM, as a lazy singleton's null check does."""
        suspects = [
            row
            for row in sightings
            if case.seen.get(row[TEST]) != row[:TEST]
            and (row[VISITS] < MOST_VISITS or not case.infections_in(row[TEST]))
        ]
        self._repeats.take(worker, [row[TEST] for row in suspects])
        if any(self._repeats.infects_less(row) for row in suspects if case.infections_in(row[TEST]) < row[INFECTIONS]):
            return True
        # Values that are different every time come from chance, and a new JVM would tell no more.
        changed = [row for row in suspects if self._repeats.has_other_operands(row)]
        self._third_looks.take(worker, [row[TEST] for row in changed])
        return any(self._third_looks.again(row) == self._repeats.again(row) for row in changed)

    def _tests_alone(self, case: Case, sightings: Sightings, suite: int) -> list[int]:
        """Tests that have run come first and in the same order, since one may have left a trap for the next."""
        own = dict.fromkeys(sightings[np.argsort(sightings[:, INFECTIONS] == 0, kind="stable"), TEST].tolist())
        # Only the test that starts a context covers its beans' construction, but any test may use the beans.
        others = np.flatnonzero(self._suites == suite).tolist() if case.is_in_context else []
        return list(dict.fromkeys([*(test for test in case.tried if test in own), *own, *others]))

    def _detected(self, case: Case, outcome: Outcome, test: int, note: str) -> Verdict:
        self._order.learn_kill(case.mutant, test)
        rests_on_one_test = not note or len(case.tried) == 1
        has_footprint = rests_on_one_test and outcome.failure is not None and case.mutant not in self._unwoven
        return Verdict(
            _STATUS_BY_ENDING[outcome.ending],
            killing_test=self._coverage.tests[test].full_name,
            note=note,
            footprint=packed(outcome.entered) if has_footprint else None,
        )

    def _undetected(self, case: Case, tests: list[int], note: str) -> Verdict:
        if broken := [test for test in tests if self.standings.of(test) == Standing.BROKEN]:
            name = self._coverage.tests[broken[0]].full_name
            return Verdict(Status.STARTED, note=f"{name} now fails without any mutant")
        if tests and not any(map(self.standings.can_kill, tests)):
            return Verdict(Status.STARTED, note="only flaky tests cover it")
        footprint = None if case.mutant in self._unwoven or case.is_in_context else packed(case.strayed_into)
        return Verdict(Status.SURVIVED, Source.RUN if case.tried else Source.PROVED, note=note, footprint=footprint)
