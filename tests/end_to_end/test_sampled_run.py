"""`reduce --share` on the showcase."""

import json
from collections import Counter

import pytest
from support.samples import UNDETECTED, by_mutant, truth


def test_json_is_one_object_equal_to_the_stored_summary(sampled_showcase):
    printed = json.loads(sampled_showcase.stdout)

    assert printed == sampled_showcase.summary
    assert printed.keys() >= {"format", "score", "low", "high", "mutants", "uncovered", "executed", "reused", "seconds"}


def test_share_is_of_the_covered_mutants(sampled_showcase):
    covered = sum(status != "NO_COVERAGE" for status in truth("showcase").values())
    sources = Counter(sampled_showcase.sources.values())

    assert len(sampled_showcase.measured) == pytest.approx(covered / 4, abs=1)
    assert sampled_showcase.summary["executed"] == sources["run"]
    assert sampled_showcase.summary["mutants"] == sources.total() == len(truth("showcase"))


def test_representatives_get_the_builds_verdicts(sampled_showcase):
    measured = by_mutant(sampled_showcase.measured, "status")

    assert measured
    assert measured.items() <= truth("showcase").items()


def test_other_members_only_borrow_their_representatives_status(sampled_showcase):
    status_of_cluster = {row["cluster"]: row["status"] for row in sampled_showcase.measured}
    inferred = [row for row in sampled_showcase.results if row["source"] == "inferred"]

    assert {row["status"] for row in inferred} == {""}
    assert [row["inferred_status"] for row in inferred] == [status_of_cluster[row["cluster"]] for row in inferred]


def test_score_weighs_each_representative_by_its_cluster(sampled_showcase):
    sizes = Counter(row["cluster"] for row in sampled_showcase.results)
    detected = sum(sizes[row["cluster"]] for row in sampled_showcase.measured if row["status"] not in UNDETECTED)
    summary = sampled_showcase.summary

    assert summary["score"] == pytest.approx(100 * detected / sizes.total(), abs=0.01)
    assert 0 < summary["low"] < summary["score"] < summary["high"] < 100
