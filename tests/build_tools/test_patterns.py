import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitbridge.build_tools.patterns import for_pit, pit_globs, with_nested
from pitbridge.build_tools.test_jvm import split_arguments
from pitbridge.cli import values
from pitbridge.runtime.errors import UsageError

NAMES = ["a.CartTest", "a.CartTest$Empty", "a.b.TestTax", "a.b.TaxIT", "Top"]
class_names = st.from_regex(r"([a-z]{1,3}\.){0,3}[A-Z][a-zA-Z$]{0,5}", fullmatch=True)


@given(class_names, class_names)
def test_name_without_wildcards_matches_only_itself(name, other):
    assert pit_globs([name])(other) == (name == other)
    assert pit_globs([name])(name)


@pytest.mark.parametrize(
    ("matches", "expected"),
    [
        (pit_globs(["a.*Test"]), ["a.CartTest"]),
        (pit_globs(["a.**.Ta?IT"]), ["a.b.TaxIT"]),
        (pit_globs([r"~.*\$.*"]), ["a.CartTest$Empty"]),
    ],
)
def test_patterns_choose_as_their_tools_do(matches, expected):
    assert [name for name in NAMES if matches(name)] == expected


@pytest.mark.parametrize("pattern", ["~(unclosed", "~(?P<name>a)"])
def test_regular_expression_that_java_cannot_read_is_refused(pattern):
    with pytest.raises(UsageError, match="cannot read the pattern"):
        values.globs((pattern,))


@pytest.mark.parametrize("pattern", ["a.CartTest", "~.+tTest", "~(?i).+CARTTEST$", "~x|a.CartTest"])
def test_whoever_names_a_class_means_those_inside_it(pattern):
    assert [name for name in NAMES if pit_globs(with_nested([pattern]))(name)] == ["a.CartTest", "a.CartTest$Empty"]


@given(
    st.lists(st.sampled_from(["a", ".+", "a+?", r"\+", "[+a]", r"[\\+]", r"\\+", "(a|b)+"]), max_size=4),
    st.text("ab+\\", max_size=5),
)
def test_regular_expression_means_the_same_without_any_plus(pieces, name):
    pattern = "~" + "".join(pieces)

    assert "+" not in for_pit(pattern)
    assert pit_globs([for_pit(pattern)])(name) == pit_globs([pattern])(name)


@given(st.lists(st.text(alphabet="ab \\#=-é", min_size=1, max_size=8), max_size=5))
def test_quoted_arguments_come_back_whole(arguments):
    assert split_arguments("\n  ".join(f'"{each}"' for each in arguments)) == arguments
