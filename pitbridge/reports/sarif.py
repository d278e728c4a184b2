"""SARIF 2.1.0, as GitHub code scanning and editors read it."""

import json
from urllib.parse import quote

from pitbridge.reports.findings import Finding, list_findings, repository_paths, rule_description, rule_title
from pitbridge.reports.report import Report

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, braces mark placeholders and square brackets mark links.
_MESSAGE_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]"})


def render(report: Report) -> str:
    findings = list_findings(report)
    paths = repository_paths(report.project, findings)
    summary = report.summary
    rules = [_rule(rule) for rule in sorted({finding.rule for finding in findings})]
    run = {
        "tool": {"driver": {"name": "pitbridge", "rules": rules}},
        "columnKind": "utf16CodeUnits",
        "results": [_result(finding, paths[finding.source_path]) for finding in findings],
        "properties": {"score": summary.score, "low": summary.low, "high": summary.high, "exact": summary.exact},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _rule(rule: str) -> dict[str, object]:
    return {
        "id": rule,
        "shortDescription": {"text": rule_title(rule)},
        "fullDescription": {"text": rule_description(rule)},
        "help": {"text": rule_description(rule)},
    }


def _result(finding: Finding, path: str) -> dict[str, object]:
    return {
        "ruleId": finding.rule,
        "level": "warning",
        "message": {"text": finding.message.translate(_MESSAGE_ESCAPES)},
        "locations": [
            {
                "physicalLocation": {
                    "artifactLocation": {"uri": quote(path), "uriBaseId": "%SRCROOT%"},
                    "region": _region(finding),
                }
            }
        ],
        # GitHub's own name, primaryLocationLineHash, is left to upload-sarif, which warns of any value but its own.
        "partialFingerprints": {"pitbridgeKey/v1": finding.key},
        # The replacement is not among the `fixes`, which editors offer to apply.
        "properties": {"key": finding.key, "proved": finding.proved, "replacement": finding.replacement},
    }


def _region(finding: Finding) -> dict[str, int]:
    if finding.region is None:
        # GitHub needs a line even where the class has none.
        return {"startLine": finding.line or 1}
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), finding.region, strict=True))
