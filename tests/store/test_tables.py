import csv
import io

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitbridge.runtime.errors import UsageError
from pitbridge.store.tables import read_table, write_table

PIECES = [*"=+-@'\",; \t\n\r\x00\\a1é\ud800\ufeff", "\\u0000", "\\u005c", "u000d", "NA", "1e5", "nan"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=1, max_size=8)
quickly = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.csv"


@quickly
@given(texts=TEXTS, number=st.floats(allow_nan=False))
def test_a_table_reads_back_as_it_was_written(path, texts, number):
    frame = pd.DataFrame({"text": texts, "line": -1, "number": number, "flag": True})

    write_table(frame, path)

    # pandas 2 can be off in a number's last digit.
    numbers = pytest.approx([number] * len(texts), rel=1e-9)
    assert read_table(path, ["text", "absent"]).to_dict("list") == frame.to_dict("list") | {"number": numbers}


@quickly
@given(texts=TEXTS, delimiter=st.sampled_from(",;\t"))
def test_no_cell_starts_a_formula_whatever_the_spreadsheet_splits_at(path, texts, delimiter):
    write_table(pd.DataFrame({"text": texts, "again": texts}), path)

    rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8")), delimiter=delimiter)

    assert [cell for row in rows for cell in row if cell.lstrip(" ").startswith(tuple("=+-@"))] == []


def test_a_mutants_identity_is_written_as_pit_spells_it(path):
    identity = ["a.B$1", "<init>", "(Ljava/lang/String;[I)V", "5 9"]

    write_table(pd.DataFrame([identity]), path)

    assert path.read_text(encoding="utf-8").splitlines()[1] == ",".join(identity)


@pytest.mark.parametrize("content", [None, b"", b"a,b\n\xff\xfe,1\n", b'a,b\n"open,1\n'])
def test_a_missing_or_damaged_table_is_named(content, tmp_path):
    if content is not None:
        (tmp_path / "plan.csv").write_bytes(content)

    with pytest.raises(UsageError, match=r"cannot read .*plan\.csv"):
        read_table(tmp_path / "plan.csv", ["a"])
