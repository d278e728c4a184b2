"""SonarQube's generic issues, in the format of version 10.3 and later."""

import json
from os.path import normpath

from pitbridge.reports.findings import Finding, list_findings, rule_description, rule_title
from pitbridge.reports.report import Report


def render(report: Report) -> str:
    findings = list_findings(report)
    paths = {finding.source_path for finding in findings}
    line_counts = {path: len(report.source_lines(path) or ()) for path in paths}
    document = {
        "rules": [_rule(rule) for rule in sorted({finding.rule for finding in findings})],
        "issues": [_issue(finding, _path(report, finding), line_counts[finding.source_path]) for finding in findings],
    }
    return json.dumps(document, indent=1) + "\n"


def _rule(rule: str) -> dict[str, object]:
    return {
        "id": rule,
        "name": rule_title(rule),
        "description": rule_description(rule),
        "engineId": "pitbridge",
        "cleanCodeAttribute": "TESTED",
        "impacts": [{"softwareQuality": "MAINTAINABILITY", "severity": "MEDIUM"}],
    }


def _path(report: Report, finding: Finding) -> str:
    """The scanner reads the report once in each module, and takes a relative path to start at that module."""
    return normpath(report.project.resolve() / finding.source_path) if report.has_modules else finding.source_path


def _issue(finding: Finding, path: str, line_count: int) -> dict[str, object]:
    location: dict[str, object] = {"message": finding.message, "filePath": path}
    if region := finding.region:
        # Sonar counts columns from 0.
        columns = {"startColumn": region.start_column - 1, "endColumn": region.end_column - 1}
        location["textRange"] = {"startLine": region.start_line, "endLine": region.end_line, **columns}
    # A line that the file lacks fails the whole analysis, so such an issue goes on the file.
    elif 1 <= finding.line <= line_count:
        location["textRange"] = {"startLine": finding.line}
    return {"ruleId": finding.rule, "primaryLocation": location}
