"""Replays of each method, and their pictures."""

import json

import numpy as np
import pytest
from matplotlib.image import imread
from support.made_up import mutants_of, run, statuses_of

from pitbridge.comparison import compare, draw, table
from pitbridge.comparison.accuracy import cluster_accuracy
from pitbridge.runtime.errors import UsageError
from pitbridge.selection.clusters import Deepening
from pitbridge.selection.options import Goal, Method, Selection

MUTANTS = mutants_of(600)
STATUSES = statuses_of(MUTANTS)


@pytest.mark.parametrize("method", [Method.BALANCED, Method.WARD, Method.RANDOM])
@pytest.mark.parametrize("goal", [Goal(share=0.2), Goal(margin=4)])
def test_replay_gives_the_scores_of_real_runs_with_those_seeds(method, goal):
    replayed = compare(MUTANTS, STATUSES, [method], Selection(seed=7), goal, repeats=3).methods[method]
    scores = np.array([run(MUTANTS, STATUSES, goal, method=method, seed=seed)[1].score for seed in (7, 8, 9)])

    errors = scores - 100 * (STATUSES == "KILLED").mean()
    assert replayed.scores == pytest.approx(scores)
    assert (replayed.bias, replayed.rmse) == pytest.approx((errors.mean(), np.sqrt((errors**2).mean())))


def test_cluster_accuracy_is_the_plain_mean_over_clusters():
    clusters = Deepening(np.array([0, 0, 0, 0, 1])).clusters(2)

    assert cluster_accuracy(clusters, np.array([False, False, False, True, True])) == (0.75 + 1) / 2


@pytest.mark.parametrize("uncovered", [0.1, 1])
def test_json_holds_the_figures_of_each_method(uncovered):
    mutants = mutants_of(100, uncovered=uncovered)
    comparison = compare(mutants, statuses_of(mutants), Method, Selection(), Goal(share=0.5), repeats=5)
    methods = json.loads(json.dumps(comparison.as_json(), allow_nan=False))["methods"]

    assert list(methods) == ["balanced", "ward", "complete", "fcm", "random"]
    assert methods["fcm"].keys() >= {"rmse", "bias", "interval_coverage", "cluster_accuracy"}


def test_error_falls_as_the_share_grows_and_is_drawn(tmp_path):
    comparison = compare(MUTANTS, STATUSES, [Method.BALANCED, Method.RANDOM], Selection(), Goal(), repeats=100)
    errors = list(comparison.error_by_share[Method.BALANCED].values())
    pictures = draw(comparison, tmp_path / "new folder")

    assert errors == sorted(errors, reverse=True)
    assert [path.name for path in pictures] == ["scores.png", "error-by-share.png"]
    assert all(imread(path).std() > 0.05 for path in pictures)


@pytest.mark.parametrize(("goal", "named"), [(Goal(share=0.1), "10% of"), (Goal(margin=4), "a margin of 4")])
def test_table_names_the_goal_and_lines_up_its_columns(goal, named):
    comparison = compare(MUTANTS, STATUSES, [Method.BALANCED, Method.RANDOM], Selection(), goal, repeats=3)
    title, _, *rows = table(comparison).splitlines()

    assert named in title
    assert [row.split()[0] for row in rows] == ["method", "balanced", "random"]
    assert len(set(map(len, rows))) == 1


def test_no_repeats_are_refused():
    with pytest.raises(UsageError, match="--repeats"):
        compare(MUTANTS, STATUSES, [Method.RANDOM], Selection(), Goal(), repeats=0)
