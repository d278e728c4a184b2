"""Workflow commands that GitHub Actions turns into annotations when a step prints them."""

from pitbridge.reports.findings import Finding, list_findings, repository_paths, rule_title
from pitbridge.reports.report import Report

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    findings = list_findings(report)
    paths = repository_paths(report.project, findings)
    commands = []
    for finding in findings:
        properties = {"file": paths[finding.source_path], **_place(finding), "title": rule_title(finding.rule)}
        listed = ",".join(
            f"{name}={str(value).translate(_PROPERTY_ESCAPES)}" for name, value in properties.items() if value
        )
        commands.append(f"::warning {listed}::{finding.message.translate(_MESSAGE_ESCAPES)}\n")
    return "".join(commands)


def _place(finding: Finding) -> dict[str, int]:
    if (region := finding.region) is None:
        return {"line": finding.line}
    # GitHub takes columns only within one line. Its end column is that of the last character.
    if region.start_line != region.end_line:
        return {"line": region.start_line, "endLine": region.end_line}
    return {"line": region.start_line, "col": region.start_column, "endColumn": region.end_column - 1}
