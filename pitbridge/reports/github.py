"""Workflow commands that GitHub Actions turns into annotations when a step prints them."""

from pitbridge.reports.findings import list_findings, repository_paths, rule_title
from pitbridge.reports.report import Report

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    findings = list_findings(report)
    paths = repository_paths(report.project, findings)
    commands = []
    for finding in findings:
        properties = {"file": paths[finding.source_path], "line": finding.line, "title": rule_title(finding.operator)}
        listed = ",".join(
            f"{name}={str(value).translate(_PROPERTY_ESCAPES)}" for name, value in properties.items() if value
        )
        commands.append(f"::warning {listed}::{finding.message.translate(_MESSAGE_ESCAPES)}\n")
    return "".join(commands)
