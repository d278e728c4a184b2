import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import example_reports as examples
from support.example_reports import shop

from pitbridge.runtime.errors import UsageError
from pitbridge.store.accepted import ACCEPTED_FILE, add_accepted, keys_of, read_accepted, reasons_by_key, stale_entries

KEY = "0123456789abcdef"


def read(project, content):
    (project / ACCEPTED_FILE).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_accepted(project)


def test_a_project_without_the_file_accepts_nothing(tmp_path):
    assert read_accepted(tmp_path) == {}


@pytest.mark.parametrize(
    "content",
    [
        f"{KEY} only a cache",
        f"\ufeffformat 1\r\n# why\r\n\r\n  {KEY.upper()}\tonly a cache  \r\n",
        f"{KEY}: only a cache\n",
        f"{KEY}  # only a cache\n",
        f"- `{KEY}` \u2014 only a cache\n",
        f"{KEY}\u00a0only a cache\r",
        f"{KEY} only a cache\n{KEY} merged from another branch\n",
    ],
)
def test_an_entry_is_read_however_it_was_typed(content, tmp_path):
    assert read(tmp_path, content) == {KEY: "only a cache"}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (f"# why\n{KEY}\n", "line 2 gives no reason"),
        (f"{KEY} -\n", "line 1 gives no reason"),
        (f"{KEY[1:]} too short\n", "line 1 does not start with a key"),
        (f"{KEY}0 too long\n", "line 1 does not start with a key"),
        (f"<<<<<<< HEAD\n{KEY} mine\n=======\n", "(?s)line 1 .*line 3 "),
        ("format 3\n", "has format 3"),
        ("Class names that we accept\n", "line 1 does not start with a key"),
        ("method:total(int) overloads\n", "line 1 does not start with a key"),
        ("calls:close\n", "line 1 gives no reason"),
        (f"{KEY} wide".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(content, complaint, tmp_path):
    with pytest.raises(UsageError, match=complaint):
        read(tmp_path, content)


def test_entries_that_are_detected_or_gone_are_stale(tmp_path):
    accepted = dict.fromkeys([examples.SURVIVED, examples.KILLED, KEY], "why")

    detected, gone = stale_entries(accepted, shop(tmp_path).results)

    assert f"{examples.KILLED} is now detected" in detected
    assert f"{KEY} matches no mutant" in gone


def test_neither_a_guess_nor_a_partial_run_makes_an_entry_stale(tmp_path):
    accepted = dict.fromkeys([examples.GUESSED_DEAD, examples.UNSETTLED, KEY], "why")

    assert stale_entries(accepted, shop(tmp_path).results, whole_project=False) == []


MUTANTS = pd.DataFrame(
    [
        ("check", "shop.Cart", "add", "removed call to com/google/Preconditions::checkNotNull"),
        ("lambda", "shop.Cart", "lambda$total$0", "negated conditional"),
        ("inner", "shop.Cart$Line", "total", "negated conditional"),
        ("other", "shop.GiftCart", "<init>", "removed call to shop/Log::checkNotNullOrEmpty"),
    ],
    columns=["key", "class", "method", "description"],
)


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("calls:checkNotNull", ["check"]),
        ("Calls: Preconditions.checkNotNull()", ["check"]),
        ("`calls:com.google.Preconditions::checkNotNull`", ["check"]),
        ("calls:check*", ["check", "other"]),
        ("method:total", ["lambda", "inner"]),
        ("method:Cart.Line#total", ["inner"]),
        ("method:GiftCart.<init>", ["other"]),
        ("class:Cart", ["check", "lambda", "inner"]),
        ("- class:shop.Cart$Line:", ["inner"]),
        ("class:shop.*", ["check", "lambda", "inner", "other"]),
        ("class:hop.Cart", []),
    ],
)
def test_a_pattern_names_its_mutants_and_no_namesake(typed, keys, tmp_path):
    ((entry, reason),) = read(tmp_path, f"{typed} nobody minds").items()

    assert (keys_of(entry, MUTANTS), reason) == (keys, "nobody minds")


def test_a_mutants_own_reason_goes_before_a_patterns():
    reasons = reasons_by_key({"class:Cart": "wide", "method:total": "later", "inner": "own"}, MUTANTS)

    assert reasons == {"check": "wide", "lambda": "wide", "inner": "own"}


def test_a_pattern_is_stale_only_if_it_covers_nothing_undetected(tmp_path):
    (line,) = stale_entries(dict.fromkeys(["class:Cart", "class:Gone"], "why"), shop(tmp_path).results)

    assert "class:Gone matches no mutant" in line


def test_adding_keeps_the_file_and_raises_its_format_only_for_a_pattern(tmp_path):
    before = f"\ufeffformat 1\r\n# ours\r\n{KEY} first"
    read(tmp_path, before)

    add_accepted(tmp_path, ["f" * 16], "second")
    assert (tmp_path / ACCEPTED_FILE).read_bytes().decode() == f"{before}\r\n{'f' * 16} second\r\n"
    add_accepted(tmp_path, ["calls:close"], "third")

    assert (tmp_path / ACCEPTED_FILE).read_bytes().decode().startswith("\ufeffformat 2\r\n# ours")
    assert list(read_accepted(tmp_path).values()) == ["first", "second", "third"]


@given(st.from_regex(r"[a-z][ -~é]{0,20}[a-z]", fullmatch=True), st.sampled_from([KEY, "calls:close", "class:a.*"]))
def test_what_is_added_is_read_back(tmp_path_factory, reason, entry):
    project = tmp_path_factory.mktemp("project")

    add_accepted(project, [entry], reason)

    assert read_accepted(project) == {entry: reason}
