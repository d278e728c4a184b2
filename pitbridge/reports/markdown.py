"""A summary in GitHub's Markdown, short enough for a comment on a pull request."""

import re
from posixpath import basename

from pitbridge.reports.findings import Finding, list_findings
from pitbridge.reports.overview import baseline_sentence, cautions, certainty, gate_sentence, tally, weakest_classes
from pitbridge.reports.report import Report
from pitbridge.text.figures import counted, percent
from pitbridge.text.printable import printable

MOST_CLASSES = 5
MOST_SURVIVORS = 20


def render(report: Report) -> str:
    summary = report.summary
    blocks = [
        f"## Mutation score: {percent(summary.score)} ({certainty(summary)})",
        f"**{gate}.**" if (gate := gate_sentence(summary)) else "",
        baseline_sentence(summary),
        _counts(report),
        *(f"> {caution}" for caution in cautions(report)),
        *_weakest(report),
        *_survivors(list_findings(report)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _counts(report: Report) -> str:
    counts = tally(report)
    parts = [f"{counts.detected:,} detected", f"{counts.survived:,} survived"]
    for number, words in (
        (counts.accepted, "survived and accepted"),
        (counts.uncovered, "not covered"),
        (counts.no_verdict, "without a verdict"),
        (counts.inferred, "not run (their verdicts are inferred)"),
    ):
        if number:
            parts.append(f"{number:,} {words}")
    return f"{counted(len(report.results), 'mutant')}: {', '.join(parts)}."


def _weakest(report: Report) -> list[str]:
    rows = [
        _row(_code(weak.name), weak.score, f"{weak.mutants:,}", f"{weak.survivors:,}", f"{weak.uncovered:,}")
        for weak in weakest_classes(report, MOST_CLASSES)
    ]
    head = [_row("Class", "Score", "Mutants", "Survivors found", "Not covered"), "|---|---|--:|--:|--:|"]
    return ["### Where the tests are weakest", "\n".join(head + rows)] if rows else []


def _survivors(findings: list[Finding]) -> list[str]:
    if not findings:
        return []
    rows = [_row("Line", "Method", "Change", "Key"), "|---|---|---|---|"]
    for finding in findings[:MOST_SURVIVORS]:
        place = basename(finding.source_path) + (f":{finding.line}" if finding.line else "")
        change = finding.change + (" (proved without a run)" if finding.proved else "")
        rows.append(_row(_code(place), _prose(finding.method), _prose(change), _code(finding.key)))
    unlisted = len(findings) - MOST_SURVIVORS
    more = f"The HTML report lists {unlisted:,} more. " if unlisted > 0 else ""
    return [
        "### Survivors",
        "\n".join(rows),
        f"{more}`pitbridge show KEY` prints a mutant and the tests that cover it.",
    ]


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return fence + padding + printable(text).replace("|", r"\|") + padding + fence


def _prose(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>&|~$:]|(?<=www)\.", r"\\\g<0>", printable(text), flags=re.IGNORECASE)
    # GitHub makes mentions and references out of escaped text too. An invisible word joiner stops it.
    return re.sub("[@#]", r"\g<0>&#8288;", escaped)
