"""Findings as the formats for code review tell them."""

from dataclasses import dataclass
from pathlib import Path
from posixpath import normpath
from typing import NamedTuple

from pitbridge.explain.diffs import utf16_column
from pitbridge.model.explanation import Span
from pitbridge.model.mutants import MutantResult, result_rows
from pitbridge.model.verdict import Source, Status
from pitbridge.reports.excerpts import change_in_brief
from pitbridge.reports.report import Report
from pitbridge.text.figures import counted
from pitbridge.text.names import short_method_name
from pitbridge.text.operators import operator_name
from pitbridge.text.printable import printable

UNCOVERED_RULE = "NO_COVERAGE"


class Region(NamedTuple):
    """All count from 1. The end column is that of the first character after it."""

    start_line: int
    start_column: int
    end_line: int
    end_column: int

    @classmethod
    def of(cls, span: Span, lines: list[str]) -> "Region":
        return cls(span.start.line, utf16_column(span.start, lines), span.end.line, utf16_column(span.end, lines))


@dataclass(frozen=True)
class Finding:
    key: str
    operator: str
    source_path: str
    # 0 in a class that was compiled without line numbers.
    line: int
    # None, as is `replacement`, where the span is not certain.
    region: Region | None
    replacement: str | None
    method: str
    change: str
    covering_tests: int
    is_covered: bool
    proved: bool
    # Empty without --explain.
    reason: str

    @property
    def message(self) -> str:
        tests = counted(self.covering_tests, "covering test")
        evidence = f"Proved without a run: its {tests} cannot detect it." if self.proved else f"Its {tests} passed."
        what = f"A mutant survived in {self.method}: {self.change}. {self.reason or evidence}"
        if not self.is_covered:
            what = f"No test reaches a mutant in {self.method}: {self.change}. {self.reason}".rstrip()
        return printable(f"{what} Details: pitbridge show {self.key}")

    @property
    def rule(self) -> str:
        return self.operator if self.is_covered else UNCOVERED_RULE


def list_findings(report: Report) -> list[Finding]:
    return [_finding(report, row) for row in result_rows(report.annotated)]


def _finding(report: Report, row: MutantResult) -> Finding:
    location, explanation = report.locate(row), report.explanations.get(row["key"])
    span = location.span
    return Finding(
        key=row["key"],
        operator=operator_name(row["mutator"]),
        source_path=row["source_path"],
        line=max(row["line"], 0),
        region=Region.of(span, report.source_lines(row["source_path"]) or []) if span else None,
        replacement=span.replacement if span else None,
        method=short_method_name(row["class"], row["method"]),
        change=change_in_brief(row, location),
        covering_tests=row["covering_tests"],
        is_covered=row["status"] != Status.NO_COVERAGE,
        proved=row["source"] == Source.PROVED,
        reason=explanation.text if explanation else "",
    )


def rule_title(rule: str) -> str:
    return "No test reaches a mutant" if rule == UNCOVERED_RULE else f"A {rule} mutant survived"


def rule_description(rule: str) -> str:
    if rule == UNCOVERED_RULE:
        return "No test runs this code, so none would notice a fault in it. Add one that runs it and checks the result."
    return (
        f"PIT's {rule} operator changed this code, and every test that covers it still passes. "
        "Add a test that tells the two apart. If they behave alike, say so with `pitbridge accept`."
    )


def repository_paths(project: Path, findings: list[Finding]) -> dict[str, str]:
    return {path: repository_path(project, path) for path in {finding.source_path for finding in findings}}


def repository_path(project: Path, source_path: str) -> str:
    """As seen from the root of the Git repository, which is how Git and GitHub find a file."""
    folder = project.resolve()
    root = next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)
    return normpath((folder.relative_to(root) / source_path).as_posix())
