"""CSV files as people save them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitbridge.runtime.errors import UsageError
from pitbridge.triage.options import DecimalMark
from pitbridge.triage.reading import table
from pitbridge.triage.reading.csv_file import read_executions

CLEAN = "id,input,output,cached,millis\na,1 2,ok,true,1234.5\nb,3,né,false,-2\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "runs.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_executions(tmp_path / "runs.csv", **options)

    return read_text


def cells(counts):
    return dict(zip(counts.names, counts.matrix.toarray().T.tolist(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1234.5", "1.234,5"),
        CLEAN.replace("1234.5", '"1,234.50"').replace("-2", "(2)"),
        CLEAN.replace("1234.5", "1\u00a0234.5").replace("-2", "\u22122"),
        CLEAN.replace("1234.5", "1.2345E+03"),
        "Nightly run, 3 May\n,,,\n\n" + CLEAN,
        CLEAN.replace("\n", ",,\n") + ",,,,\n\n",
        CLEAN.replace("id,input,output", "ID,Input, OUTPUT").replace("true", "Yes").replace("false", "NO"),
        CLEAN.replace("\nb,", "\nid,input,output,cached,millis\nb,"),
        CLEAN + "Total,,,,1232.5\n",
        ",id,input,output,cached,millis\n0,a,1 2,ok,true,1234.5\n1,b,3,né,false,-2\n",
    ],
)
def test_every_way_of_saving_a_table_reads_the_same(read, text):
    observations = read(text)
    executions = observations.executions
    assert (executions.ids, executions.inputs, executions.outputs) == (["a", "b"], ["1 2", "3"], ["ok", "né"])
    assert cells(executions.predicates) == {"cached": [1, 0]}
    assert cells(executions.measures) == {"millis": [1234.5, -2]}
    assert observations.notes == []


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(st.tuples(*[st.text('ab ,;|\t"\n1é<', max_size=8)] * 2), min_size=1, max_size=5),
    delimiter=st.sampled_from(table.DELIMITERS),
)
def test_any_text_that_a_csv_writer_saves_comes_back(tmp_path_factory, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([table.REQUIRED, *([n, *row] for n, row in enumerate(rows))])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    executions = read_executions(path).executions
    assert list(zip(executions.inputs, executions.outputs, strict=True)) == [(a.strip(), b.strip()) for a, b in rows]


def test_ids_and_outputs_that_look_like_numbers_or_gaps_stay_text(read):
    executions = read("id,input,output\n007,NA,null\n7,,1.0\n").executions
    assert (executions.ids, executions.inputs, executions.outputs) == (["007", "7"], ["NA", ""], ["null", "1.0"])


@pytest.mark.parametrize("between", [" ", ";", " > ", "->", "|", ", "])
def test_a_trace_gives_steps_and_counts_by_method_and_class(read, between):
    steps = ("Cart.<init>", "Cart.add(int, int)", "tax-rate", "Cart.add(int, int)")
    executions = read(f'id,input,output,trace\na,,,"{between.join(steps)}"\n').executions
    assert executions.traces == [steps]
    assert cells(executions.method_calls) == {"Cart.<init>": [1], "Cart.add(int, int)": [2], "tax-rate": [1]}
    assert cells(executions.class_calls) == {"Cart": [3], "tax-rate": [1]}


@pytest.mark.parametrize(
    ("cell", "names"), [("P1 P2", ["P1", "P2"]), ("x > 0; a || b", ["x > 0", "a || b"]), ("x > 0", ["x > 0"])]
)
def test_predicates_can_be_listed_in_one_column(read, cell, names):
    assert read(f"id,input,output,predicates\na,,,{cell}\n").executions.predicates.names == names


def test_database_columns_are_counts_even_when_they_hold_only_0_and_1(read):
    executions = read("id,input,output,DB reads,db_writes\na,,,1,0\nb,,,0,1\n").executions
    assert (cells(executions.reads), cells(executions.writes)) == ({"DB reads": [1, 0]}, {"db_writes": [0, 1]})
    assert not executions.predicates.names


@pytest.mark.parametrize(("column", "yes", "no"), [("failed", "TRUE", "0"), ("Verdict", "FAIL", "pass")])
def test_known_failures_are_kept_from_the_methods(read, column, yes, no):
    observations = read(f"id,input,output,{column}\na,,,{yes}\nb,,,{no}\nc,,,\n")
    assert observations.failed.tolist() == [True, False, False]
    assert not observations.executions.predicates.names


def test_unused_columns_and_missing_numbers_are_mentioned(read):
    observations = read("id,input,output,host,millis\na,,,alpha,N/A\nb,,,beta,4\n")
    assert cells(observations.executions.measures) == {"millis": [0, 4]}
    assert ['"host"' in observations.notes[0], '"millis"' in observations.notes[1]] == [True, True]


@pytest.mark.parametrize(("mark", "value"), [(DecimalMark.POINT, 1.234), (DecimalMark.COMMA, 1234)])
def test_the_decimal_option_settles_an_ambiguous_number(read, mark, value):
    assert cells(read("id;input;output;n\na;;;1.234\n", decimal=mark).executions.measures) == {"n": [value]}


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("", "is empty"),
        ("id,input,output\n", "no executions"),
        ("id,input,result\na,b,c\n", "no column named output"),
        ("id,input,output,Output\na,b,c,d\n", "more than one column named output"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        ('id,input,output\na,"two\nlines",c\na,b,c\n', 'line 4: the id "a" is also on line 2'),
        ("id,input,output\n,b,c\n", "line 2: the id is empty"),
        ("id,input,output\na,1,2,3\n", "line 2: the header has 3 cells and this row has 4"),
        (CLEAN + "Exported on Monday\n", "line 4: the header has 5 cells and this row has 1"),
        ('id,input,output\na,b,"c\nd,e,f\n', "line 2: a cell that opens with a double quote"),
        (CLEAN + "c,,,true,slow\n", 'line 4: millis is "slow", not a number'),
        (CLEAN + "c,,,true,1e999\n", 'line 4: millis is "1e999", not a number'),
        (CLEAN + 'c,,,true,"1,5"\n', "not a number with a decimal point"),
        ("id;input;output;n\na;;;1.234\n", "--decimal"),
        ("id,input,output,verdict\na,b,c,1\n", "pass or fail"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(read, text, evidence):
    with pytest.raises(UsageError) as refusal:
        read(text)
    assert evidence in str(refusal.value)


def test_too_many_executions_are_refused_before_the_rest_is_parsed(read, monkeypatch):
    monkeypatch.setattr(table, "MOST_EXECUTIONS", 1)
    with pytest.raises(UsageError, match="more than 1 executions"):
        read(CLEAN + '"never closed')


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(table.MOST_BYTES + 1)
    with pytest.raises(UsageError, match="larger than 100 MB"):
        read_executions(tmp_path / "huge.csv")
