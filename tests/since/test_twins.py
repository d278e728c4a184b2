import pandas as pd
import pytest

from pitbridge.since.git import FileEdit
from pitbridge.since.twins import twins_at_base

SOURCE = "class Cart {\nint total() {\nreturn 1;\n}\nint total(Tax tax) {\nreturn 2;\n}\n}"


def mutants(prefix, second_method="total", second_descriptor="(LTax;)I"):
    rows = [(f"{prefix}1", 3, "total", "()I"), (f"{prefix}2", 6, second_method, second_descriptor)]
    table = pd.DataFrame(rows, columns=["key", "line", "method", "descriptor"])
    return table.assign(source_path="Cart.java", indexes="4", mutator="Returns", **{"class": "Cart"})


@pytest.mark.parametrize(
    ("old", "new", "now", "expected"),
    [
        ("Tax tax", "Levy tax", mutants("new", "total", "(LLevy;)I"), {"new1": "old1", "new2": "old2"}),
        ("total(Tax", "gross(Tax", mutants("new", "gross"), {"new1": "old1", "new2": "old2"}),
        ("return 2", "return 3", mutants("new"), {"new1": "old1"}),
    ],
)
def test_an_unchanged_statement_keeps_its_mutants_when_its_method_gets_another_header(old, new, now, expected):
    edit = FileEdit("Cart.java", "Cart.java", SOURCE.encode(), SOURCE.replace(old, new).encode())

    assert twins_at_base(mutants("old"), now, [edit]) == expected
