"""The last step of `reduce`, `score` and `merge`: from a plan and its verdicts to the files in the output folder."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pitbridge.commands.excused import Excused
from pitbridge.commands.gates import other_gates
from pitbridge.commands.request import Request
from pitbridge.explain.spans.locator import Locator
from pitbridge.explain.worth import worth_of
from pitbridge.model.explanation import Explanation
from pitbridge.model.mutants import ResultTable, file_and_line, mutant_rows, statuses_of
from pitbridge.model.plan import StoredPlan
from pitbridge.model.settings import Targets
from pitbridge.model.summary import Cut, Summary
from pitbridge.model.verdict import DETECTED, ONLY_PITS, Source, Verdict
from pitbridge.reports.formats import Format, write_reports
from pitbridge.reports.report import Report
from pitbridge.reports.slow_ways import MutantTime, where_the_time_went, why_most_were_slow
from pitbridge.runtime.errors import ExitCode, NothingToJudge
from pitbridge.runtime.workspace import Workspace
from pitbridge.scoring import estimate, group_scores
from pitbridge.scoring.baseline import without
from pitbridge.scoring.difference import score_change
from pitbridge.scoring.gate import Decision, worst
from pitbridge.scoring.results import results_table
from pitbridge.scoring.thresholds import Thresholds
from pitbridge.since.account import account_of, account_of_nothing, old_code_results, with_verdicts
from pitbridge.since.git import Edits
from pitbridge.store.export import Export
from pitbridge.store.plan_file import write_plan
from pitbridge.store.results_file import RESULTS_FILE, read_results, write_results
from pitbridge.store.suggestions import read_suggestions
from pitbridge.store.summary_file import SUMMARY_FILE, write_summary
from pitbridge.text.figures import counted


@dataclass(frozen=True)
class Measurements:
    export: Export
    stored: StoredPlan
    # By the mutant's number, as is `judged_now`.
    verdicts: dict[int, Verdict]
    judged_now: Collection[int]
    executor: str
    flaky_tests: Sequence[str] = ()
    seconds_by_test: Mapping[str, float] = field(default_factory=dict)
    # By key.
    explanations: Mapping[str, Explanation] = field(default_factory=dict)


@dataclass(frozen=True)
class ScoredRun:
    report: Report
    files: list[Path]

    @property
    def exit_code(self) -> ExitCode:
        codes = {Decision.FAILED.value: ExitCode.GATE_FAILED, Decision.UNDECIDED.value: ExitCode.GATE_UNDECIDED}
        summary = self.report.summary
        if summary.cut_short == Cut.INTERRUPTED:
            return ExitCode.INTERRUPTED
        return codes.get(summary.gate or "", ExitCode.BUILD if summary.lacks_most_verdicts else ExitCode.DONE)


def write_outputs(
    workspace: Workspace,
    request: Request,
    measurements: Measurements,
    thresholds: Thresholds,
    audit: dict[str, Any] | None = None,
) -> ScoredRun:
    workspace.progress.begin("Writing the reports")
    settings, export, stored = workspace.settings, measurements.export, measurements.stored
    statuses = statuses_of(stored.mutants, measurements.verdicts)
    score = estimate(stored.plan, statuses)
    results = results_table(stored, measurements.verdicts)
    old_code = old_code_results(export, stored, measurements.verdicts, request.baseline)
    excused = Excused(export, settings.project, results, old_code)
    for line in excused.needless(is_whole=len(results) == len(export.scored) and settings.targets == Targets()):
        workspace.note(line)
    for reason, is_groovy in (("this build did not compile them", False), ("Groovy is not mutated", True)):
        left_out = stored.change.left_out if stored.change else []
        if paths := [each for each in left_out if each.endswith(".groovy") == is_groovy]:
            workspace.note(f"Left out, because {reason}: {', '.join(paths)}")
    if workspace.cut_short:
        cause = "Interrupted" if workspace.cut_short == Cut.INTERRUPTED else "The budget ended"
        workspace.note(f"{cause}, so the run was cut short. The same command goes on from the verdicts so far.")
    if only_pits := int((results["note"] == ONLY_PITS).sum()):
        workspace.note(
            f"{counted(only_pits, 'verdict')} may differ from the build's, because PIT runs each test singly. "
            f'In {RESULTS_FILE} their note begins "only PIT\'s verdict". `--executor build` settles them.'
        )
    run_now = results["number"].isin(list(measurements.judged_now)) & (results["source"] == Source.RUN)
    if reason := why_most_were_slow(results.loc[run_now, "note"].tolist()):
        workspace.note(reason)
    for line in where_the_time_went(workspace.phases, _mutant_times(measurements), measurements.seconds_by_test):
        workspace.note(line)
    measured = results.loc[results["source"] != Source.INFERRED, "status"]
    # The build also runs the mutants that no test reaches, so the plan may count them as covered.
    covered = int((stored.plan.covered & ((results["covering_tests"] > 0) | results["status"].isin(DETECTED))).sum())
    locator = Locator(export, settings.project)
    before, after = (
        _comparable(read_results(request.baseline), results, export) if request.baseline else (None, results)
    )
    gates = [*thresholds.results, *other_gates(request, results, old_code, before, after, excused)]
    summary = Summary(
        score=score.score if len(results) else 100.0,
        low=score.low if len(results) else 100.0,
        high=score.high if len(results) else 100.0,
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
        executor=measurements.executor,
        seconds=round(workspace.seconds, 2),
        phases={name: round(seconds, 2) for name, seconds in workspace.phases.items()},
        dropped_tests=export.coverage.dropped,
        flaky_tests=list(measurements.flaky_tests),
        notes=workspace.notes,
        fail_under=request.limits.score,
        max_survivors=request.limits.survivors,
        gate=worst([each.decision for each in gates]),
        gates=[each._asdict() for each in gates],
        since=account_of(stored.change, old_code, excused.accepted, locator.locate, excused.equivalents)
        if stored.change
        else None,
        cut_short=workspace.cut_short,
        audit=audit,
        baseline=asdict(score_change(before, after)) if before is not None and len(after) else None,
        equivalent=int(results["key"].isin(list(excused.equivalents)).sum()),
        left_out={} if stored.change else dict(Counter(filter(None, export.mutants["left_out"].tolist()))),
    )
    report = report_of(workspace, measurements, summary, results, old_code, excused, locator)
    remove_outputs(settings.out)
    write_plan(stored, settings.out)
    write_results(results, settings.out)
    files = write_reports(report, request.formats, settings.out)
    write_summary(summary, settings.out)
    return ScoredRun(report, files)


def report_of(
    workspace: Workspace,
    measurements: Measurements,
    summary: Summary,
    results: ResultTable,
    old_code: ResultTable,
    excused: Excused,
    locator: Locator,
) -> Report:
    export, stored, explanations = measurements.export, measurements.stored, measurements.explanations
    project = workspace.settings.project
    numbers = [*results["number"].tolist(), *old_code["number"].tolist()]
    return Report(
        project=project,
        results=results,
        summary=summary,
        groups=group_scores(stored.mutants, stored.plan, statuses_of(stored.mutants, measurements.verdicts)),
        covering_tests=lambda row: export.coverage.test_names(numbers[row]),
        accepted=excused.accepted,
        source_encoding=export.woven.build.modules[0].encoding or "utf-8",
        locate=locator.locate,
        has_modules=any(Path(module.folder) != project for module in export.woven.build.modules),
        explanations=explanations,
        old_code=with_verdicts(old_code, measurements.verdicts, first_row=len(results)),
        suggestions=read_suggestions(workspace.store, export.manifest),
        equivalents=excused.equivalents,
        worth=lambda row: worth_of(row, export.method_of(row), explanations.get(row["key"])),
    )


def _comparable(before: ResultTable, after: ResultTable, export: Export) -> tuple[ResultTable, ResultTable]:
    """A baseline of exactly PIT's mutants has those that nobody wrote, and judged inline functions without copies."""
    if not before["key"].isin(export.left_out_keys).any():
        return before, after
    copied = export.mutants["key"].iloc[list(export.woven.copies)].tolist()
    return without(before, [*export.left_out_keys, *copied]), without(after, copied)


