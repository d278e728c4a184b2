"""A change is made of statements, and not of lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitbridge.since.difference import difference

JAVA = """\
class Cart {
    int limit = 3;

    int total(int price, int count) {
        if (price < 0) {
            return 0;
        }
        int sum = price
            * count;
        for (int i = 0;
             i < count; i++) {
            log(i);
        }
        items.forEach(item -> {
            log(item);
        });
        return sum;
    }

    String name() {
        return "a b";
    }
}
"""
KOTLIN = """\
class Cart {
    fun total(price: Int, count: Int): Int {
        val sum = price *
            count
        val name = items
            .first()
        return sum
    }
}
"""


def changed_lines(old, new, source=JAVA):
    assert source.count(old) == 1
    return sorted(difference(source.encode(), source.replace(old, new).encode(), source == JAVA).new_lines)


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("* count;", "* count * 2;", [8, 9]),
        ("int i = 0", "int i = 1", [10, 11, 13]),
        ("price < 0", "price < 1", [5, 7]),
        ("log(item)", "log(item, 1)", [15]),
        ("limit = 3", "limit = 4", [2]),
        ('"a b"', '"a  b"', [21]),
        ("        int sum", "if (count < 0) {\nreturn 0;\n}\nint sum", [8, 9, 10]),
        ("        if (price", "if (count < 0) {\nreturn 0;\n}\nif (price", [5, 6, 7]),
        ("return 0;\n        }", "return 0;\n} else {\nlog(1);\n}", [8]),
        ("int total(", "int sum(", [4, 18]),
        ("    String name", "int none() {\nreturn 0;\n}\nString name", [20, 21, 22]),
        ("log(i);", "", []),
        ("return sum;", "return ((sum));", []),
        ("log(item)", "log((item))", []),
        ("* count;", "* (count);", [8, 9]),
    ],
)
def test_all_lines_of_a_changed_statement_count_and_no_others(old, new, lines):
    assert changed_lines(old, new) == lines


def test_method_that_has_only_moved_has_no_changed_line():
    name = JAVA[JAVA.index("    String name") : JAVA.rindex("}")]
    moved = JAVA.replace(name, "").replace("    int total", f"{name}    int total")

    assert difference(JAVA.encode(), moved.encode(), is_java=True).new_lines == set()


@given(st.lists(st.sampled_from([" ", "\t", "\n", "\r\n", " /* why */ ", " // why\n"]), min_size=1), st.booleans())
def test_layout_and_comments_are_no_change(gaps, is_java):
    words = JAVA.replace('"a b"', '"ab"').split()
    laid_out = "".join(word + gaps[place % len(gaps)] for place, word in enumerate(words))

    assert not difference(" ".join(words).encode(), laid_out.encode(), is_java).is_real


def test_text_block_changes_with_its_text_and_not_with_its_margin():
    def with_text(margin, text):
        return f'class A {{ String a = """\n{margin}{text}\n{margin}"""; }}'.encode()

    assert not difference(with_text("    ", "a"), with_text("\t", "a"), is_java=True).is_real
    assert difference(with_text("    ", "a"), with_text("    ", " a"), is_java=True).is_real


def test_letters_of_another_encoding_are_told_apart():
    old, new = (f'class A {{ String a() {{ return "{each}"; }} }}'.encode("latin-1") for each in "éè")

    assert difference(old, new, is_java=True).new_lines == {1}


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [("    count\n", "    count * 2\n", [3, 4]), (".first()", ".last()", [5, 6]), ("return sum", "return -sum", [7])],
)
def test_without_a_parser_a_wrapped_statement_is_known_by_its_layout(old, new, lines):
    assert changed_lines(old, new, KOTLIN) == lines
