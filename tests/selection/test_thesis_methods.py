"""Ward, complete linkage and fuzzy c-means."""

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from support.made_up import covered_of, mutants_of, run, statuses_of

from pitbridge.selection import hierarchical, subtractive
from pitbridge.selection.encoding import one_hot, scaled_numbers
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection

MUTANTS = mutants_of(300)
COVERED = covered_of(MUTANTS)


@pytest.mark.parametrize("method", [Method.WARD, Method.COMPLETE])
@pytest.mark.parametrize("count", [3, 20, 70])
def test_clusters_are_those_of_scikit_learns_own_cut(method, count):
    points = np.hstack([scaled_numbers(COVERED), one_hot(COVERED)])
    expected = AgglomerativeClustering(count, linkage=method.value).fit_predict(points)

    assert adjusted_rand_score(expected, design_for(COVERED, Selection(method), Goal()).clusters(count).labels) == 1


def test_large_project_is_clustered_in_parts_and_told_so(monkeypatch):
    monkeypatch.setattr(hierarchical, "LARGEST_PART", 100)
    monkeypatch.setattr(hierarchical, "SMALLEST_PART", 100)
    design = design_for(COVERED, Selection(Method.WARD), Goal())

    assert "in 3 parts" in design.notes[0]
    assert sorted(design.clusters(3).sizes) == pytest.approx([len(COVERED) / 3] * 3, abs=1)


@pytest.mark.parametrize("distances_at_once", [500, 10**6])
def test_subtractive_clustering_finds_one_centre_in_each_blob(monkeypatch, distances_at_once):
    monkeypatch.setattr(subtractive, "DISTANCES_AT_ONCE", distances_at_once)
    blobs = np.repeat([[0, 0], [1, 0], [0, 1], [1, 1]], 50, axis=0)
    points = blobs + np.random.default_rng(0).normal(0, 0.03, blobs.shape)

    assert sorted(subtractive.find_centres(points, radius=0.5, most=20) // 50) == [0, 1, 2, 3]


def test_smaller_radius_gives_more_clusters():
    wide, narrow = (design_for(COVERED, Selection(Method.FCM, radius=r, fuzzifier=1.3), Goal()) for r in (1.5, 0.5))

    assert wide.fewest < narrow.fewest
    assert f"{len(COVERED) // 5} held-out" in narrow.notes[0]


def test_fcm_alone_runs_one_mutant_of_each_cluster_and_admits_a_wide_interval():
    (plan,), result, _ = run(MUTANTS, statuses_of(MUTANTS), Goal(), method=Method.FCM)

    assert len(plan.draws) == plan.table["cluster"].max() + 1
    assert result.half_width > 5


def test_fcm_draws_more_from_each_cluster_for_a_margin():
    plans, result, _ = run(MUTANTS, statuses_of(MUTANTS), Goal(margin=5), method=Method.FCM)

    assert len(plans[-1].draws) > plans[-1].table["cluster"].max() + 1
    assert 0 < result.half_width <= 5
