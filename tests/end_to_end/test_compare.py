"""`compare` sets each method's estimates beside the full score."""

import json
import subprocess

import pytest
from support.builds import add_plugin
from support.command import HANG_LIMIT_SECONDS, pitbridge
from support.samples import copy_sample, replace_in, score_of, truth


def test_own_full_run_rates_each_method(exported_showcase):
    methods = ["--method", "balanced", "--method", "ward", "--method", "random"]
    outcome = pitbridge(exported_showcase, "compare", "--share", "25%", "--repeats", "40", *methods, "--json")

    comparison = json.loads(outcome.succeeded().stdout)
    assert comparison["full_score"] == pytest.approx(score_of(truth("showcase").values()), abs=0.01)
    assert comparison["methods"].keys() == {"balanced", "ward", "random"}
    for figures in comparison["methods"].values():
        assert abs(figures["bias"]) < figures["rmse"] < 15
        assert 0.8 <= figures["interval_coverage"] <= 1
    assert 0.5 < comparison["methods"]["ward"]["cluster_accuracy"] < 1


@pytest.mark.slow
def test_report_of_stock_pit_is_used_only_while_it_fits_the_project(exported, tmp_path):
    """One test, because the report costs a run of stock PIT."""
    project, recorded = exported, copy_sample("no-trouble", tmp_path / "recorded")
    add_plugin(recorded, "<groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>1.30.2</version>")
    stock_pit = [
        "mvn",
        "-B",
        "-q",
        "test-compile",
        "org.pitest:pitest-maven:mutationCoverage",
        "-DoutputFormats=XML",
        "-DjvmArgs=-XX:TieredStopAtLevel=1",
    ]
    subprocess.run(stock_pit, cwd=recorded, check=True, timeout=HANG_LIMIT_SECONDS)

    # With verdicts that no run would give, the score can only come from the report.
    report = recorded / "target" / "pit-reports" / "mutations.xml"
    report.write_bytes(report.read_bytes().replace(b"'false' status='SURVIVED'", b"'true' status='KILLED'"))
    doctored_score = score_of(status.replace("SURVIVED", "KILLED") for status in truth("no-trouble").values())
    accepted = pitbridge(project, "compare", "--full", report, "--repeats", "5", "--json").succeeded()
    assert json.loads(accepted.stdout)["full_score"] == pytest.approx(doctored_score, abs=0.01)

    pitbridge(project, "compare", "--full", report, "--mutators", "MATH").assert_refused(2, "other operators")

    replace_in(project / "src/main/java/sample/shapes/Rectangle.java", "width * height", "width * height + 0 * width")
    pitbridge(project, "compare", "--full", report).assert_refused(2, "other code", "Rectangle.area")


def test_missing_report_is_refused(project):
    pitbridge(project, "compare", "--full", "absent.xml").assert_refused(2, "absent.xml")
