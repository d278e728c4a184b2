"""Seeds mutants into a project one at a time, and records the faulty runs with their verdicts hidden."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from msgspec.structs import replace

from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.jvms.worker import Worker
from pitbridge.model.build import Suite
from pitbridge.model.coverage import Test
from pitbridge.model.trial import ORIGINAL, Ending, Limits, Trial, TurnLimit
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.store.woven import Woven
from pitbridge.triage.recording.tracer import Recording, TracedWorker

LARGEST_FAILING_SHARE = 0.05
SEED = 9

Run = dict[tuple[str, str], Recording]


class Fate(StrEnum):
    FAULT = "fails at most 5%"
    UNNOTICED = "fails no test"
    OBVIOUS = "fails over 5%"
    ENDLESS = "never ends"
    UNSTABLE = "spoils the worker"


@dataclass(frozen=True)
class Seeded:
    fate: Fate
    # The executions that ran on the mutant.
    changed: Run = field(default_factory=dict)


@dataclass(frozen=True)
class Fault:
    project: str
    name: str
    # The same executions in the same order, with the fault and without it.
    run: list[Recording]
    original: list[Recording]
    # The executions that reveal it.
    revealing: list[int]
    # One of those ends in an exception that the original does not throw.
    throws: bool


def fails(recording: Recording) -> bool:
    return bool(recording.failure) or recording.record.assertion_failed


class Seeder:
    """For a project with one suite."""

    def __init__(self, workspace: Workspace, export: Export, original_file: Path) -> None:
        self._workspace, self._export = workspace, export
        (self._suite,) = export.woven.build.suites
        self._traced: TracedWorker | None = None
        if not original_file.exists():
            original_file.write_bytes(pickle.dumps(self._run_original()))
        self._original: Run = pickle.loads(original_file.read_bytes())

    def seed(self, mutant: int) -> Seeded:
        """Only tests that reach the mutant are run, since it cannot affect the others."""
        tests = self._export.coverage.covering(mutant)
        if not self._export.coverage.of(mutant).infecting:
            return Seeded(Fate.UNNOTICED)
        for _ in range(2):
            seeded = self._try(mutant, tests)
            failing = [test for test in tests if (each := seeded.changed.get(_key(test))) and fails(each)]
            # A failure counts only if the test then passes on the original, in the same worker.
            if not failing or self._try(ORIGINAL, failing).fate == Fate.UNNOTICED:
                return seeded
            self._worker().worker.end()
        return Seeded(Fate.UNSTABLE)

    def _run_original(self) -> Run:
        """Each class runs twice, so that the record is of warm caches, as the records of mutants are."""
        run: Run = {}
        for test_class in self._suite.test_classes:
            for _ in range(2):
                _, recordings = self._worker().run(Trial([(test_class, [])]))
            run |= {(each.record.test_class, each.record.name): each for each in recordings}
        if failing := {name: each.failure for (_, name), each in run.items() if fails(each)}:
            raise SystemExit(f"These tests fail without a mutant: {failing}")
        return run

    def _try(self, mutant: int, tests: list[Test]) -> Seeded:
        changed: Run = {}
        for batch in _batches(tests):
            limits = Limits(
                waiting=5, hard=30, all_turns=(TurnLimit(10 * sum(test.turns for test in batch) + 10**6, 0.2),)
            )
            reply, recordings = self._worker().run(
                Trial([(test.test_class, [test.name]) for test in batch], limits, mutant, defaults={})
            )
            if reply.ending != Ending.FINISHED:
                return Seeded(Fate.UNNOTICED if reply.ending == Ending.NOT_VIABLE else Fate.ENDLESS)
            if len(recordings) != len(batch):
                return Seeded(Fate.UNSTABLE)
            changed |= {(each.record.test_class, each.record.name): each for each in recordings}
            if sum(map(fails, changed.values())) > LARGEST_FAILING_SHARE * len(self._original):
                return Seeded(Fate.OBVIOUS)
        return Seeded(Fate.FAULT, changed) if any(map(fails, changed.values())) else Seeded(Fate.UNNOTICED)

    def _worker(self) -> TracedWorker:
        if self._traced is None or not self._traced.worker.is_alive:
            files = self._workspace.new_scratch_file("traced")
            self._traced = TracedWorker(self._export.woven.build, self._suite, self._start, files, hides_verdicts=True)
        return self._traced

    def _start(self, suite: Suite) -> Worker:
        woven = self._export.woven
        # These workers live for minutes, long enough for the optimising compiler to pay.
        return TestJvms(self._workspace, Woven(replace(woven.build, suites=[suite]), woven.folder)).start(
            0, optimises=True
        )


def _key(test: Test) -> tuple[str, str]:
    return test.test_class, test.name


def _batches(tests: list[Test]) -> Iterator[list[Test]]:
    """Quick tests first, to reject obvious mutants early."""
    waiting = sorted(tests, key=lambda test: test.seconds)
    while waiting:
        size = min(60, 1 + len(waiting) // 2)
        yield waiting[:size]
        waiting = waiting[size:]
