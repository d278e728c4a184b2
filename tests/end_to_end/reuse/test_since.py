"""`--since` judges what a change touches."""

import json
import shutil

import pytest
from support.builds import PLURAL_TEST, RECTANGLE_TEST, add_to_test, write
from support.command import pitbridge
from support.git import branch_off, git
from support.samples import replace_in

RECTANGLE = "src/main/java/sample/shapes/Rectangle.java"
SINCE = ("reduce", "--since", "main")


@pytest.fixture
def tracked(scored):
    """The project lies in a subfolder of its repository, on a branch that has left main. It has the base's store."""
    return branch_off(scored, scored.parent)


def old_code_of(outcome):
    rows = outcome.summary["since"]["undetected"]
    return {(each["method"], each["edited_test"], each["was_undetected"]) for each in rows}


def methods_of(outcome):
    return {mutant.method for mutant in outcome.statuses}


def test_changed_lines_are_judged_and_gated(tracked):
    replace_in(tracked / RECTANGLE, "width * height", "height * width")
    git(tracked, "commit", "--all", "--message", "Swap")
    replace_in(tracked / RECTANGLE, "(width + height)", "((width + height))")

    outcome = pitbridge(tracked, "reduce", "--since", "main", "--max-survivors", "0")

    assert methods_of(outcome) == {"area", "perimeter"}
    assert outcome.exit_code == 1
    assert pitbridge(tracked, "reduce", "--since", "main", "--max-survivors", "1").exit_code == 0


def test_added_test_brings_in_no_old_code_and_the_uncovered_line_is_annotated(tracked):
    method = "public int half() {\nif (width > 9) {\nreturn width / 3;\n}\nreturn width / 2;\n}"
    add_to_test(tracked, RECTANGLE, method)
    add_to_test(tracked, RECTANGLE_TEST, "@Test public void halves() { assertEquals(2, new Rectangle(4, 1).half()); }")

    outcome = pitbridge(tracked, *SINCE, "--fail-under", "80", "--format", "github,markdown,sarif")

    assert (outcome.exit_code, methods_of(outcome), outcome.summary["score"]) == (1, {"half"}, 50)
    assert outcome.summary["since"]["old_mutants"] == 0
    annotations = (outcome.out / "github-annotations.txt").read_text().splitlines()
    assert [("No test reaches" in each, "Rectangle.half" in each) for each in annotations] == [
        (False, True),
        (True, True),
        (True, True),
    ]
    assert len(json.loads((outcome.out / "survivors.sarif").read_text())["runs"][0]["results"]) == 3
    for text in (outcome.stdout, (outcome.out / "summary.md").read_text()):
        assert "statements changed since main" in text


def test_weakened_test_is_a_finding_of_its_own_and_old_survivors_do_not_count(tracked):
    replace_in(tracked / RECTANGLE_TEST, "perimeter() > 0", "perimeter() > 1")
    perimeter = ("Rectangle.perimeter", "RectangleTest.hasAPerimeter", True)

    harmless = pitbridge(tracked, *SINCE, "--max-survivors", "0", "--fail-under", "100").succeeded()
    assert old_code_of(harmless) == {perimeter}
    assert "as before; from RectangleTest.hasAPerimeter" in harmless.stdout

    # The store is now the branch's, and still knows the base.
    replace_in(tracked / RECTANGLE_TEST, "assertEquals(6, new Rectangle(3, 2).area());", "")
    weakened = pitbridge(tracked, *SINCE, "--max-survivors", "0", "--format", "github,markdown,elements,pit-xml,sonar")
    assert (weakened.exit_code, weakened.summary["mutants"]) == (1, 0)
    assert old_code_of(weakened) == {perimeter, ("Rectangle.area", "RectangleTest.multipliesItsSides", False)}
    assert (weakened.out / "github-annotations.txt").read_text() == ""
    assert "multipliesItsSides" in (weakened.out / "summary.md").read_text()
    found = weakened.summary["gates"][0]["value"]
    assert f"({found} found: {found} in old code of edited tests)" in weakened.stdout
    assert pitbridge(tracked, "score", "--max-survivors", "0").exit_code == 1
    pitbridge(tracked, "show", weakened.summary["since"]["undetected"][0]["key"], "--no-explain").succeeded()


