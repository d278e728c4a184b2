"""`suggest`, from a real run to a patch that Git applies and that kills what it promised."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support.builds import JUNIT4, use_dependencies
from support.command import pitbridge
from support.samples import copy_sample, replace_in

TILL = Path(__file__).with_name("till")
TEST = "src/test/java/sample/TillTest.java"


@pytest.fixture
def suggested(once):
    """The project, its listed mutants by key, and what `suggest --json` printed."""

    def run(folder):
        project = copy_sample("no-trouble", folder / "till")
        use_dependencies(project, JUNIT4, "org.mockito:mockito-core:4.11.0")
        shutil.copy(TILL / "Till.java", project / "src/main/java/sample")
        shutil.copy(TILL / "TillTest.java", project / TEST)
        pitbridge(project, "reduce", "--all", "--class", "sample.Till", "--format", "markdown").succeeded()
        answer = json.loads(pitbridge(project, "suggest", "--json").succeeded().stdout)
        listed = json.loads(pitbridge(project, "show", "--json").succeeded().stdout)["mutants"]
        return project, {each["key"]: each for each in listed}, answer

    return once("till", run)


@pytest.mark.parametrize(
    "code",
    [
        "assertEquals(1, till.getSales());",
        "verify(printer).accept(3);",
        "assertEquals(4, till.fee(1));",
        "till.close();\n+        assertThrows(IllegalStateException.class, () -> till.drawer());",
        "void drawerThrowsIllegalStateExceptionAfterClose()",
        "assertEquals(40, till.price(10));",
        'assertEquals("small", Till.size("box-57"));',
        "assertEquals(0, Till.bulky(new int[] {31}));",
        'assertEquals(Integer.valueOf(5), Till.change(9).get("due"));',
        "assertThrows(IllegalArgumentException.class, () -> till.price(0));",
        r'assertEquals("\"a\\u0022\n\u00e9", Till.quote("a"));',
    ],
)
def test_each_kind_of_survivor_gets_its_assertion_or_input(code, suggested):
    assert code in suggested[2]["patch"]


def test_values_of_the_clock_the_locale_and_a_hash_table_are_left_out(suggested):
    _, listed, answer = suggested

    reasons = {listed[each["key"]]["method"]: each["reason"] for each in answer["without_suggestion"]}

    assert reasons.keys() == {"stamp", "coins", "hashCode"}
    assert all("values that vary" in each for each in reasons.values())
    # Another locale would write 1,50, but NaN is the same in all.
    assert "1.50" not in answer["patch"]
    assert 'assertEquals("NaN", Till.money(Double.NaN));' in answer["patch"]


def test_equivalent_and_accepted_mutants_are_counted_apart(suggested):
    project, listed, _ = suggested
    page = (project / "target/pitbridge/summary.md").read_text("utf-8")

    assert not {"atLeastOne", "trace"} & {each["method"] for each in listed.values()}
    assert "2 accepted, 1 proved equivalent" in page


def test_the_suggestion_stands_with_its_survivor_and_no_source_has_changed(suggested):
    project, listed, _ = suggested
    key = next(key for key, each in listed.items() if "accept" in each["change"])

    assert "verify(printer).accept(3);" in pitbridge(project, "show", key, "--no-explain").succeeded().stdout
    for name in ("summary.md", "report.html"):
        assert "verify(printer).accept(3);" in (project / "target/pitbridge" / name).read_text("utf-8")
    assert (project / TEST).read_bytes() == (TILL / "TillTest.java").read_bytes()


def test_after_git_apply_every_promised_mutant_is_killed(suggested, tmp_path):
    project, answer = shutil.copytree(suggested[0], tmp_path / "till"), suggested[2]
    subprocess.run(["git", "apply"], input=answer["patch"].encode(), cwd=project, check=True)

    outcome = pitbridge(project, "reduce", "--all", "--fresh", "--class", "sample.Till").succeeded()

    promised = {key for each in answer["suggestions"] for key in each["kills"]}
    assert answer["build_passed"]
    assert {row["status"] for row in outcome.results if row["key"] in promised} == {"KILLED"}


def test_each_bad_case_says_what_to_do(suggested, project, tmp_path):
    till = shutil.copytree(suggested[0], tmp_path / "till")

    without_a_run, unknown = pitbridge(project, "suggest"), pitbridge(till, "suggest", "Nowhere")
    nothing = pitbridge(till, "suggest", "Till.atLeastOne").succeeded()
    replace_in(till / TEST, "15", "5 * 3")
    changed = pitbridge(till, "suggest")

    assert [each.exit_code for each in (without_a_run, unknown, changed)] == [2, 2, 2]
    assert "Run `pitbridge reduce` first" in without_a_run.stderr
    assert "there is no mutant Nowhere" in unknown.stderr
    assert "Run `pitbridge reduce` again" in changed.stderr
    assert (nothing.stdout, "The patch is empty" in nothing.stderr) == ("", True)
