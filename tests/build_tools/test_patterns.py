import pytest
from hypothesis import given
from hypothesis import strategies as st

from pitbridge.build_tools.maven.surefire import Element, chosen_classes, split_arguments
from pitbridge.build_tools.patterns import gradle_filter, pit_globs, surefire_patterns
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
        (surefire_patterns(["**/*IT.java", "Top"]), ["a.b.TaxIT", "Top"]),
        (surefire_patterns(["a/*"]), ["a.CartTest", "a.CartTest$Empty"]),
        (surefire_patterns(["%regex[.*/b/.*x.class]"]), ["a.b.TestTax"]),
        (gradle_filter(["CartTest.addsAnItem"], []), ["a.CartTest", "a.CartTest$Empty"]),
        (gradle_filter(["a.b.*"], ["*IT"]), ["a.b.TestTax"]),
        (gradle_filter([], ["a.*", "Top.oneMethod"]), ["Top"]),
    ],
)
def test_patterns_choose_as_their_tools_do(matches, expected):
    assert [name for name in NAMES if matches(name)] == expected


def test_broken_regular_expression_is_refused():
    with pytest.raises(UsageError, match="cannot read the pattern"):
        pit_globs(["~(unclosed"])


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        (Element(), ["a.CartTest", "a.b.TestTax"]),
        (Element("includes", "*Test, *IT, !CartTest"), ["a.b.TaxIT"]),
        (Element("test", "TaxIT#rounds"), ["a.b.TaxIT"]),
    ],
)
def test_surefire_settings_choose_the_test_classes(tmp_path, setting, expected):
    assert chosen_classes(Element(children=[setting]), NAMES, str(tmp_path)) == expected


@given(st.lists(st.text(alphabet="ab \\#=-é", min_size=1, max_size=8), max_size=5))
def test_quoted_arguments_come_back_whole(arguments):
    assert split_arguments("\n  ".join(f'"{each}"' for each in arguments)) == arguments
