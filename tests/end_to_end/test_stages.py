"""`export`, `select`, `run` and `score` as commands, each reading the files of the one before."""

import pytest
from support.command import pitbridge
from support.samples import by_mutant, read_rows, truth


def test_stages_give_what_reduce_gives_with_the_same_seed(exported_showcase, sampled_showcase):
    project = exported_showcase

    exported = pitbridge(project, "export").succeeded()
    assert by_mutant(exported.mutants, "line") == truth("showcase", "line")

    def select(seed):
        pitbridge(project, "select", "--share", "25%", "--seed", seed).succeeded()
        return read_rows(exported.out / "plan.csv")

    assert select("8") != select("7")

    pitbridge(project, "run").succeeded()
    scored = pitbridge(project, "score").succeeded()
    assert scored.statuses == sampled_showcase.statuses
    for figure in ("score", "low", "high"):
        assert scored.summary[figure] == sampled_showcase.summary[figure]


@pytest.mark.parametrize("stage", ["select", "run", "score"])
def test_stage_without_an_export_says_to_export_first(project, stage):
    pitbridge(project, stage).assert_refused(2, "pitbridge export")
