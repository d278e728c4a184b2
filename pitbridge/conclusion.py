"""The score stage: from a plan and its verdicts to the summary, the results and the reports."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from pitbridge.errors import ExitCode
from pitbridge.execution.verdicts import statuses_of
from pitbridge.export.stored import Export
from pitbridge.plan_file import StoredPlan, write_plan
from pitbridge.reports.accepted import read_accepted, stale_entries
from pitbridge.reports.formats import Format, write_reports
from pitbridge.reports.names import counted
from pitbridge.reports.report import Report
from pitbridge.request import Request
from pitbridge.results import RESULTS_FILE, read_results, results_table, write_results
from pitbridge.scoring import estimate, group_scores
from pitbridge.scoring.difference import score_change
from pitbridge.selection.gate import Decision
from pitbridge.settings import Scope
from pitbridge.summary import SUMMARY_FILE, Summary
from pitbridge.verdict import DETECTED, ONLY_PITS, Source, Status, Verdict
from pitbridge.workspace import Workspace


@dataclass(frozen=True)
class Evidence:
    export: Export
    stored: StoredPlan
    # By the mutant's number, as is `judged_now`.
    verdicts: dict[int, Verdict]
    judged_now: Collection[int]
    executor: str
    flaky_tests: Sequence[str] = ()


@dataclass(frozen=True)
class Conclusion:
    report: Report
    files: list[Path]

    @property
    def exit_code(self) -> ExitCode:
        codes = {Decision.FAILED.value: ExitCode.GATE_FAILED, Decision.UNDECIDED.value: ExitCode.GATE_UNDECIDED}
        summary = self.report.summary
        return codes.get(summary.gate or "", ExitCode.BUILD if summary.lacks_most_verdicts else ExitCode.DONE)


def conclude(
    workspace: Workspace,
    request: Request,
    evidence: Evidence,
    score_gate: Decision | None,
    audit: dict[str, Any] | None = None,
) -> Conclusion:
    settings, export, stored = workspace.settings, evidence.export, evidence.stored
    statuses = statuses_of(stored.mutants, evidence.verdicts)
    score = estimate(stored.plan, statuses)
    results = results_table(stored, evidence.verdicts)
    accepted = read_accepted(settings.project)
    is_whole = len(results) == len(export.mutants) and settings.scope == Scope()
    for line in stale_entries(accepted, results, whole_project=is_whole):
        workspace.note(line)
    if only_pits := int((results["note"] == ONLY_PITS).sum()):
        workspace.note(
            f"{counted(only_pits, 'verdict')} may differ from the build's, because PIT runs each test singly. "
            f'In {RESULTS_FILE} their note begins "only PIT\'s verdict". `--executor build` settles them.'
        )
    run_now = results["number"].isin(list(evidence.judged_now)) & (results["source"] == Source.RUN)
    measured = results.loc[results["source"] != Source.INFERRED, "status"]
    # The build also runs the mutants that no test reaches, so the plan may count them as covered.
    covered = int((stored.plan.covered & ((results["covering_tests"] > 0) | results["status"].isin(DETECTED))).sum())
    summary = Summary(
        score=score.score,
        low=score.low,
        high=score.high,
        exact=score.exact,
        test_strength=score.score * len(results) / covered if covered else None,
        mutants=len(results),
        uncovered=int((results["source"] == Source.UNCOVERED).sum()),
        executed=int(run_now.sum()),
        proved=int((results["source"] == Source.PROVED).sum()),
        reused=int((results["source"] == Source.REUSED).sum()),
        statuses={str(status): int(count) for status, count in measured.value_counts().items()},
        method=str(stored.method),
        seed=stored.seed,
        executor=evidence.executor,
        seconds=round(workspace.seconds, 2),
        phases={name: round(seconds, 2) for name, seconds in workspace.phases.items()},
        dropped_tests=export.coverage.dropped,
        flaky_tests=list(evidence.flaky_tests),
        notes=workspace.notes,
        fail_under=request.goal.fail_under,
        max_survivors=request.max_survivors,
        gate=_sternest(score_gate, _survivor_gate(results, accepted, request.max_survivors)),
        audit=audit,
        baseline=asdict(score_change(read_results(request.baseline), results)) if request.baseline else None,
    )
    numbers = results["number"].tolist()
    report = Report(
        project=settings.project,
        results=results,
        summary=summary,
        groups=group_scores(stored.mutants, stored.plan, statuses),
        covering_tests=lambda row: export.coverage.test_names(numbers[row]),
        accepted=accepted,
        source_encoding=export.woven.build.modules[0].encoding or "utf-8",
    )
    remove_outputs(settings.out)
    write_plan(stored, settings.out)
    write_results(results, settings.out)
    files = write_reports(report, request.formats, settings.out)
    write_summary(summary, settings.out)
    return Conclusion(report, files)


def conclude_without_mutants(workspace: Workspace, request: Request, reason: str) -> Summary:
    """As in PIT, the score of no mutants is 100, and so any gate passes."""
    has_gate = request.goal.fail_under is not None or request.max_survivors is not None
    summary = Summary(
        score=100.0,
        low=100.0,
        high=100.0,
        mutants=0,
        uncovered=0,
        executed=0,
        proved=0,
        reused=0,
        exact=True,
        test_strength=None,
        statuses={},
        method=request.selection.method,
        seed=request.selection.seed,
        executor=workspace.settings.executor,
        seconds=round(workspace.seconds, 2),
        notes=[*workspace.notes, reason],
        fail_under=request.goal.fail_under,
        max_survivors=request.max_survivors,
        gate=Decision.PASSED if has_gate else None,
    )
    remove_outputs(workspace.settings.out)
    write_summary(summary, workspace.settings.out)
    return summary


def write_summary(summary: Summary, out: Path) -> None:
    (out / SUMMARY_FILE).write_text(json.dumps(asdict(summary), indent=2) + "\n", encoding="utf-8")


def remove_outputs(out: Path) -> None:
    """A report that this run does not write again must not be taken for its result."""
    if (out / SUMMARY_FILE).exists():
        for name in [SUMMARY_FILE, RESULTS_FILE, *(each.file_name for each in Format)]:
            (out / name).unlink(missing_ok=True)


def _survivor_gate(results: pd.DataFrame, accepted: Collection[str], most: int | None) -> Decision | None:
    """As in PIT, a mutant that no test covers counts as a survivor."""
    if most is None:
        return None
    statuses = results.loc[~results["key"].isin(list(accepted)), "status"]
    survivors = statuses.isin([Status.SURVIVED, Status.NO_COVERAGE]).sum()
    if survivors > most:
        return Decision.FAILED
    return Decision.PASSED if survivors + statuses.isin(["", Status.STARTED]).sum() <= most else Decision.UNDECIDED


def _sternest(*decisions: Decision | None) -> str | None:
    return next(
        (each.value for each in (Decision.FAILED, Decision.UNDECIDED, Decision.PASSED) if each in decisions), None
    )
