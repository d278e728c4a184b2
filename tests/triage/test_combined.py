"""The default method."""

import pytest
from support.example_executions import executions, orders, ranked_ids

from pitbridge.triage.methods import combined
from pitbridge.triage.methods.combined import rank_combined
from pitbridge.triage.options import Options


def ranked(runs, seed=1):
    ranking = rank_combined(runs, Options(seed=seed))
    return ranked_ids(runs, ranking), ranking


@pytest.mark.parametrize(
    ("column", "value", "evidence"),
    [
        ("outputs", "order 0a1b2c3d4e5f paid total -35", 'a negative number after "total"'),
        ("outputs", "order 0a1b2c3d4e5f paid total NaN", '"NaN" after "total"'),
        ("outputs", "order 0a1b2c3d4e5f paid total 250000", "is 250,000, where 299 other"),
        ("outputs", "", "nothing at the start of its output"),
        ("traces", ("parse", "charge", "reply"), "from parse to charge"),
        ("measures", {"millis": 4000}, "millis is 4,000"),
    ],
)
def test_the_one_odd_execution_comes_first_with_what_is_odd(column, value, evidence):
    columns = orders()
    columns[column][41] = value
    ids, ranking = ranked(executions(300, **columns))
    assert ids[0] == "T42"
    assert evidence in ranking.reasons[0]


def test_a_common_output_is_odd_for_an_input_that_seldom_gives_it():
    outputs = ["paid"] * 50 + ["offered"] * 50
    outputs[7] = "offered"
    ids, ranking = ranked(executions(100, inputs=[f"buy {n + 1}" for n in range(50)] + ["quote"] * 50, outputs=outputs))
    assert ids[0] == "T8"
    assert "1 of 50 executions with a like input" in ranking.reasons[0]


def test_the_exception_to_a_rule_comes_first_though_each_of_its_predicates_is_common():
    ids, ranking = ranked(executions(61, predicates=[["opened", "closed"]] * 30 + [["closed"]] * 30 + [["opened"]]))
    assert ids[0] == "T61"
    assert '"opened" without "closed"' in ranking.reasons[0]


def test_each_part_of_the_code_is_shown_before_any_is_shown_twice():
    parts = ["pay"] * 90 + ["ship"] * 8 + ["refund"] * 2
    runs = executions(100, predicates=[[part] for part in parts])
    _, ranking = ranked(runs)
    assert {parts[each] for each in ranking.order[:3]} == {"pay", "ship", "refund"}
    assert any("seen in 2 executions: refund" in reason for reason in ranking.reasons[:3])


def test_many_executions_with_one_fault_do_not_bury_another_fault():
    columns = orders()
    for each in range(12):
        columns["outputs"][each] = columns["outputs"][each].replace("total ", "total -")
    columns["measures"][200] = {"millis": 4000}
    ids, ranking = ranked(executions(300, **columns))
    assert "T201" in ids[: ranking.suspects]
    assert {f"T{each + 1}" for each in range(12)} & set(ids[: ranking.suspects])


@pytest.mark.parametrize("size", [1, 2, 50])
def test_equal_executions_have_no_suspects(size):
    ids, ranking = ranked(executions(size, outputs=["ok"] * size, predicates=[["always"]] * size))
    assert (len(set(ids)), ranking.suspects, set(ranking.reasons)) == (size, 0, {"Nothing about it stands out."})


def test_odd_executions_after_the_last_pick_still_precede_plain_ones(monkeypatch):
    monkeypatch.setattr(combined, "MOST_PICKED", 1)
    ids, _ = ranked(executions(100, outputs=["broken"] * 3 + ["ok"] * 97))
    assert (set(ids[:3]), len(set(ids))) == ({"T1", "T2", "T3"}, 100)


def test_once_all_code_is_shown_odd_executions_precede_plain_ones():
    runs = executions(100, outputs=["broken"] * 5 + ["ok"] * 95, predicates=[["even"], ["odd"]] * 50)
    assert {"T1", "T2", "T3", "T4", "T5"} <= set(ranked(runs)[0][:6])


def test_the_seed_breaks_ties():
    runs = executions(50)
    assert ranked(runs, seed=1)[0] == ranked(runs, seed=1)[0] != ranked(runs, seed=2)[0]
