import pytest
from support import example_reports as examples
from support.example_reports import shop

from pitbridge.runtime.errors import UsageError
from pitbridge.store.accepted import ACCEPTED_FILE, read_accepted, stale_entries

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
        ("format 2\n", "has format 2"),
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
