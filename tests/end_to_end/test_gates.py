"""Gates besides the one on the whole score. `no-trouble` has 11 mutants."""

import shutil

import pytest
from support.builds import RECTANGLE_TEST, write
from support.command import pitbridge
from support.samples import replace_in


def decisions(outcome):
    return {gate["name"] or gate["kind"]: gate["decision"] for gate in outcome.summary["gates"]}


def test_each_package_has_its_threshold_and_test_strength_its_own(scored):
    write(
        scored / "pitbridge.toml",
        'fail-under-strength = 10\n[fail-under-in]\nsample.shapes = 10\n"sample.words" = "99%"',
    )

    outcome = pitbridge(scored, "reduce")

    assert outcome.exit_code == 1
    assert decisions(outcome) == {"strength": "passed", "sample.shapes": "passed", "sample.words": "failed"}
    assert "Failed: a score of at least 99% in sample.words" in outcome.stdout
    assert outcome.summary["gates"][0]["value"] == pytest.approx(outcome.summary["test_strength"])


def test_accepted_survivors_can_be_left_out_of_a_gate_and_never_out_of_the_score(scored):
    write(scored / "pitbridge-accepted.txt", "class:sample.* not worth a test")

    assert pitbridge(scored, "reduce", "--fail-under", "100").exit_code == 1
    outcome = pitbridge(scored, "reduce", "--fail-under", "100", "--ignore-accepted").succeeded()
    assert outcome.summary["score"] < outcome.summary["gates"][0]["value"] == 100


def test_ratchet_fails_once_the_score_drops(scored, tmp_path):
    ratchet = ("reduce", "--ratchet", "--baseline", shutil.copytree(scored / "target/pitbridge", tmp_path / "main"))
    pitbridge(scored, *ratchet).succeeded()

    replace_in(scored / RECTANGLE_TEST, "assertEquals(6, new Rectangle(3, 2).area());", "new Rectangle(3, 2).area();")
    outcome = pitbridge(scored, *ratchet)

    assert outcome.exit_code == 1
    assert "Failed: no drop against the baseline (-18.18 points, exact)" in outcome.stdout


@pytest.mark.parametrize(
    ("arguments", "evidence"),
    [
        (["--fail-under-in", "sample.shape=50"], "threshold for sample.shape,"),
        (["--fail-under-in", "50"], "com.acme.billing=90"),
        (["--fail-under-strength", "101"], "from 0 to 100"),
        (["--ratchet"], "--baseline"),
        (["--ratchet", "--baseline", "target/pitbridge"], "own output folder"),
        (["--ratchet", "--baseline", "target/pitbridge", "--since", "main"], "whole projects"),
    ],
)
def test_gate_that_could_never_fail_is_refused(scored, arguments, evidence):
    pitbridge(scored, "reduce", *arguments).assert_refused(2, evidence)
