import subprocess

from hypothesis import given, settings
from hypothesis import strategies as st

from pitbridge.explain.diffs import Diff, diff_of, patch_of
from pitbridge.model.explanation import Location, Position, Span
from pitbridge.reports.excerpts import excerpt

LINES = st.lists(st.text("a é\t\f😀", max_size=4), max_size=5)


@settings(max_examples=30)
@given(LINES, LINES, st.sampled_from(["\n", "\r\n", "\r"]), st.booleans(), st.sampled_from(["A.java", 'b "é/A.java']))
def test_git_applies_a_patch_whatever_the_files_endings_and_name(
    tmp_path_factory, above, below, ending, is_ended, name
):
    def text(first, second):
        return ending.join([*above, f"é {first}", f"{second} é", *below]) + ending * is_ended

    folder = tmp_path_factory.mktemp("patched")
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(text("a", "< b").encode())
    span = Span(Position(len(above) + 1, 2), Position(len(above) + 2, 3), "a\n< b", "a\n<= b")

    patch = patch_of(span, text("a", "< b"), name)
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=folder, check=True, capture_output=True)

    assert (folder / name).read_bytes().decode() == text("a", "<= b")


def test_a_diff_has_only_the_lines_that_change():
    span = Span(Position(1, 4), Position(3, 3), "a\n< b\n+ c", "a\n<= b\n+ c")

    assert diff_of(span, ["if (a", "< b", "+ c) {"]) == Diff(2, ["< b"], ["<= b"])


def test_a_removed_statement_leaves_no_line():
    span = Span(Position(1, 2), Position(1, 8), "log();", "")

    assert diff_of(span, ["  log();"]) == Diff(1, ["  log();"], [])


def test_a_span_without_a_replacement_is_pointed_at():
    location = Location(Span(Position(1, 9), Position(1, 12), "day", None))

    assert [each.text for each in excerpt(1, location, ["\tswitch (day) {"])] == ["switch (day) {", "        ^^^"]
