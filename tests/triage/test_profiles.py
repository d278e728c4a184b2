from itertools import product

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from support.example_executions import clusters_of, executions, ranked_ids

from pitbridge.runtime.errors import UsageError
from pitbridge.triage.methods.profiles import rank_by_profiles
from pitbridge.triage.options import CountBy, Database, Distance, Linkage, Options

COUNTS = np.random.default_rng(4).integers(0, [3, 50, 1000], size=(12, 3))


def profiled(counts):
    rows = [dict(zip("abc", row, strict=False)) for row in counts]
    return executions(len(rows), method_calls=rows)


def test_every_choice_has_the_cophenetic_correlation_of_its_tree_over_standard_scores():
    scores = (COUNTS - COUNTS.mean(axis=0)) / COUNTS.std(axis=0)
    fits = rank_by_profiles(profiled(COUNTS), Options(linkage=Linkage.WARD)).tree.fits
    assert [(fit.distance, fit.linkage) for fit in fits] == list(product(Distance, Linkage))
    assert [(fit.distance, fit.linkage) for fit in fits if fit.chosen] == [("euclidean", "ward")]
    for fit in fits:
        distances = pdist(scores, fit.distance.value)
        expected, _ = hierarchy.cophenet(hierarchy.linkage(distances, fit.linkage.value), distances)
        assert fit.cophenetic_correlation == pytest.approx(expected)


def test_a_counts_unit_does_not_change_the_ranking():
    plain, scaled = (rank_by_profiles(profiled(counts), Options()) for counts in (COUNTS, COUNTS * [1024, 1, 1]))
    assert plain.order.tolist() == scaled.order.tolist()


def test_pairs_of_like_sessions_cluster_together_as_in_the_papers_first_experiment():
    sessions = profiled([[0], [1], [10], [11], [100], [101], [110], [111]])
    options = Options(distance=Distance.CITYBLOCK, linkage=Linkage.SINGLE)
    pairs = clusters_of(sessions, rank_by_profiles(sessions, options))
    assert sorted(map(sorted, pairs)) == [["T1", "T2"], ["T3", "T4"], ["T5", "T6"], ["T7", "T8"]]


def test_a_higher_inconsistency_lets_less_alike_profiles_share_a_cluster():
    counts = [rank_by_profiles(profiled(COUNTS), Options(inconsistency=cut)).clusters.max() + 1 for cut in (0.5, 2)]
    assert counts[0] > counts[1] == 1


@pytest.mark.parametrize(
    ("database", "alone"),
    [(Database.NONE, set()), (Database.READS, {"T3"}), (Database.WRITES, {"T7"}), (Database.BOTH, {"T3", "T7"})],
)
def test_database_use_sets_apart_executions_that_make_the_same_calls(database, alone):
    runs = executions(
        8,
        method_calls=[{"serve": 1}] * 8,
        reads=[{"reads": 9 if each == 2 else 1} for each in range(8)],
        writes=[{"writes": 4 if each == 6 else 0} for each in range(8)],
    )
    ranking = rank_by_profiles(runs, Options(database=database, inconsistency=0.5))
    assert {name for cluster in clusters_of(runs, ranking) if len(cluster) == 1 for name in cluster} == alone
    assert len(ranking.tree.fits) == 40


@pytest.mark.parametrize(("count_by", "first", "name"), [(CountBy.METHOD, "T1", "A.m"), (CountBy.CLASS, "T6", "A")])
def test_the_reason_names_the_count_that_stands_out(count_by, first, name):
    runs = executions(6, method_calls=[{"A.m": 7}] + [{"A.m": 1}] * 5, class_calls=[{"A": 1}] * 5 + [{"A": 7}])
    ranking = rank_by_profiles(runs, Options(count_by=count_by, inconsistency=0.5))
    assert ranked_ids(runs, ranking)[0] == first
    assert f"calls of {name}, 7 where the average is 2." in ranking.reasons[0]


def test_executions_without_counts_are_refused():
    with pytest.raises(UsageError, match="needs counts"):
        rank_by_profiles(executions(3), Options())
