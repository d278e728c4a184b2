from hypothesis import given
from hypothesis import strategies as st

from pitbridge.model import verdict
from pitbridge.model.settings import ExecutorKind
from pitbridge.model.verdict import Pending, Status, Verdict
from pitbridge.store.journal import JOURNAL_FILE, Contents, Entry, Journal, read_journal

verdicts = st.builds(Verdict, st.sampled_from(Status), killing_test=st.text(), footprint=st.none() | st.binary())
entries = st.lists(st.builds(Entry, st.sampled_from("abcd"), st.sampled_from(ExecutorKind), verdicts), max_size=6)


def kills(killers):
    return {key: Entry(key, ExecutorKind.WARM, Verdict(Status.KILLED, killing_test=key)) for key in killers}


@given(entries, st.integers(0, 2000))
def test_journal_cut_anywhere_holds_the_last_whole_verdict_of_each_mutant(tmp_path_factory, written, length):
    folder = tmp_path_factory.mktemp("journal")
    journal, path, expected = Journal(folder, Contents()), folder / JOURNAL_FILE, {}
    for entry in written:
        journal.add(entry)
        if path.stat().st_size <= length:
            expected[entry.key] = entry
    path.write_bytes(path.read_bytes()[:length])

    assert read_journal(folder) == Contents(expected)


def test_damaged_line_is_counted_and_the_others_are_kept(tmp_path):
    Journal(tmp_path, Contents(kills("ab")))
    path = tmp_path / JOURNAL_FILE
    path.write_bytes(path.read_bytes().replace(b"KILLED", b"\xff\x00", 1))

    found = read_journal(tmp_path)

    assert (list(found.entries), found.damaged_lines) == (["b"], 1)


def test_what_the_screen_left_to_do_outlasts_the_verdict_and_a_further_run(tmp_path):
    journal = Journal(tmp_path, Contents())
    journal.add_pending({"a": Pending.SLOW_KILL})
    journal.add_pending({"b": Pending.POOL})
    journal.add(kills("a")["a"])

    Journal(tmp_path, read_journal(tmp_path))

    assert read_journal(tmp_path) == Contents(kills("a"), pending={"a": Pending.SLOW_KILL, "b": Pending.POOL})


def test_later_run_knows_the_flaky_tests_and_takes_none_of_their_kills(tmp_path):
    Journal(tmp_path, Contents(kills("ab"))).learn(verdict.TestRecord(flaky=frozenset("a")))

    Journal(tmp_path, read_journal(tmp_path))

    found = read_journal(tmp_path)
    assert [entry.verdict.status for entry in found.entries.values()] == [Status.STARTED, Status.KILLED]
    assert found.tests.flaky == {"a"}