def write_empty_outputs(
    workspace: Workspace, request: Request, edits: Edits | None, nothing: NothingToJudge
) -> Summary:
    """As in PIT, the score of no mutants is 100, and so any gate passes."""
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
        notes=[*workspace.notes, str(nothing)],
        fail_under=request.limits.score,
        max_survivors=request.limits.survivors,
        gate=(Decision.UNDECIDED if nothing.is_open else Decision.PASSED) if request.limits.has_gate else None,
        since=account_of_nothing(edits) if edits else None,
    )
    remove_outputs(workspace.settings.out)
    write_summary(summary, workspace.settings.out)
    return summary


def remove_outputs(out: Path) -> None:
    """A report that this run does not write again must not be taken for its result."""
    if (out / SUMMARY_FILE).exists():
        for name in [SUMMARY_FILE, RESULTS_FILE, *(each.file_name for each in Format)]:
            (out / name).unlink(missing_ok=True)


def _mutant_times(measurements: Measurements) -> list[MutantTime]:
    rows = measurements.export.mutants.iloc[sorted(measurements.judged_now)]
    times = []
    for row in mutant_rows(rows):
        verdict = measurements.verdicts[row["number"]]
        name = f"{row['key']} at {file_and_line(row)} ({verdict.status})"
        times.append(MutantTime(verdict.seconds, row["class"], name))
    return times
