"""`pitbridge show`, and accepted survivors, on a real run."""

import json

from support.command import pitbridge
from support.samples import replace_in


def test_a_developer_looks_at_a_survivor_accepts_it_and_then_kills_it(exported):
    project = exported

    def run(*arguments):
        return pitbridge(project, *arguments)

    run("show", "Rectangle.java:17", "--out", "elsewhere").assert_refused(2, "holds no run")
    results = run("reduce", "--all", "--jobs", "1", "--executor", "pit").succeeded().results
    (key,) = [row["key"] for row in results if row["method"] == "perimeter" and row["status"] == "SURVIVED"]
    (project / "pitbridge-accepted.txt").write_text(f"{key} nobody minds\n", encoding="utf-8")

    shown = run("show", key[:6]).succeeded()

    for words in (
        "return 2 * (width + height);",
        "replaced addition with subtraction",
        "SURVIVED (measured by an earlier run)",
        "Accepted nobody minds",
        "RectangleTest.hasAPerimeter",
    ):
        assert words in shown.stdout
    assert "has changed" not in shown.stderr
    run("show", "Rectangle.java:1").assert_refused(2, "there is no mutant")

    replace_in(project / "src/test/java/sample/shapes/RectangleTest.java", "perimeter() > 0", "perimeter() == 10")
    assert "has changed since the last run" in run("show", key).succeeded().stderr

    (mutant,) = json.loads(run("show", key, "--run", "--jobs", "1", "--json").succeeded().stdout)["mutants"]

    assert (mutant["status"], mutant["source"]) == ("KILLED", "run")
    assert f"{key} is now detected by a test" in run("reduce", "--all", "--jobs", "1").succeeded().stderr


def test_survivor_of_earlier_tests_is_not_shown_as_tried_without_a_result(exported):
    results = pitbridge(exported, "reduce", "--all", "--jobs", "1").succeeded().results
    (key,) = [row["key"] for row in results if row["method"] == "perimeter" and row["status"] == "SURVIVED"]
    replace_in(exported / "src/test/java/sample/words/PluralTest.java", '"cats", Plural.of(2,', '"cat", Plural.of(1,')
    pitbridge(exported, "show", "Plural.of", "--run", "--jobs", "1").succeeded()

    listed, single = (pitbridge(exported, "show", name).succeeded().stdout for name in ("Rectangle", key))

    assert "in Rectangle.perimeter (survived before the last change)" in listed
    assert "without a verdict" not in listed
    assert "has not been run on the present code" in single


def test_build_arguments_that_were_not_stored_are_asked_for_and_then_used_to_trace(project):
    build = ("--", "-Dshop.pin=1234")
    results = pitbridge(project, "reduce", "--all", "--jobs", "1", *build).succeeded().results
    (key,) = [row["key"] for row in results if row["method"] == "perimeter" and row["status"] == "SURVIVED"]

    without = pitbridge(project, "show", key).succeeded()

    assert "again after --" in without.stderr
    assert "has changed" not in without.output
    assert "returned 2" in pitbridge(project, "show", key, *build).succeeded().stdout
