"""What holds for every format."""

import json
from dataclasses import replace

import pytest
from support import example_reports as examples
from support.example_reports import CART_PATH, CART_SOURCE, explained, mutant, report_of, shop, write_source

from pitbridge.reports.formats import Format, write_reports
from pitbridge.runtime.errors import UsageError

OF_FINDINGS = [Format.SARIF, Format.SONAR, Format.GITHUB, Format.MARKDOWN]


@pytest.mark.parametrize("wanted", OF_FINDINGS)
def test_only_measured_survivors_that_are_not_accepted_become_findings(wanted, written, tmp_path):
    report = shop(tmp_path)
    text = written(report, wanted).read_text(encoding="utf-8")

    assert [key for key in report.results["key"] if key in text] == [examples.SURVIVED, examples.PROVED]


@pytest.mark.parametrize("wanted", OF_FINDINGS)
def test_a_proved_survivor_is_not_said_to_have_run(wanted, written, tmp_path):
    def text(source):
        report = report_of(tmp_path, [mutant(examples.PROVED, "SURVIVED", source=source)])
        return written(report, wanted).read_text(encoding="utf-8").lower()

    assert "proved without a run" in text("proved")
    assert "proved without a run" not in text("run")


@pytest.mark.parametrize(
    "mutants",
    [[], [mutant(examples.KILLED, "KILLED")], [mutant(examples.SURVIVED, "SURVIVED", line=0, source_path="")]],
    ids=["no mutant", "no survivor", "no debug information"],
)
def test_every_format_is_written_for_a_bare_run(mutants, tmp_path):
    files = write_reports(report_of(tmp_path, mutants), Format, tmp_path / "new" / "folder")

    assert [file.name for file in files if file.is_file()] == [wanted.file_name for wanted in Format]


def test_a_format_asked_for_twice_is_written_once(tmp_path):
    files = write_reports(shop(tmp_path), [Format.SARIF, Format.HTML, Format.SARIF], tmp_path)

    assert [file.name for file in files] == ["survivors.sarif", "report.html"]


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").touch()

    with pytest.raises(UsageError, match=r"(?s)cannot write .*taken.*--out"):
        write_reports(shop(tmp_path), [Format.HTML], tmp_path / "taken")


@pytest.mark.parametrize(("encoding", "codec"), [("UTF-8", "utf-8"), ("Cp1252", "cp1252"), ("ISO8859_1", "latin-1")])
def test_source_lines_are_decoded_and_numbered_as_by_javac(encoding, codec, tmp_path):
    (tmp_path / "A.java").write_bytes("é\r\nb\fc\rd\n".encode(codec))
    report = replace(shop(tmp_path), source_encoding=encoding)

    assert report.source_lines("A.java") == ["é", "b\fc", "d"]


def test_columns_count_as_each_reader_counts_them(written, tmp_path):
    report = explained(tmp_path)
    # One character, which is two to Java and JavaScript.
    write_source(tmp_path, CART_PATH, CART_SOURCE.replace("        return price", "/*😀*/   return price"))

    def parsed(wanted):
        return json.loads(written(report, wanted).read_text(encoding="utf-8"))

    result = parsed(Format.SARIF)["runs"][0]["results"][0]
    (element,) = [each for each in parsed(Format.ELEMENTS)["files"][CART_PATH]["mutants"] if "replacement" in each]
    lines = {"startLine": 7, "endLine": 7}
    assert result["locations"][0]["physicalLocation"]["region"] == lines | {"startColumn": 17, "endColumn": 30}
    assert result["properties"]["replacement"] == element["replacement"] == "price / count"
    assert element["location"] == {"start": {"line": 7, "column": 17}, "end": {"line": 7, "column": 30}}
    issue = parsed(Format.SONAR)["issues"][0]["primaryLocation"]
    assert issue["textRange"] == lines | {"startColumn": 16, "endColumn": 29}
    assert "changed `price * count` to `price / count`. It gave `3`." in issue["message"]
    assert "line=7,col=17,endColumn=29," in written(report, Format.GITHUB).read_text(encoding="utf-8")
