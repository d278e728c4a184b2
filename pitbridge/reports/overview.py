"""What the reports for people lead with: the score, what it rests on, and where the tests are weakest."""

import math
from collections import Counter
from dataclasses import dataclass

from pitbridge.model.mutants import LeftOut, ResultTable
from pitbridge.model.summary import Summary
from pitbridge.model.verdict import DETECTED, Status
from pitbridge.reports.report import Report
from pitbridge.text.figures import counted, percent

_LEFT_OUT = {
    LeftOut.COMPILER: "in a compiler's own code",
    LeftOut.GENERATED: "in generated code",
    LeftOut.LIBRARY: "in inlined library code",
    LeftOut.COPY: "in copies of inline functions",
    LeftOut.RETURN: "in the return instructions of inline functions",
}


@dataclass(frozen=True)
class Tally:
    """Every mutant is in exactly one of these. All but `inferred` are measured."""

    detected: int
    survived: int
    accepted: int
    equivalent: int
    uncovered: int
    no_verdict: int
    inferred: int


@dataclass(frozen=True)
class WeakClass:
    module: str
    name: str
    mutants: int
    survivors: int
    uncovered: int
    score: str


def tally(report: Report) -> Tally:
    statuses = report.measured["status"]
    return Tally(
        detected=int(statuses.isin(list(DETECTED)).sum()),
        survived=len(report.findings),
        accepted=len(report.accepted_undetected),
        equivalent=len(report.equivalent),
        uncovered=len(report.uncovered),
        no_verdict=int((statuses == Status.STARTED).sum()),
        inferred=len(report.results) - len(report.measured),
    )


def certainty(summary: Summary) -> str:
    if summary.exact:
        return "exact"
    return f"estimated, 95% interval {percent(summary.low)} to {percent(summary.high)}"


def baseline_sentence(summary: Summary) -> str:
    if not (change := summary.baseline):
        return ""
    interval = "exact" if change["exact"] else f"95% interval {change['low']:+.1f} to {change['high']:+.1f}"
    new, fixed = counted(len(change["new_survivors"]), "new survivor"), len(change["fixed_survivors"])
    return f"{against_baseline(summary)}: {change['change']:+.1f} points ({interval}), {new}, {fixed:,} fixed."


def against_baseline(summary: Summary) -> str:
    return "The changed lines against all of the baseline" if summary.since else "Against the baseline"


def left_out_sentence(summary: Summary) -> str:
    if not summary.left_out:
        return ""
    parts = [
        f"{summary.left_out[reason]:,} {words}" for reason, words in _LEFT_OUT.items() if reason in summary.left_out
    ]
    return f"Left out, since no person wrote them: {', '.join(parts)}. --pit-mutants keeps them."


def cautions(report: Report) -> list[str]:
    """What makes the score less than it seems."""
    found = []
    if left_out := (report.summary.since or {}).get("left_out"):
        found.append(
            f"This build did not compile {counted(len(left_out), 'changed source file')}, which it leaves out."
        )
    if unsettled := tally(report).no_verdict:
        found.append(f"No verdict was reached for {counted(unsettled, 'mutant')}, which never counts as detected.")
    if dropped := len(report.summary.dropped_tests):
        found.append(f"The score leaves out {counted(dropped, 'test')} that cannot pass without any mutant.")
    if flaky := len(report.summary.flaky_tests):
        found.append(f"Failures of {counted(flaky, 'flaky test')} never count as detecting a mutant.")
    if (audit := report.summary.audit) and audit["differences"]:
        found.append(f"In the audit, the build differs on {len(audit['differences'])} of {audit['checked']} verdicts.")
    return found


def group_score(score: float, low: float, high: float, exact: bool) -> str:
    if math.isnan(score):
        return "too few run"
    return percent(score) if exact else f"≈ {percent(score)} ({percent(low)} to {percent(high)})"


def scored_classes(report: Report, rows: ResultTable) -> list[tuple[str, str]]:
    """For each of `rows`, the module and name of the class in `report.groups` that scores it."""
    classes = report.groups[report.groups["level"] == "class"]
    known = set(zip(classes["module"].tolist(), classes["name"].tolist(), strict=True))
    return [
        (module, name if (module, name) in known else name.partition("$")[0])
        for module, name in zip(rows["module"].tolist(), rows["class"].tolist(), strict=True)
    ]


def weakest_classes(report: Report, most: int) -> list[WeakClass]:
    """The classes with the most undetected mutants, accepted and equivalent ones apart.

    A class too thinly sampled for a score is ranked by what was measured in it.
    """
    accepted = Counter(scored_classes(report, report.accepted_undetected) + scored_classes(report, report.equivalent))
    uncovered = Counter(scored_classes(report, report.uncovered))
    findings = Counter(scored_classes(report, report.findings))
    ranked = []
    for group in report.groups[report.groups["level"] == "class"].to_dict("records"):
        place = (group["module"], group["name"])
        measured = findings[place] + uncovered[place]
        if not measured:
            continue
        estimated = 0 if math.isnan(group["score"]) else group["mutants"] * (1 - group["score"] / 100)
        score = group_score(group["score"], group["low"], group["high"], group["exact"])
        weak = WeakClass(*place, group["mutants"], findings[place], uncovered[place], score)
        ranked.append((-round(max(measured, estimated - accepted[place]), 6), place, weak))
    return [weak for *_, weak in sorted(ranked)[:most]]
