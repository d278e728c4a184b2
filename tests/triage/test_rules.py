import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.example_executions import executions, five_tests, ranked_ids

from pitbridge.runtime.errors import UsageError
from pitbridge.triage.methods import rules
from pitbridge.triage.methods.rules import mine_rules, rank_by_rules
from pitbridge.triage.options import Options

profiles = st.lists(st.sets(st.sampled_from("abcdef"), min_size=1).map(sorted), min_size=1, max_size=12)
quickly = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def test_the_papers_example_selects_tests_5_and_1_and_misses_failing_test_4():
    ranking = rank_by_rules(five_tests(), Options())
    selected = dict(zip(ranked_ids(five_tests(), ranking)[: ranking.suspects], ranking.reasons, strict=False))
    assert selected.keys() == {"T5", "T1"}
    assert selected["T5"] == 'It has "P1" without "P4". Of 3 executions with the first, 2 have both.'


@quickly
@given(profiles)
def test_each_conclusion_gets_its_surest_rule_that_has_an_exception(held):
    holders = {name: frozenset(n for n, each in enumerate(held) if name in each) for each in held for name in each}
    expected = {
        y: best
        for y in holders.values()
        if (best := max((len(x & y) / len(x) for x in holders.values() if x - y), default=0))
    }
    mined, _ = mine_rules(executions(len(held), predicates=held).predicates)
    assert {holders[rule.conclusion]: rule.confidence for rule in mined} == pytest.approx(expected)
    assert all(set(rule.breakers) == holders[rule.premise] - holders[rule.conclusion] for rule in mined)


@quickly
@given(profiles)
def test_the_selected_executions_break_every_rule(held):
    runs = executions(len(held), predicates=held)
    ranking, (mined, _) = rank_by_rules(runs, Options()), mine_rules(runs.predicates)
    assert all(set(rule.breakers) & set(ranking.order[: ranking.suspects]) for rule in mined)
    assert ranking.suspects <= len(mined)


def test_one_execution_is_selected_for_a_rule_that_several_break():
    runs = executions(20, predicates=[["open", "close"]] * 17 + [["open"]] * 3)
    ranking = rank_by_rules(runs, Options())
    assert (ranking.suspects, set(ranked_ids(runs, ranking)[:3])) == (1, {"T18", "T19", "T20"})


def test_leaving_out_rare_predicates_is_announced(monkeypatch):
    monkeypatch.setattr(rules, "MOST_PREDICATES", 2)
    assert "the 2 commonest of 4 predicates" in rank_by_rules(five_tests(), Options()).notes[-1]


def test_executions_without_predicates_are_refused():
    with pytest.raises(UsageError, match="needs predicates"):
        rank_by_rules(executions(3), Options())
