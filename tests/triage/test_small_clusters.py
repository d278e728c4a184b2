import numpy as np
import pytest
from support.example_executions import clusters_of, executions, ranked_ids, triangles

from pitbridge.triage.accuracy import accuracy
from pitbridge.triage.methods import small_clusters
from pitbridge.triage.methods.cluster_order import smallest_first
from pitbridge.triage.methods.small_clusters import rank_by_small_clusters
from pitbridge.triage.methods.tokens import compress, tokenise
from pitbridge.triage.options import Algorithm, Linkage, Options


def on_a_line(*places):
    return executions(len(places), inputs=[str(place) for place in places])


def test_the_papers_evaluation_example_gives_its_precision_recall_and_f_measure():
    clusters = ["fffppp", "ppppp", "ffpp", "ffp", "ff", "f"]
    labels = np.repeat(range(6), [len(cluster) for cluster in clusters])
    ranking = smallest_first(21, np.arange(21), labels, np.ones((21, 21)), "output", [""] * 21)
    found = accuracy(ranking, np.array([verdict == "f" for verdict in "".join(clusters)]))
    assert (round(found.precision, 2), found.recall, found.f_measure) == (0.83, 0.5, 0.625)


def test_the_papers_two_wrong_triangles_share_a_small_cluster_with_one_right_one():
    ranking = rank_by_small_clusters(triangles(), Options(linkage=Linkage.COMPLETE))
    assert clusters_of(triangles(), ranking)[1:3] == [{"T10", "T14"}, {"T13", "T34", "T35"}]
    assert {"T34", "T35"} <= set(ranked_ids(triangles(), ranking)[: ranking.suspects])


def test_a_cluster_of_exactly_the_mean_size_is_small():
    ranking = rank_by_small_clusters(executions(6, outputs=list("abbccc")), Options(cluster_share=0.5))
    assert ranking.suspects == 3
    assert [reason.split(".")[0] for reason in ranking.reasons[::2]] == [
        "Grouped by input and output, it stands alone",
        "Grouped by input and output, it is in a small group of 2",
        "Grouped by input and output, it is in a large group of 3",
    ]


@pytest.mark.parametrize(("linkage", "sizes"), [("single", [1, 5]), ("average", [2, 4]), ("complete", [2, 4])])
def test_only_single_linkage_follows_a_chain(linkage, sizes):
    chain = on_a_line(0, 10, 21, 33, 46, 60)
    ranking = rank_by_small_clusters(chain, Options(linkage=Linkage(linkage), cluster_share=1 / 3))
    assert [len(cluster) for cluster in clusters_of(chain, ranking)] == sizes


def test_equal_executions_stay_together_however_many_clusters_are_asked_for():
    runs = executions(5, outputs=["ok 1", "OK, 2", "ok 3", "ok 4", "ok -4"])
    ranking = rank_by_small_clusters(runs, Options(cluster_share=1))
    assert clusters_of(runs, ranking) == [{"T5"}, {"T1", "T2", "T3", "T4"}]


@pytest.mark.parametrize(("traces", "clusters"), [(True, 2), (False, 1)])
def test_traces_part_executions_that_look_alike(traces, clusters):
    runs = executions(4, outputs=["ok"] * 4, traces=[("a", "b")] * 3 + [("b", "a")])
    ranking = rank_by_small_clusters(runs, Options(cluster_share=0.5, traces=traces))
    assert len(clusters_of(runs, ranking)) == clusters


def test_dbscan_joins_executions_that_differ_in_one_field_and_leaves_noise_alone():
    runs = executions(5, inputs=list("aabxy"), outputs=list("pqqrs"))
    ranking = rank_by_small_clusters(runs, Options(algorithm=Algorithm.DBSCAN, min_points=2))
    assert sorted(map(sorted, clusters_of(runs, ranking))) == [["T1", "T2", "T3"], ["T4"], ["T5"]]


@pytest.mark.parametrize("sizes", [[60], [12, 48], [10, 20, 30]])
def test_em_finds_the_number_of_clusters(sizes):
    kinds = [kind for kind, size in zip("abc", sizes, strict=False) for _ in range(size)]
    runs = executions(60, inputs=kinds, outputs=kinds, traces=[(kind,) for kind in kinds])
    ranking = rank_by_small_clusters(runs, Options(algorithm=Algorithm.EM))
    assert [len(cluster) for cluster in clusters_of(runs, ranking)] == sizes


def test_a_sample_is_announced_and_the_others_are_ranked_last(monkeypatch):
    monkeypatch.setattr(small_clusters, "MOST_CLUSTERED", 20)
    ranking = rank_by_small_clusters(triangles(), Options())
    assert "sample of 20 of the 35" in ranking.notes[-1]
    assert ["outside the sample" in reason for reason in ranking.reasons] == [False] * 20 + [True] * 15


def test_tokens_keep_words_and_signs_only():
    assert tokenise('Total: -12.5, "id"=0 on 2024-05-01') == "total -1 id 0 on 1 1 1"


def test_the_commonest_steps_get_the_shortest_keys():
    rare = [f"rare{number}" for number in range(36)]
    first, second = compress([rare, ["common", "common"]])
    assert (second, first.split()[-1]) == ("0 0", "10")
