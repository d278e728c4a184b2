"""Carries coverage and verdicts over to a new export, as far as what they depended on is unchanged."""

from collections import Counter
from dataclasses import replace

import pandas as pd
from msgspec import structs

from pitbridge.execution.journal import Entry, read_journal
from pitbridge.export.coverage import MUTANT, TEST, ClassRun, Test, bits, seen_of, sightings_in
from pitbridge.export.stored import Export
from pitbridge.export.survey import TestClass
from pitbridge.export.weaving import Woven
from pitbridge.reports.names import counted
from pitbridge.reuse.changes import GONE, Changes, changes_between
from pitbridge.verdict import DETECTED, Status, Verdict


class Stale(Exception):
    """Says why a verdict no longer stands."""


class Carry:
    def __init__(self, old: Export | None, new: Woven, mutants: pd.DataFrame, surroundings: dict[str, str]) -> None:
        self._old = old
        self._classes = [(number, name) for number, suite in enumerate(new.build.suites) for name in suite.test_classes]
        self._changes: Changes | None = None
        self._carried: dict[TestClass, ClassRun] = {}
        self._obstacle = ""
        if old is None:
            return
        if changed := [name for name, digest in surroundings.items() if old.manifest.surroundings.get(name) != digest]:
            self._obstacle = f"{' and '.join(changed)} changed"
        elif old.manifest.obstacle:
            self._obstacle = "PIT's coverage does not show what they depended on"
        else:
            changes = changes_between(old, new, mutants)
            self._obstacle = changes.sweeping
            if not changes.sweeping:
                self._changes, self._carried = changes, _carried_runs(old, changes, set(self._classes))

    @property
    def classes_to_run(self) -> list[TestClass]:
        return [each for each in self._classes if each not in self._carried]

    def with_carried(self, runs: list[ClassRun]) -> list[ClassRun]:
        by_class = self._carried | {(run.suite, run.test_class): run for run in runs}
        return [by_class[each] for each in self._classes]

    def verdicts(self, new: Export) -> tuple[list[Entry], str]:
        """The entries for the new journal, and an account for the user."""
        entries = read_journal(self._old.woven.folder)[0] if self._old else {}
        if self._old is None or not entries:
            return [], ""
        if self._changes is None or new.manifest.obstacle:
            return [], f"No earlier verdict stands: {self._obstacle or 'warm workers no longer run the tests'}."
        kept, reasons = [], Counter[str]()
        for old_number, key in enumerate(self._old.mutants["key"].tolist()):
            if key not in entries:
                continue
            try:
                verdict = self._carry(self._old, new, self._changes, old_number, entries[key].verdict)
            except Stale as stale:
                reasons[str(stale)] += 1
                continue
            kept.append(structs.replace(entries[key], verdict=verdict))
            if verdict.status == Status.STARTED:
                reasons["survived, and must meet only new or changed tests"] += 1
        standing = len(entries) - reasons.total()
        why_not = "".join(f"; {count:,} {reason}" for reason, count in reasons.most_common())
        rerun = f"Coverage was taken again for {len(self.classes_to_run):,} of {len(self._classes):,} test classes."
        return kept, f"Of {counted(len(entries), 'earlier verdict')}, {standing:,} still stand{why_not}. {rerun}"

    def _carry(self, old: Export, new: Export, changes: Changes, old_number: int, verdict: Verdict) -> Verdict:
        number = int(changes.mutant_numbers[old_number])
        if number == GONE or not len(new.coverage.of(number)):
            raise Stale("are of mutants that are gone or no longer covered")
        if verdict.status == Status.STARTED and not verdict.passed_classes:
            raise Stale("had no verdict")
        if verdict.footprint is None:
            if changes.methods or self.classes_to_run or len(old.coverage.runs) != len(self._classes):
                raise Stale("did not record what they depended on")
            return verdict
        if bits(verdict.footprint) & changes.methods:
            raise Stale("ran code that has changed")
        verdict = replace(verdict, footprint=changes.renumbered(verdict.footprint))
        tests = _covering_tests(new, number)
        if verdict.status in DETECTED:
            killers = [test for test in tests if test.full_name == verdict.killing_test]
            if not killers or killers[0].test_class in changes.test_classes:
                raise Stale("were killed by a test that has changed")
            return verdict
        unmet = {test.test_class for test in tests if (test.suite, test.test_class) not in self._carried}
        met = set(verdict.passed_classes or (test.test_class for test in _covering_tests(old, old_number))) - unmet
        if all(test.test_class in met for test in tests):
            return replace(verdict, status=Status.SURVIVED, passed_classes=()) if verdict.passed_classes else verdict
        if not met:
            raise Stale("survived tests that have changed or run changed code")
        return replace(verdict, status=Status.STARTED, passed_classes=tuple(sorted(met)))


def _covering_tests(export: Export, mutant: int) -> list[Test]:
    return [export.coverage.tests[test] for test in export.coverage.of(mutant)[:, TEST].tolist()]


def _carried_runs(old: Export, changes: Changes, wanted: set[TestClass]) -> dict[TestClass, ClassRun]:
    return {
        (run.suite, run.test_class): structs.replace(
            run,
            tests=[_renumbered(test, changes) for test in run.tests],
            initialising=changes.renumbered(run.initialising),
        )
        for run, footprint in zip(old.coverage.runs, old.coverage.footprints, strict=True)
        if (run.suite, run.test_class) in wanted
        and not (run.failures or footprint & changes.methods or run.test_class in changes.test_classes)
    }


def _renumbered(test: Test, changes: Changes) -> Test:
    sightings = sightings_in(test.seen)
    sightings[:, MUTANT] = changes.mutant_numbers[sightings[:, MUTANT]]
    seen = seen_of(sightings[sightings[:, MUTANT] != GONE])
    return structs.replace(test, seen=seen, entered=changes.renumbered(test.entered))
