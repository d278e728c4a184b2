"""The executor that uses PIT's own JVMs, on the chosen mutants only."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.executors.executor import Record
from pitbridge.judging.build_state import BuildState
from pitbridge.judging.time_limits import COLD_FACTOR, PitLimit
from pitbridge.jvms.pit_pass import PitPass, pit_events
from pitbridge.jvms.resource_locks import resource_id
from pitbridge.model.build import GradleFilter, Suite
from pitbridge.model.coverage import Sharing
from pitbridge.model.mutants import pit_identities
from pitbridge.model.verdict import DETECTED, ONLY_PITS, Status, TestRecord, Verdict
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export

# A JVM of PIT counts the processor time of its compiler and its collector too.
BUSY_MACHINE_FACTOR = 1.5
_NO_VERDICT = Verdict(Status.STARTED, note="PIT gave it no verdict")


class PitExecutor:
    test_record = TestRecord()

    def __init__(self, workspace: Workspace, export: Export) -> None:
        self._workspace = workspace
        self._export = export
        self._identities = pit_identities(export.mutants)
        self._modules = export.module_numbers
        self._state = BuildState(export.coverage)

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """A JVM that several mutants share settles only checked kills. Every other mutant then gets its own."""
        if any(map(_chooses_tests_itself, self._export.woven.build.suites)):
            self._workspace.note(
                "PIT runs whole test classes on the class path. It knows nothing of the build's filters on methods and "
                "engines, its configuration parameters, suite files or module path."
            )
        pending = set(mutants)
        for mutant, verdict in self._verdicts(pending, isolated=False):
            if verdict.status == Status.KILLED:
                pending.remove(mutant)
                record(mutant, self._labelled(mutant, verdict))
        for mutant, verdict in self._verdicts(pending, isolated=True):
            record(mutant, self._labelled(mutant, verdict))

    def _labelled(self, mutant: int, verdict: Verdict) -> Verdict:
        """PIT runs each covering test singly, which is what the build does only if the effect ends with the test."""
        if verdict.status not in DETECTED and mutant in self._export.woven.copies:
            return replace(_NO_VERDICT, note="PIT cannot mutate the copies of an inline function together")
        coverage, state = self._export.coverage, self._state
        infecting = coverage.of(mutant).infecting.tests.tolist()
        outlives_tests = state.initialised_by(mutant) or any(
            coverage.tests[test].is_group
            or coverage.tests[test].writes
            or any(coverage.tests[each].sharing != Sharing.NOTHING for each in coverage.groups_around(test))
            or state.prerequisites(test)
            or state.defaults_before(test)
            for test in infecting
        )
        # Under PIT nothing shows whether a survivor left something behind for a later test.
        may_have_leaked = verdict.status == Status.SURVIVED and infecting
        is_unsure = outlives_tests or may_have_leaked or self._export.manifest.fallback_reason
        is_unsure = is_unsure or verdict.status == Status.NO_COVERAGE
        return replace(verdict, note=ONLY_PITS) if is_unsure and not verdict.note else verdict

    def _verdicts(self, mutants: set[int], isolated: bool) -> Iterator[tuple[int, Verdict]]:
        """One for each mutant. A mutant that one suite misses goes on to the next."""
        undetected = dict.fromkeys(mutants, Verdict(Status.NO_COVERAGE))
        for (suite, module), (chosen, test_classes) in sorted(self._groups(mutants).items()):
            numbers = {self._identities[mutant]: mutant for mutant in sorted(chosen) if mutant in undetected}
            if not numbers:
                continue
            shares = any(run.resources for run in self._export.coverage.runs if run.test_class in test_classes)
            job = PitPass(suite, module, list(numbers), sorted(test_classes), isolated=isolated, one_thread=shares)
            if isolated and not self._export.manifest.fallback_reason:
                job = replace(job, processor_seconds=self._processor_seconds(module, test_classes))
            for identity, verdict in self._with_intact_fixtures(job):
                mutant = numbers[identity]
                if verdict.status in DETECTED:
                    del undetected[mutant]
                    yield mutant, verdict
                elif verdict.status != Status.NO_COVERAGE and undetected[mutant].status != Status.STARTED:
                    undetected[mutant] = verdict
        yield from undetected.items()

    def _processor_seconds(self, module: int, test_classes: set[str]) -> float:
        """The processor time that a mutant may use in a JVM of PIT.

        It is PIT's limit for the longest of these tests plus the start-up work of a cold JVM, with a margin.
        """
        runs = [run for run in self._export.coverage.runs if run.test_class in test_classes]
        longest = max(test.seconds for run in runs for test in run.tests if not test.is_group or test is run.tests[0])
        limit = PitLimit.of(self._export.woven.build.modules[module])
        return BUSY_MACHINE_FACTOR * limit.after(longest + COLD_FACTOR * max(run.opening_seconds for run in runs))

    def _with_intact_fixtures(self, job: PitPass) -> Iterator[tuple[str, Verdict]]:
        """Once a mutant has changed a fixture no verdict counts, and the rest are halved until it is found."""
        spoilt = []
        for identity, verdict in self._one_pass(job):
            if not (changed := self._changed_fixtures()):
                yield identity, verdict
            elif len(job.mutants) == 1:
                yield identity, replace(verdict, changed_files=tuple(changed))
            else:
                spoilt.append(identity)
        self._copy.reset()
        for half in filter(None, (spoilt[::2], spoilt[1::2])):
            yield from self._with_intact_fixtures(replace(job, mutants=half))

    def _changed_fixtures(self) -> list[str]:
        project = self._workspace.settings.project
        resources = {resource for run in self._export.coverage.runs for resource in run.resources}
        names = (
            name
            for name in self._export.manifest.files_read
            if resource_id(str(project / name), str(project)) not in resources
        )
        return [name for name in names if self._copy.has_changed(project / name)]

    @cached_property
    def _copy(self) -> ProjectCopy:
        settings = self._workspace.settings
        folder = Path(tempfile.mkdtemp(prefix="project-", dir=self._workspace.scratch))
        copy = self._workspace.at_end.enter_context(ProjectCopy(settings.project, settings.out, folder))
        copy.save()
        return copy

    def _one_pass(self, job: PitPass) -> Iterator[tuple[str, Verdict]]:
        silent = set(job.mutants)
        for event in pit_events(self._workspace, self._export.woven, job, self._copy):
            if event["event"] != "verdict":
                continue
            silent.remove(event["mutant"])
            if event["status"] == "NOT_STARTED":
                yield event["mutant"], _NO_VERDICT
            elif not event.get("began", True):
                yield event["mutant"], replace(_NO_VERDICT, note="PIT's JVM ended before it reached a test")
            else:
                yield event["mutant"], Verdict(Status(event["status"]), killing_test=event["killingTest"])
        yield from dict.fromkeys(silent, _NO_VERDICT).items()

    def _groups(self, mutants: set[int]) -> dict[tuple[int, int], tuple[set[int], set[str]]]:
        """For each suite and module: its mutants, and the test classes that cover them."""
        coverage = self._export.coverage
        groups: dict[tuple[int, int], tuple[set[int], set[str]]] = defaultdict(lambda: (set(), set()))
        for mutant in mutants:
            for run in set(coverage.run_of_test[coverage.of(mutant).tests].tolist()):
                chosen, test_classes = groups[coverage.runs[run].suite, self._modules[mutant]]
                chosen.add(mutant)
                test_classes.add(coverage.runs[run].test_class)
        return groups


def _chooses_tests_itself(suite: Suite) -> bool:
    has_filter = suite.gradle != GradleFilter() or suite.surefire.properties.keys() - {"groups", "excludegroups"}
    return bool(has_filter or suite.suite_files or suite.module_path)
