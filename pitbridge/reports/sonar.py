"""SonarQube's generic issues, in the format of version 10.3 and later."""

import json

from pitbridge.reports.findings import Finding, list_findings, rule_description, rule_title
from pitbridge.reports.report import Report


def render(report: Report) -> str:
    findings = list_findings(report)
    paths = {finding.source_path for finding in findings}
    line_counts = {path: len(report.source_lines(path) or ()) for path in paths}
    document = {
        "rules": [_rule(operator) for operator in sorted({finding.operator for finding in findings})],
        "issues": [_issue(finding, line_counts[finding.source_path]) for finding in findings],
    }
    return json.dumps(document, indent=1) + "\n"


def _rule(operator: str) -> dict[str, object]:
    return {
        "id": operator,
        "name": rule_title(operator),
        "description": rule_description(operator),
        "engineId": "pitbridge",
        "cleanCodeAttribute": "TESTED",
        "impacts": [{"softwareQuality": "MAINTAINABILITY", "severity": "MEDIUM"}],
    }


def _issue(finding: Finding, line_count: int) -> dict[str, object]:
    location: dict[str, object] = {"message": finding.message, "filePath": finding.source_path}
    if region := finding.region:
        # Sonar counts columns from 0.
        columns = {"startColumn": region.start_column - 1, "endColumn": region.end_column - 1}
        location["textRange"] = {"startLine": region.start_line, "endLine": region.end_line, **columns}
    # A line that the file lacks fails the whole analysis, so such an issue goes on the file.
    elif 1 <= finding.line <= line_count:
        location["textRange"] = {"startLine": finding.line}
    return {"ruleId": finding.operator, "primaryLocation": location}
