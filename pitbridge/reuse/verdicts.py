"""Carries verdicts over to a new export, where the change is of a kind that is known not to touch them."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from pitbridge.judging.build_state import BuildState
from pitbridge.model.bitsets import bits
from pitbridge.model.coverage import ClassRun, Coverage, ReusedCoverage, Sharing
from pitbridge.model.mutants import MutantTable
from pitbridge.model.verdict import DETECTED, SURVIVED_BEFORE, Status, TestRecord, Verdict
from pitbridge.reuse.changes import GONE, Changes, changes_between, renumbered
from pitbridge.reuse.coverage import reused_coverage
from pitbridge.store.export import Export
from pitbridge.store.fingerprint import changed_files
from pitbridge.store.journal import Contents, read_journal
from pitbridge.store.woven import Woven
from pitbridge.text.figures import counted

_SURVIVED = "were survivors, which any change can affect, so each is judged again when a run needs it"


class Stale(Exception):
    """Says why a verdict no longer stands."""


class Reuse:
    def __init__(
        self, old: Export | None, new: Woven, mutants: MutantTable, global_inputs: dict[str, str], project: Path
    ) -> None:
        self.coverage = ReusedCoverage({})
        self._old = old
        self._changes: Changes | None = None
        self._why_none_stands = "" if old is None else _why_none_stands(old, global_inputs, project)
        if old is None or self._why_none_stands:
            return
        changes = changes_between(old, new, mutants)
        self._why_none_stands = changes.global_change
        if not changes.global_change:
            wanted = {(number, name) for number, suite in enumerate(new.build.suites) for name in suite.test_classes}
            self._changes, self.coverage = changes, reused_coverage(old.coverage, changes, wanted)

    def reflected(self, coverage: Coverage) -> list[str]:
        """A class that was not run again may rest on what a library had looked up for one that was."""
        earlier = self._old.manifest.reflected if self._old and self.coverage.runs else []
        return sorted({*earlier, *(name for run in coverage.runs for name in run.reflected)})

    def verdicts(self, new: Export) -> tuple[Contents, str]:
        """What the new journal starts with, and an account for the user."""
        stored = read_journal(self._old.woven.folder) if self._old else Contents()
        if self._old is None or not stored.entries:
            return Contents(), ""
        if self._changes is None or new.manifest.fallback_reason:
            return (
                Contents(),
                f"No earlier verdict stands: {self._why_none_stands or 'warm workers no longer run the tests'}.",
            )
        if _defaults_set(self._old.coverage) != _defaults_set(new.coverage):
            return Contents(), "No earlier verdict stands: the tests leave other system properties or another locale."
        rules = _Rules(self._old.coverage, new.coverage, self._changes, self.coverage)
        kept, reasons = Contents(tests=rules.record(stored.tests)), Counter[str]()
        for old_number, key in enumerate(self._old.mutants["key"].tolist()):
            if entry := stored.entries.get(key):
                try:
                    verdict = rules.verdict(old_number, entry.verdict)
                except Stale as stale:
                    reasons[str(stale)] += 1
                    continue
                kept.entries[key] = structs.replace(entry, verdict=verdict)
                if verdict.status == Status.STARTED:
                    reasons[_SURVIVED] += 1
        standing = len(stored.entries) - reasons.total()
        why_not = "".join(f"; {count:,} {reason}" for reason, count in reasons.most_common())
        rerun = f"Coverage was taken again for {len(rules.retaken):,} of {len(new.coverage.runs):,} test classes."
        return kept, f"Of {counted(len(stored.entries), 'earlier verdict')}, {standing:,} still stand{why_not}. {rerun}"


def _why_none_stands(old: Export, global_inputs: dict[str, str], project: Path) -> str:
    if old.manifest.global_inputs.get("pitbridge") != global_inputs["pitbridge"]:
        return "pitbridge changed, and with it perhaps its rules"
    if changed := [name for name, digest in global_inputs.items() if old.manifest.global_inputs.get(name) != digest]:
        return f"{' and '.join(changed)} changed"
    if files := changed_files(old.manifest.files_read, project):
        return f"{files[0]} changed, which a test reads"
    return "PIT's coverage does not show what they depended on" if old.manifest.fallback_reason else ""


def _defaults_set(coverage: Coverage) -> set[tuple[str, ...]]:
    """The tests that change what every later test sees. A context sets properties in whichever class starts it."""
    runs = (run for run in coverage.runs if run.tests and run.tests[-1].sharing != Sharing.CONTEXT)
    return {(test.full_name, *change) for run in runs for test in run.tests for change in test.defaults.items()}


class _Rules:
    def __init__(self, old: Coverage, new: Coverage, changes: Changes, reused: ReusedCoverage) -> None:
        self._old, self._new, self._changes = old, new, changes
        self._old_state, self._new_state = BuildState(old), BuildState(new)
        self._old_numbers, self._new_numbers = (
            {test.full_name: number for number, test in enumerate(side.tests)} for side in (old, new)
        )
        self.retaken = [run for run in new.runs if reused.runs.get((run.suite, run.test_class)) is not run]
        self._retaken_classes = {run.test_class for run in self.retaken}
        self._is_unchanged = not (changes.footprint or self.retaken) and list(map(_place, old.runs)) == list(
            map(_place, new.runs)
        )

    def record(self, tests: TestRecord) -> TestRecord:
        """A flaky test stays flaky until it is edited."""
        unedited = {each.full_name for each in self._new.tests if each.test_class not in self._changes.test_classes}
        return TestRecord(tests.flaky & unedited, tests.proven & unedited)

    def verdict(self, old_number: int, verdict: Verdict) -> Verdict:
        changes = self._changes
        number = int(changes.mutant_numbers[old_number])
        if number == GONE or not len(self._new.of(number)):
            raise Stale("are of mutants that are gone or no longer covered")
        if verdict.status == Status.STARTED and not verdict.passed_classes:
            raise Stale("had no verdict")
        if verdict.status not in DETECTED:
            return verdict if self._is_unchanged else self._to_confirm_again(old_number, verdict)
        if verdict.footprint is None:
            if not self._is_unchanged:
                raise Stale("may depend on any test")
            return verdict
        if bits(verdict.footprint) & changes.footprint:
            raise Stale("ran code that has changed")
        self._require_same_killer(verdict.killing_test)
        return replace(verdict, footprint=renumbered(verdict.footprint, changes.part_numbers))

    def _require_same_killer(self, name: str) -> None:
        killer = self._new_numbers.get(name)
        if killer is None or self._new.tests[killer].test_class in self._changes.test_classes:
            raise Stale("were killed by a test that has changed")
        before = {self._new.tests[each].test_class for each in self._new_state.prerequisites(killer)}
        was_before = {
            self._old.tests[each].test_class for each in self._old_state.prerequisites(self._old_numbers[name])
        }
        if before != was_before or not before.isdisjoint(self._retaken_classes):
            raise Stale("were killed by a test that builds on one that has changed")

    def _to_confirm_again(self, old_number: int, verdict: Verdict) -> Verdict:
        """A survivor rests on a run of all tests, and any of them may see what it leaves behind."""
        passed = verdict.passed_classes or {test.test_class for test in self._old.covering(old_number)}
        if not (unchanged := set(passed) - self._retaken_classes):
            raise Stale(_SURVIVED)
        return replace(verdict, status=Status.STARTED, note=SURVIVED_BEFORE, passed_classes=tuple(sorted(unchanged)))


def _place(run: ClassRun) -> tuple[int, int, str]:
    return run.suite, run.fork, run.test_class
