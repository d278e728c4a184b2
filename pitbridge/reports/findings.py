"""Findings as the formats for code review tell them."""

from dataclasses import dataclass
from pathlib import Path
from posixpath import normpath

from pitbridge.model.mutants import result_rows
from pitbridge.model.verdict import Source
from pitbridge.reports.report import Report
from pitbridge.text.figures import counted
from pitbridge.text.names import short_method_name
from pitbridge.text.operators import operator_name, plain_change
from pitbridge.text.printable import printable


@dataclass(frozen=True)
class Finding:
    key: str
    operator: str
    source_path: str
    # 0 in a class that was compiled without line numbers.
    line: int
    method: str
    change: str
    covering_tests: int
    proved: bool

    @property
    def message(self) -> str:
        tests = counted(self.covering_tests, "covering test")
        evidence = f"Proved without a run: its {tests} cannot detect it" if self.proved else f"Its {tests} passed"
        return printable(
            f"A mutant survived in {self.method}: {self.change}. {evidence}. Details: pitbridge show {self.key}"
        )


def list_findings(report: Report) -> list[Finding]:
    return [
        Finding(
            key=row["key"],
            operator=operator_name(row["mutator"]),
            source_path=row["source_path"],
            line=max(row["line"], 0),
            method=short_method_name(row["class"], row["method"]),
            change=plain_change(row["mutator"], row["description"], row["opcode"]),
            covering_tests=row["covering_tests"],
            proved=row["source"] == Source.PROVED,
        )
        for row in result_rows(report.findings)
    ]


def rule_title(operator: str) -> str:
    return f"A {operator} mutant survived"


def rule_description(operator: str) -> str:
    return (
        f"PIT's {operator} operator changed this code, and every test that covers it still passes. "
        "Add a test that tells the two apart. If they behave alike, list the mutant in pitbridge-accepted.txt."
    )


def repository_paths(project: Path, findings: list[Finding]) -> dict[str, str]:
    """Each source path as seen from the root of the Git repository, which is how GitHub finds a file."""
    folder = project.resolve()
    root = next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)
    prefix = folder.relative_to(root)
    return {finding.source_path: normpath((prefix / finding.source_path).as_posix()) for finding in findings}
