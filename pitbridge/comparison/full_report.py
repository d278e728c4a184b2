"""Matches a full PIT report to the project's mutants, and refuses one that was made from something else."""

from pathlib import Path

import pandas as pd

from pitbridge.comparison.pit_xml import HOW_TO_MAKE_ONE, read_reports
from pitbridge.model.mutants import MutantTable
from pitbridge.model.verdict import DETECTED, Status
from pitbridge.runtime.errors import UsageError

IDENTITY = ["class", "method", "descriptor", "indexes", "mutator"]
RUN_AGAIN = "Run PIT again on the present code and tests, or leave out --full."


def read_full_statuses(path: Path, mutants: MutantTable) -> pd.Series:
    """Every mutant's status by row. The report may hold further classes, since the scope can be narrower than PIT's."""
    report = read_reports(path)
    if report.empty:
        raise UsageError(f"{path} holds no mutants", HOW_TO_MAKE_ONE)
    _require_verdicts(report, path)
    report = report[report["class"].isin(set(mutants["class"]))]
    if report.empty:
        raise UsageError(f"{path} is from other code: it holds none of this project's classes", RUN_AGAIN)
    report = _one_verdict_each(report, path)
    ours = mutants[[*IDENTITY, "covering_tests"]].astype({"indexes": str})
    _require_same_mutants(ours, report, path)
    matched = ours.merge(report, on=IDENTITY, how="left").set_axis(mutants.index)
    _require_same_coverage(matched, path)
    return matched["status"]


def _require_verdicts(report: pd.DataFrame, path: Path) -> None:
    unfinished = report["status"].isin(["NOT_STARTED", Status.STARTED])
    if unfinished.any():
        cause = f"{path} is from a dry or unfinished run: {unfinished.sum()} of its mutants have no verdict"
        raise UsageError(cause, "Run PIT to its end without dryRun, or leave out --full.")
    if unknown := sorted(set(report["status"]) - set(Status)):
        raise UsageError(f"{path} holds statuses that PIT does not write", HOW_TO_MAKE_ONE, unknown)


def _one_verdict_each(report: pd.DataFrame, path: Path) -> pd.DataFrame:
    """A folder can hold a mutant twice, as in a module's report and an aggregate one."""
    distinct = report.assign(detected=report["status"].isin(DETECTED)).drop_duplicates([*IDENTITY, "detected"])
    disputed = distinct[distinct.duplicated(IDENTITY, keep=False)]
    if not disputed.empty:
        cause = f"{path} gives the same mutant different verdicts"
        raise UsageError(cause, "Give the report of a single run.", sorted(set(disputed["report"])))
    return distinct


def _require_same_mutants(ours: pd.DataFrame, report: pd.DataFrame, path: Path) -> None:
    both = ours.merge(report, on=IDENTITY, how="outer", indicator="side")
    unmatched = both[both["side"] != "both"]
    if unmatched.empty:
        return
    where = unmatched["side"].astype(str).map({"left_only": "only in the project", "right_only": "only in the report"})
    operators = unmatched["mutator"].str.rpartition(".")[2]
    shared_operators = set(ours["mutator"]) & set(report["mutator"])
    absent_classes = ~unmatched["class"].isin(set(report["class"]))
    if absent_classes.all():
        cause = f"{path} lacks {unmatched['class'].nunique()} of the project's classes"
        next_step = "Give the folder that holds every module's report, or narrow the scope with --class or --exclude."
        raise UsageError(cause, next_step, sorted(set(unmatched["class"])))
    # Another operator also changes which mutants PIT's filters drop, so a few of the shared ones may differ too.
    other_operators = ~unmatched["mutator"].isin(shared_operators)
    if other_operators.mean() > 0.5:
        details = sorted(set((operators + ": " + where)[other_operators]))
        raise UsageError(f"{path} was made with other operators", "Pass the same operators with --mutators.", details)
    details = sorted(set(unmatched["class"] + "." + unmatched["method"] + ", " + operators + ": " + where))
    cause = f"{path} is from other code or another version of PIT: {len(unmatched)} mutants do not match"
    raise UsageError(cause, RUN_AGAIN, details)


def _require_same_coverage(matched: pd.DataFrame, path: Path) -> None:
    """No plan draws an uncovered mutant, so a report that detects one has a full score that no method can reach."""
    stray = matched[(matched["covering_tests"] == 0) & matched["status"].isin(DETECTED)]
    if not stray.empty:
        cause = f"{path} is from other tests: it detects {len(stray)} mutants that no test covers now"
        raise UsageError(cause, RUN_AGAIN, sorted(set(stray["class"] + "." + stray["method"])))
