"""PIT's feature syntax, JVM argument files and shells each choke on some of these characters."""

import pytest
from support.command import pitbridge
from support.samples import copy_sample, truth


@pytest.mark.parametrize("executor", ["warm", "pit"])
def test_project_and_output_paths_may_hold_spaces_brackets_and_other_alphabets(tmp_path, executor):
    project = copy_sample("no-trouble", tmp_path / "my project (copy) [2], größe 項目")
    out = tmp_path / "résultats [a] (b)"

    outcome = pitbridge(tmp_path, "reduce", project, "--all", "--executor", executor, "--out", out).succeeded()

    assert outcome.summary["executor"] == executor
    assert outcome.statuses == truth("no-trouble")
    assert not (project / "target" / "pitbridge" / "results.csv").exists()
