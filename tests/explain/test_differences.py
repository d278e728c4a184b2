"""Only what was seen again and again is told."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitbridge.explain.reasons.differences import steady
from pitbridge.explain.reasons.infected import Reach, finding_in
from pitbridge.explain.reasons.site import Site, cut
from pitbridge.model.listing import Instruction, Method
from pitbridge.model.trace import Caller, Exit, Trace

MUTANT = {"class": "a.Cart", "method": "total", "mutator": "MathMutator", "description": ""}
SITE = Site(MUTANT, Method("total", "()I", [Instruction(1, 96, 7, [])], []), 0, None)


def trace(state, ending="returned", line=5, visits=1, is_whole=True, is_cut=False, printed=""):
    caller = Caller("a.CartTest", line, True, "CartTest.java")
    call = Exit("a.Cart.total", 0, 1, ending, state, is_whole, caller, is_cut)
    return Trace(visits, 1, [], [call], [call], printed, infecting=("3", "4"))


def finding(originals, mutated):
    return finding_in(SITE, "T", steady(originals), steady(mutated), lambda _: "")


@pytest.mark.parametrize(
    ("original", "mutated", "reach", "words"),
    [
        (trace({"result": "1"}), trace({"result": "2"}), Reach.IN_A_RESULT, "returned 2 where the original returns 1"),
        (trace({}, "ended"), trace({"result": "E()"}, "threw"), Reach.IN_A_RESULT, "original returns normally"),
        (
            trace({"result": "a Box", "result.size": "1"}),
            trace({"result": "a Box", "result.size": "2"}),
            Reach.IN_AN_OBJECT,
            "returned a Box with `size` as 2 where the original has 1",
        ),
        (trace({}, "ended", printed="a\n"), trace({}, "ended"), Reach.IN_AN_OBJECT, r'the original prints "a\n"'),
        (trace({"static.n": "1"}, "ended"), trace({"static.n": "2"}, "ended"), Reach.IN_A_FIELD, "static field `n`"),
        (trace({"result": "1"}), trace({"result": "1"}), Reach.LOST_AT_ONCE, "3 and 4, but Cart.total returned 1"),
        (trace({"static.n": "1"}, "ended"), trace({"static.n": "1"}, "ended"), Reach.UNKNOWN, "not be followed"),
        (
            trace({"this.cache[a]": "a Method"}, "ended", is_whole=False),
            trace({"this.cache[b]": "a Method"}, "ended", is_whole=False),
            Reach.IN_A_FIELD,
            "as nothing where the original has a Method",
        ),
        (
            trace({"this.a": "1"}, "ended", is_whole=False, is_cut=True),
            trace({"this.b": "1"}, "ended", is_whole=False, is_cut=True),
            Reach.LOST_AT_ONCE,
            "as far as that can be read",
        ),
    ],
)
def test_a_difference_is_followed_as_far_as_it_gets(original, mutated, reach, words):
    found = finding([original], [mutated])

    assert words in found.text
    assert found.reach == reach


def test_a_value_that_varies_is_neither_a_difference_nor_the_same():
    found = finding([trace({"result": "71"}), trace({"result": "72"})], [trace({"result": "73"})] * 2)

    assert found.reach == Reach.UNKNOWN
    assert "7" not in found.text and "either way" not in found.text


def test_a_test_that_takes_another_course_each_time_tells_nothing():
    assert steady([trace({}, visits=1), trace({}, visits=2)]) is None


def test_calls_from_different_lines_are_not_compared_as_the_tests_own():
    assert "still passed" not in finding([trace({"result": "1"})], [trace({"result": "2"}, line=6)]).text


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from(['"{}"', 'Refusal("{}")', "{}"]))
def test_values_that_are_cut_short_still_show_where_they_differ(before, after, form):
    one, other = (form.format("a" * before + middle + "a" * after) for middle in "XY")

    shown = cut(one, other)

    assert "X" in shown and len(shown) < 80
    assert shown.startswith(form.partition("{")[0])