def test_without_the_bases_store_its_verdicts_are_worked_out_on_a_copy(tracked):
    (tracked / PLURAL_TEST).unlink()
    shards = [tracked / f"target/shard-{number}" for number in (1, 2)]
    replace_in(tracked / RECTANGLE_TEST, "perimeter() > 0", "perimeter() > 1")
    for number, out in enumerate(shards, 1):
        pitbridge(tracked, *SINCE, "--shard", f"{number}/2", "--out", out).succeeded()

    merged = pitbridge(tracked, "merge", *shards, "--max-survivors", "0")

    assert merged.exit_code == 1
    assert {(method, before) for method, _, before in old_code_of(merged)} == {
        ("Plural.of", False),
        *((method, True) for method in ("Plural.shout", "Rectangle.perimeter", "Rectangle.isWide")),
    }
    assert not (tracked / PLURAL_TEST).exists()


def test_old_survivor_in_an_edited_method_does_not_fail_the_gate(tracked):
    shutil.rmtree(tracked / "target/pitbridge")
    replace_in(tracked / RECTANGLE, "return 2 * (", "if (width + height == 0) return 0;\n return 2 * (")
    replace_in(tracked / RECTANGLE_TEST, "perimeter() > 0", "perimeter() > 1")

    outcome = pitbridge(tracked, *SINCE).succeeded()

    assert {row["line"] for row in outcome.results} == {"17"}
    assert {(method, before) for method, _, before in old_code_of(outcome)} == {
        ("Rectangle.perimeter", True),
        ("Rectangle.isWide", True),
    }


def test_edit_of_a_wrapped_statements_second_line_is_judged_and_layout_is_no_change(tracked):
    replace_in(tracked / RECTANGLE, "2 * (width + height)", "2\n\t* (width\n + height) // All four sides")
    replace_in(tracked / RECTANGLE, "sides;", "sides\n;")
    assert "Nothing changed" in pitbridge(tracked, *SINCE, "--max-survivors", "0").succeeded().stdout

    replace_in(tracked / RECTANGLE, " + height) //", " + height + 0) //")
    outcome = pitbridge(tracked, *SINCE, "--max-survivors", "0")

    assert (outcome.exit_code, methods_of(outcome), len(outcome.results)) == (1, {"perimeter"}, 4)


def test_file_that_moves_from_the_tests_into_the_main_code_is_judged_whole(tracked):
    old, new = (f"src/{part}/java/sample/shapes/Sizes.java" for part in ("test", "main"))
    write(tracked / old, "package sample.shapes; class Sizes { static int twice(int n) { return n * 2; } }")
    git(tracked, "add", old)
    git(tracked, "commit", "--message", "Add a helper")
    git(tracked, "mv", old, new)

    outcome = pitbridge(tracked, "reduce", "--since", "HEAD", "--max-survivors", "0")

    assert (outcome.exit_code, methods_of(outcome)) == (1, {"twice"})


def test_groovy_is_named_and_passes_no_gate(tracked):
    write(tracked / "src/main/groovy/sample/Lanes.groovy", "class Lanes { int count() { 4 } }")

    outcome = pitbridge(tracked, *SINCE, "--max-survivors", "0")

    assert (outcome.exit_code, outcome.summary["gate"]) == (4, "undecided")
    assert "not mutated: src/main/groovy/sample/Lanes.groovy" in outcome.stdout
    assert "the score leaves out Lanes.groovy" in outcome.stderr


def test_nothing_changed_is_a_success(tracked):
    assert (
        "Nothing changed" in pitbridge(tracked, "reduce", "--since", "main", "--max-survivors", "0").succeeded().stdout
    )


def test_change_that_the_build_does_not_compile_is_not_taken_for_none(tracked):
    write(tracked / "elsewhere/Stray.java", "class Stray {}")

    pitbridge(tracked, "reduce", "--since", "main").assert_refused(2, "could not map", "Stray.java")


def test_shallow_clone_gets_the_cure(tracked, tmp_path_factory):
    git(tracked, "commit", "--allow-empty", "--message", "More")
    clone = tmp_path_factory.mktemp("clone")
    git(clone, "clone", "--depth", "1", tracked.parent.as_uri(), ".")

    pitbridge(clone / tracked.name, "reduce", "--since", "origin/main").assert_refused(2, "--unshallow")
