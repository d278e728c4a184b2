"""SonarQube publishes no schema for generic issues, so these are the rules by which its scanner rejects a file."""

import json
from dataclasses import replace

from support import example_reports as examples
from support.example_reports import CART_PATH, CART_SOURCE, mutant, report_of, shop, write_source

from pitbridge.reports import sonar


def test_each_issue_names_a_complete_rule_that_is_declared_once(tmp_path):
    document = json.loads(sonar.render(shop(tmp_path)))

    assert [rule["id"] for rule in document["rules"]] == ["ConditionalsBoundary", "Math"]
    assert [issue["ruleId"] for issue in document["issues"]] == ["Math", "ConditionalsBoundary"]
    for rule in document["rules"]:
        assert all(rule[field] for field in ("name", "engineId", "cleanCodeAttribute", "impacts"))
    for issue in document["issues"]:
        assert issue.keys() == {"ruleId", "primaryLocation"}
        assert issue["primaryLocation"]["filePath"] == CART_PATH
        assert issue["primaryLocation"]["message"]


def test_paths_are_absolute_where_the_scanner_reads_the_report_in_each_module(tmp_path):
    issues = json.loads(sonar.render(replace(shop(tmp_path), has_modules=True)))["issues"]

    assert {issue["primaryLocation"]["filePath"] for issue in issues} == {str(tmp_path / CART_PATH)}


def test_a_line_that_the_file_lacks_is_left_out(tmp_path):
    write_source(tmp_path, CART_PATH, CART_SOURCE)
    lines = {examples.KILLED: 0, examples.SURVIVED: 15, examples.PROVED: 16}
    report = report_of(tmp_path, [mutant(key, "SURVIVED", line=line) for key, line in lines.items()])

    issues = json.loads(sonar.render(report))["issues"]

    assert [issue["primaryLocation"].get("textRange") for issue in issues] == [None, {"startLine": 15}, None]
