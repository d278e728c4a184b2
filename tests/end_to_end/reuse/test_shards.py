"""`--shard` and `merge`."""

import json
import shutil

import pytest
from support.command import pitbridge


@pytest.fixture
def shards(once, shared_run, exported_showcase):
    """Each in a checkout of its own. The first builds it, and the second is given a copy of an export."""
    options = ("reduce", "--share", "25%", "--seed", "7", "--jobs", "2")

    def second(folder):
        return pitbridge(shutil.copytree(exported_showcase, folder / "showcase"), *options, "--shard=2/2").succeeded()

    return [shared_run("showcase", *options, "--shard=1/2").out, once("second-shard", second).out]


def test_merged_result_is_that_of_a_single_run_and_is_gated(sample, shards, sampled_showcase):
    merged = pitbridge(sample("showcase"), "merge", *shards, "--fail-under", "99")

    assert merged.exit_code == 1, merged.output
    assert merged.statuses == sampled_showcase.statuses
    for figure in ("score", "low", "high"):
        assert merged.summary[figure] == sampled_showcase.summary[figure]


def test_missing_and_doubled_shards_are_named(project, shards):
    pitbridge(project, "merge", shards[0]).assert_refused(2, "missing", "2/2")
    pitbridge(project, "merge", *shards, shards[0]).assert_refused(2, "1/2", "more than once")


def test_shard_of_other_code_is_named(project, shards, tmp_path):
    foreign = shutil.copytree(shards[1], tmp_path / "foreign")
    record = json.loads((foreign / "shard.json").read_text())
    (foreign / "shard.json").write_text(json.dumps(record | {"code": "other"}))

    pitbridge(project, "merge", shards[0], foreign).assert_refused(2, "foreign", "other code")


def test_shard_cannot_run_to_a_margin(project):
    pitbridge(project, "reduce", "--shard", "1/2").assert_refused(2, "--share")
