"""Changes, names and percentages as people read them."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.example_reports import MUTATORS

from pitbridge.text.figures import percent
from pitbridge.text.names import short_method_name, short_test_name
from pitbridge.text.operators import plain_change
from pitbridge.text.printable import printable

JUPITER = "a.CartTest.[engine:junit-jupiter]/[class:a.CartTest]/"


@pytest.mark.parametrize(
    ("mutator", "description", "opcode", "words"),
    [
        ("NegateConditionalsMutator", "negated conditional", 199, "negated a null check"),
        ("NegateConditionalsMutator", "negated conditional", 153, "negated a condition"),
        ("ConditionalsBoundaryMutator", "", 162, "moved a boundary (< to <=, or >= to >)"),
        ("ConditionalsBoundaryMutator", "", 158, "moved a boundary (> to >=, or <= to <)"),
        ("MathMutator", "Replaced long modulus with multiplication", 113, "replaced remainder with multiplication"),
        ("VoidMethodCallMutator", "removed call to java/util/List::clear", 185, "removed the call to List.clear()"),
        ("ConstructorCallMutator", "removed call to a/Cart::<init>", 183, "replaced new Cart() with null"),
        (
            "returns.EmptyObjectReturnValsMutator",
            'replaced return value with "" for a/Cart::name',
            176,
            "replaced the returned value with an empty string",
        ),
        (
            "RemoveConditionalMutator_EQUAL_ELSE",
            "removed conditional - replaced equality check with false",
            160,
            "made an equality check always jump (in a plain if, the body never runs)",
        ),
        ("MathMutator", "worded by a later PIT", 96, "worded by a later PIT"),
        ("SomeonesOwnMutator", "", 0, "applied SomeonesOwn"),
    ],
)
def test_a_change_is_put_in_plain_words(mutator, description, opcode, words):
    assert plain_change(MUTATORS + mutator, description, opcode) == words


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("a.CartTest.addsUp(a.CartTest)", "CartTest.addsUp"),
        ("a.CartTest.addsUp[2: 1.5](a.CartTest)", "CartTest.addsUp[2: 1.5]"),
        (JUPITER + "[method:addsUp()]", "CartTest.addsUp"),
        (JUPITER + "[nested-class:Empty]/[method:isFree()]", "CartTest.Empty.isFree"),
        (
            JUPITER + "[test-template:adds(java.lang.String, %5BI)]/[test-template-invocation:#2]",
            "CartTest.adds(String, [I) #2",
        ),
        ("a name of another shape", "a name of another shape"),
    ],
)
def test_a_test_is_named_as_its_author_would(name, short):
    assert short_test_name(name) == short


@pytest.mark.parametrize(
    ("method", "words"),
    [
        ("total", "Cart.total"),
        ("lambda$total$3", "a lambda in Cart.total"),
        ("lambda$new$0", "a lambda in the constructor of Cart"),
        ("<clinit>", "the static initialiser of Cart"),
    ],
)
def test_the_compilers_method_names_are_put_in_words(method, words):
    assert short_method_name("a.Cart", method) == words


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_printable_text_is_one_line_of_utf_8_without_escapes(text):
    shown = printable(f"<{text}\x1b\u2028\ud800>")

    assert len(shown.splitlines()) == 1
    assert b"\x1b" not in shown.encode()


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0, "0%"), (0.001, "0.1%"), (87.46, "87.5%"), (99.99, "99.9%"), (100, "100%"), (math.nan, "n/a")],
)
def test_only_an_exact_0_or_100_reads_as_such(value, shown):
    assert percent(value) == shown
