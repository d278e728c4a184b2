"""`pitbridge show`, and accepted survivors, on a real run."""

import json

from support.command import pitbridge
from support.samples import replace_in


def test_a_developer_looks_at_a_survivor_accepts_it_and_then_kills_it(exported):
    project = exported

    def run(*arguments):
        return pitbridge(project, *arguments)

    run("show", "Rectangle.java:17", "--out", "elsewhere").assert_refused(2, "holds no export")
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
