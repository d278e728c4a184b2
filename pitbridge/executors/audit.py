"""`--audit`: has the project's own build judge some of the verdicts again, and say which tests it runs."""

import random
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pitbridge.build_tools.test_runs import ReportedTest
from pitbridge.executors import test_lists
from pitbridge.executors.build import BuildExecutor, sharing_runs
from pitbridge.model.mutants import file_and_line, mutant_at
from pitbridge.model.sequences import interleaved
from pitbridge.model.verdict import DETECTED, Source, Status, Verdict
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.text.figures import counted


def audit(
    workspace: Workspace, export: Export, verdicts: Mapping[int, Verdict], count: int, seed: int
) -> dict[str, Any]:
    """Two verdicts differ when only one of them counts as detected."""
    chosen = audit_sample(verdicts, count, seed)
    workspace.progress.expected_later = None
    workspace.progress.begin(f"Auditing {counted(len(chosen), 'verdict')} with the project's own build", len(chosen))
    differences = []

    def compare(number: int, builds: Verdict) -> None:
        workspace.progress.advance()
        ours, mutant = verdicts[number].status, mutant_at(export.mutants, number)
        if (ours in DETECTED) != (builds.status in DETECTED) or builds.status == Status.STARTED:
            statuses = {"status": ours, "build_status": builds.status}
            differences.append({"key": mutant["key"], "place": file_and_line(mutant)} | statuses)

    undetected = [number for number in chosen if verdicts[number].status not in DETECTED]
    groups = [*sharing_runs(export, undetected), *([number] for number in chosen if number not in undetected)]
    with workspace.phase("audit"):
        build = BuildExecutor(workspace, export)
        build.run_together(groups, compare)
        tests = _compared_tests(export, build.reported_tests())
    return {"checked": len(chosen), "differences": sorted(differences, key=lambda each: each["place"]), "tests": tests}


def _compared_tests(export: Export, reported: list[ReportedTest]) -> dict[str, Any]:
    """Tests that fail without any mutant are named elsewhere, and count here as run."""
    runs = export.coverage.runs
    ours = [(test.test_class, test.name) for run in runs for test in run.tests if not test.is_group]
    failed = ((run.test_class, name.removeprefix(f"{run.test_class}.")) for run in runs for name in run.failures)
    ours += [(test_class, name) for test_class, name in failed if name != test_class]
    classes = {record.name for module in export.woven.code for record in module.test} | {run.test_class for run in runs}
    reported = [test for test in reported if not test.is_outside or test.test_class in classes]
    found = list(test_lists.differences(ours, reported, classes)) if reported else ["the build wrote no XML reports"]
    return {"here": len(ours), "build": sum(not test.was_skipped for test in reported), "differences": found}


def audit_sample(verdicts: Mapping[int, Verdict], count: int, seed: int) -> list[int]:
    """Half from where shortcuts are riskiest, each kind of them in turn, and the rest by lot."""
    draw = random.Random(seed)
    candidates = sorted(number for number, verdict in verdicts.items() if verdict.status != Status.STARTED)
    draw.shuffle(candidates)
    by_risk = defaultdict(list)
    for number in candidates:
        if risk := _risk(verdicts[number]):
            by_risk[risk].append(number)
    risky = list(interleaved(by_risk.values()))
    draw.shuffle(candidates)
    return list(dict.fromkeys([*risky[: (count + 1) // 2], *candidates]))[:count]


def _risk(verdict: Verdict) -> str:
    if verdict.status == Status.TIMED_OUT:
        return verdict.status
    if verdict.source != Source.RUN:
        return verdict.source
    return "isolated" if verdict.note else ""
