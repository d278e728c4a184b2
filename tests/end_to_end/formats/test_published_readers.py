"""Each format for another tool, held against that tool's own schema or reader."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
from support import example_reports as examples
from support.example_reports import AWKWARD, CART_PATH, awkward, explained, mutant, report_of, shop

from pitbridge.reports.findings import list_findings, rule_title
from pitbridge.reports.formats import Format, write_reports

SARIF_SCHEMA = "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
ELEMENTS_SCHEMA = "mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json"


def output_of(folder, program, *arguments):
    command = [shutil.which(program) or program, *map(str, arguments)]
    ended = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def parsed(path):
    return json.loads(path.read_text(encoding="utf-8"))


def without_lines(project):
    return report_of(project, [mutant(examples.SURVIVED, "SURVIVED", line=0)])


@pytest.mark.parametrize("example", [shop, awkward, explained, without_lines])
@pytest.mark.parametrize(("wanted", "schema"), [(Format.SARIF, SARIF_SCHEMA), (Format.ELEMENTS, ELEMENTS_SCHEMA)])
def test_json_meets_its_published_schema(wanted, schema, example, published_schema, written, tmp_path):
    jsonschema.validate(parsed(written(example(tmp_path), wanted)), published_schema(schema))


def test_pits_aggregator_reads_the_measured_mutants_and_no_guess(tmp_path):
    readers = shutil.copytree(Path(__file__).with_name("readers"), tmp_path / "readers")
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
    output_of(readers, "mvn", "-q", "-B", goal, "-Dmdep.outputFile=class-path.txt")
    files = [write_reports(each(tmp_path), [Format.PIT_XML], tmp_path / each.__name__)[0] for each in (shop, awkward)]
    class_path = (readers / "class-path.txt").read_text(encoding="utf-8")

    lines = output_of(readers, "java", "-cp", class_path, "ReadMutations.java", *files).splitlines()

    assert sorted(line.strip() for line in lines[:7]) == [
        "KILLED Cart.java:7 [5, 9] [0, 2] shop.CartTest.multiplies(shop.CartTest)",
        "NO_COVERAGE Cart.java:13 [165] [0]",
        "STARTED Page.java:7 [167] [0]",
        "SURVIVED Cart.java:10 [163] [0]",
        "SURVIVED Cart.java:10 [164] [0]",
        "SURVIVED Cart.java:7 [162] [0]",
        "TIMED_OUT Page.java:7 [166] [0]",
    ]
    assert len(lines) == 7 + 3
    assert AWKWARD.partition("\x00")[0] + r"\u0000\u001b" in "".join(lines[7:])


def test_the_elements_viewer_ignores_inferred_mutants(readers, written, tmp_path):
    metrics = json.loads(output_of(readers, "node", "elements_metrics.js", written(shop(tmp_path), Format.ELEMENTS)))

    expected = {"killed": 1, "timeout": 1, "survived": 3, "noCoverage": 1, "runtimeErrors": 1, "ignored": 2}
    assert {name: metrics[name] for name in expected} == expected


def test_the_elements_viewer_shows_pits_score_after_a_full_run(readers, written, tmp_path):
    statuses = ["KILLED", "TIMED_OUT", "MEMORY_ERROR", "RUN_ERROR", "NON_VIABLE", "SURVIVED", "SURVIVED"]
    report = report_of(tmp_path, [mutant(f"{number:016x}", status) for number, status in enumerate(statuses)])

    metrics = json.loads(output_of(readers, "node", "elements_metrics.js", written(report, Format.ELEMENTS)))

    assert metrics["mutationScore"] == pytest.approx(report.summary.score) == 100 * 5 / 7


def test_an_annotation_is_escaped_as_by_githubs_toolkit(readers, written, tmp_path):
    def parts(command):
        properties, message = re.fullmatch(r"::warning (.*?)::(.*)\n", command).groups()
        return sorted(properties.split(",")), message

    report = awkward(tmp_path)
    (finding,) = list_findings(report)
    arguments = [finding.message, finding.source_path, finding.line, rule_title(finding.operator)]

    ours = written(report, Format.GITHUB).read_text(encoding="utf-8")

    assert parts(ours) == parts(output_of(readers, "node", "github_warning.js", *arguments))


def test_github_gets_paths_from_the_root_of_the_repository(written, tmp_path):
    (tmp_path / ".git").mkdir()
    report = shop(tmp_path / "back end")

    location = parsed(written(report, Format.SARIF))["runs"][0]["results"][0]["locations"][0]["physicalLocation"]

    assert " " not in location["artifactLocation"]["uri"]
    assert unquote(location["artifactLocation"]["uri"]) == f"back end/{CART_PATH}"
    assert f"file=back end/{CART_PATH},line=7," in written(report, Format.GITHUB).read_text(encoding="utf-8")


def test_sarif_messages_hold_no_placeholder_or_link(written, tmp_path):
    (result,) = parsed(written(awkward(tmp_path), Format.SARIF))["runs"][0]["results"]

    assert r"\[l\](x) {{0}}" in result["message"]["text"]
