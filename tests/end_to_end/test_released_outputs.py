"""Output folders of the `no-trouble` sample as released versions wrote them, less their machine's paths."""

import json
import shutil

import pytest
from support.builds import write
from support.command import pitbridge
from support.samples import REPOSITORY, copy_sample, replace_in, truth

SCORE = pytest.approx(100 * 8 / 11)


@pytest.fixture(params=["c9b7c58", "08d1b31"])
def old(tmp_path, request):
    return shutil.copytree(REPOSITORY / "tests/released" / request.param, tmp_path / "old")


@pytest.fixture
def project(tmp_path):
    return copy_sample("no-trouble", tmp_path / "no-trouble")


def test_show_has_its_verdicts_and_tests(project, old):
    shown = pitbridge(project, "show", "Rectangle.java:13", "--out", old / "whole", "--json").succeeded()

    mutants = json.loads(shown.stdout)["mutants"]
    assert [(each["status"], len(each["covering_tests"])) for each in mutants] == [("KILLED", 1)] * 2


@pytest.mark.parametrize("old", ["c9b7c58"], indirect=True)
def test_show_lists_its_undetected_mutants_and_claims_no_span_or_reason(project, old):
    shown = pitbridge(project, "show", "--explain", "--out", old / "whole", "--json").succeeded()

    mutants = json.loads(shown.stdout)["mutants"]
    assert [(each["span"], each["explanation"]["cause"]) for each in mutants] == [(None, "unknown")] * 3


def test_score_is_as_it_was_and_it_serves_as_a_baseline(project, old, tmp_path):
    baseline = shutil.copytree(old / "whole", tmp_path / "baseline")

    scored = pitbridge(project, "score", "--out", old / "whole", "--baseline", baseline).succeeded()

    assert (scored.statuses, scored.summary["score"]) == (truth("no-trouble"), SCORE)
    assert scored.summary["baseline"]["change"] == 0


def test_shards_merge(project, old):
    assert pitbridge(project, "merge", old / "shard-1", old / "shard-2").succeeded().summary["score"] == SCORE


def test_reduce_judges_again_what_the_old_rules_gave(project, old):
    outcome = pitbridge(project, "reduce", "--all", "--out", old / "whole").succeeded()

    assert (outcome.statuses, outcome.summary["reused"]) == (truth("no-trouble"), 0)
    assert "pitbridge changed" in outcome.output
    assert "damaged" not in outcome.output


def test_any_command_removes_the_secrets_that_it_holds(project, old):
    manifest, log = old / "whole/export.json", old / "whole/store/scratch/maven.log"
    replace_in(manifest, '"system_properties":{', '"system_properties":{"db.password":"hunter2",')
    write(log, "-Ddb.password=hunter2")

    assert pitbridge(project, "score", "--out", old / "whole").succeeded().summary["score"] == SCORE
    assert not [path for path in (old / "whole").rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()]
