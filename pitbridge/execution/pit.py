"""The reference executor: PIT's own JVMs, on the chosen mutants only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pitbridge.execution.executor import Record
from pitbridge.execution.pit_pass import PitPass, pit_events
from pitbridge.export.coverage import TEST
from pitbridge.export.mutants import pit_identities
from pitbridge.export.stored import Export
from pitbridge.verdict import DETECTED, Status, Verdict
from pitbridge.workspace import Workspace

_NO_VERDICT = Verdict(Status.STARTED, note="PIT gave it no verdict")


class PitExecutor:
    def __init__(self, workspace: Workspace, export: Export) -> None:
        self._workspace = workspace
        self._export = export
        self._identities = pit_identities(export.mutants)
        self._modules = export.module_numbers

    @property
    def flaky_tests(self) -> list[str]:
        return []

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """A JVM that several mutants share settles only checked kills. Every other mutant then runs alone."""
        pending = set(mutants)
        for mutant, verdict in self._verdicts(pending, alone=False, stock=False):
            if verdict.status == Status.KILLED:
                pending.remove(mutant)
                record(mutant, verdict)
        for mutant, verdict in self._verdicts(pending, alone=True, stock=False):
            record(mutant, verdict)

    def stock_verdicts(self, mutants: Iterable[int]) -> Iterator[tuple[int, Verdict]]:
        """Each mutant alone under PIT as it comes, with PIT's own coverage of all the tests."""
        return self._verdicts(set(mutants), alone=True, stock=True)

    def _verdicts(self, mutants: set[int], alone: bool, stock: bool) -> Iterator[tuple[int, Verdict]]:
        """One for each mutant. A mutant that one suite misses goes on to the next."""
        undetected = dict.fromkeys(mutants, Verdict(Status.NO_COVERAGE))
        for (suite, module), (chosen, test_classes) in sorted(self._groups(mutants).items()):
            numbers = {self._identities[mutant]: mutant for mutant in chosen if mutant in undetected}
            if not numbers:
                continue
            classes = self._export.woven.build.suites[suite].test_classes if stock else sorted(test_classes)
            shares = any(run.claims for run in self._export.coverage.runs if run.test_class in test_classes)
            job = PitPass(suite, module, list(numbers), classes, alone=alone, checked=not stock, one_thread=shares)
            for identity, verdict in self._one_pass(job):
                mutant = numbers[identity]
                if verdict.status in DETECTED:
                    del undetected[mutant]
                    yield mutant, verdict
                elif verdict.status != Status.NO_COVERAGE and undetected[mutant].status != Status.STARTED:
                    undetected[mutant] = verdict
        yield from undetected.items()

    def _one_pass(self, job: PitPass) -> Iterator[tuple[str, Verdict]]:
        silent = set(job.mutants)
        for event in pit_events(self._workspace, self._export.woven, job):
            if event["event"] != "verdict":
                continue
            silent.remove(event["mutant"])
            if event["status"] == "NOT_STARTED":
                yield event["mutant"], _NO_VERDICT
            elif job.checked and not event.get("began", True):
                yield event["mutant"], replace(_NO_VERDICT, note="PIT's JVM ended before it reached a test")
            else:
                yield event["mutant"], Verdict(Status(event["status"]), killing_test=event["killingTest"])
        yield from dict.fromkeys(silent, _NO_VERDICT).items()

    def _groups(self, mutants: set[int]) -> dict[tuple[int, int], tuple[set[int], set[str]]]:
        """For each suite and module: its mutants, and the test classes that cover them."""
        coverage = self._export.coverage
        groups: dict[tuple[int, int], tuple[set[int], set[str]]] = defaultdict(lambda: (set(), set()))
        for mutant in mutants:
            for run in set(coverage.run_of_test[coverage.of(mutant)[:, TEST]].tolist()):
                chosen, test_classes = groups[coverage.runs[run].suite, self._modules[mutant]]
                chosen.add(mutant)
                test_classes.add(coverage.runs[run].test_class)
        return groups
