"""The default method."""

from dataclasses import replace

import numpy as np
import pytest
from support.example_executions import executions, orders, ranked_ids

from pitbridge.triage.executions import Counts
from pitbridge.triage.methods import cover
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
        ("outputs", "", "It has no output. Seen in 1 of 300 executions."),
        ("outputs", "order 0a1b2c3d4e5f paid total null", '"null" after "total"'),
        ("outputs", "order 0a1b2c3d4e5f refused total 35", 'Unlike its input, its output has "refused"'),
        ("outputs", "order 0a1b2c3d4e5f not_found total 35", 'its output has "not_found".'),
        ("outputs", "order 0a1b2c3d4e5f शेषराशि total 35", 'its output has "शेषराशि".'),
        ("outputs", "order 0a1b2c3d4e5f paid total None", '"None" after "total"'),
        ("outputs", "order 0a1b2c3d4e5f paid\ttotal 35", "a word and then a tab"),
        pytest.param("outputs", "paid " * 900 + "Error", "It runs into Error.", id="long output"),
        ("outputs", "order 0a1b2c3d4e5f paid, total 35", 'a word and then ","'),
        ("outputs", "KeyError: total", "It runs into KeyError."),
        ("measures", {"millis": 4000}, "millis is 4,000"),
    ],
)
def test_the_one_odd_execution_comes_first_with_what_is_odd(column, value, evidence):
    columns = orders()
    columns[column][41] = value
    ids, ranking = ranked(executions(300, **columns))
    assert ids[0] == "T42"
    assert evidence in ranking.reasons[0]


def test_a_word_that_other_outputs_repeat_is_missed():
    names = ["Ada", "Bo", "Cy", "Di"] * 25
    outputs = [f"hello {name} bye" for name in names]
    outputs[6] = "hello bye"
    ids, ranking = ranked(executions(100, inputs=[f"greet {name}" for name in names], outputs=outputs))
    assert (ids[0], ranking.suspects) == ("T7", 1)
    assert 'lacks "Cy"' in ranking.reasons[0]


@pytest.mark.parametrize(
    "text", ["null", "-3", "a;;b", "zebra", "TypeError", pytest.param("a " * 999 + "balance", id="long")]
)
def test_what_an_output_repeats_from_its_input_is_no_clue(text):
    texts = ["a"] * 99 + [text]
    assert ranked(executions(100, inputs=texts, outputs=texts))[1].suspects == 0


def test_a_crash_precedes_a_rarer_exception_even_where_the_program_catches_both():
    thrown = ["parse() throws SyntaxException"] + ["parse() throws NullPointerException"] * 30 + ["ok"] * 69
    ids, ranking = ranked(executions(100, predicates=[[each] for each in thrown]))
    assert ranking.reasons[0] == "It runs into NullPointerException. Seen in 30 of 100 executions."
    assert ids[1] == "T1"


def test_a_predicate_is_no_exception_if_it_never_holds_or_names_none():
    never = Counts.of_columns({"parse throws IOException": np.zeros(20), "Ada throws dice": np.eye(20)[0]}, 20)
    _, ranking = ranked(replace(executions(20, outputs=["ok"] * 20), predicates=never))
    assert not any("runs into" in reason for reason in ranking.reasons)


def test_coverage_says_when_it_has_nothing_to_go_by():
    assert cover.rank_by_coverage(executions(5), Options()).notes == ["There is no trace to rank by."]


def test_an_execution_with_two_clues_is_listed_for_the_one_not_yet_shown():
    outputs = ["NullPointerException IndexError", "NullPointerException KeyError"] + ["ok"] * 98
    reasons = ranked(executions(100, outputs=outputs))[1].reasons
    assert "NullPointerException" in reasons[0]
    assert "NullPointerException" not in reasons[1]


def test_a_clue_precedes_much_code_and_coverage_alone_ignores_it():
    runs = executions(100, outputs=["null"] + ["ok"] * 99, predicates=[[], list("abcdefgh")] + [[]] * 98)
    assert ranked(runs)[0][:2] == ["T1", "T2"]
    by_coverage = cover.rank_by_coverage(runs, Options())
    assert (ranked_ids(runs, by_coverage)[0], by_coverage.suspects) == ("T2", 1)


def test_many_clues_leave_three_picks_in_four_to_new_code():
    outputs = [f"{letter}Error" for letter in "ABCDEFGH"] + ["ok"] * 92
    predicates = [[]] * 8 + [[part] for part in "abcdefgh"] + [[]] * 84
    _, ranking = ranked(executions(100, outputs=outputs, predicates=predicates))
    assert ["runs into" in reason for reason in ranking.reasons[:8]] == [True, False, False, False] * 2


def test_a_clue_decides_between_executions_with_the_same_new_code_and_both_are_reasons():
    runs = executions(100, outputs=["KeyError", "null"] + ["ok"] * 98, predicates=[[]] + [["refund"]] * 20 + [[]] * 79)
    ids, ranking = ranked(runs)
    assert ids[:2] == ["T1", "T2"]
    assert ranking.reasons[1].startswith('It is the first in this list with "refund".')
    assert 'its output has "null"' in ranking.reasons[1]


def test_rare_code_precedes_more_code_that_is_common():
    runs = executions(100, predicates=[["refund"]] + [["pay", "ship"]] * 50 + [[]] * 49)
    assert ranked_ids(runs, cover.rank_by_coverage(runs, Options()))[0] == "T1"


def test_each_part_of_the_code_is_shown_early_and_the_rarest_first():
    parts = ["pay"] * 90 + ["ship"] * 8 + ["refund"] * 2
    runs = executions(100, predicates=[[part] for part in parts])
    _, ranking = ranked(runs)
    shown = [parts[each] for each in ranking.order[:6]]
    assert (shown[:2], set(shown)) == (["refund", "ship"], {"pay", "ship", "refund"})
    assert 'with "refund". Seen in 2 of 100' in ranking.reasons[0]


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
    monkeypatch.setattr(cover, "MOST_PICKED", 1)
    ids, _ = ranked(executions(100, outputs=["broken"] * 3 + ["ok"] * 97))
    assert (set(ids[:3]), len(set(ids))) == ({"T1", "T2", "T3"}, 100)


def test_once_all_code_is_shown_odd_executions_precede_plain_ones():
    runs = executions(100, outputs=["broken"] * 5 + ["ok"] * 95, predicates=[["even"], ["odd"]] * 50)
    assert {"T1", "T2", "T3", "T4", "T5"} <= set(ranked(runs)[0][:6])


def test_the_seed_breaks_ties():
    runs = executions(50)
    assert ranked(runs, seed=1)[0] == ranked(runs, seed=1)[0] != ranked(runs, seed=2)[0]
