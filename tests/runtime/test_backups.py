import os
import time

from pitbridge.runtime.backups import SECONDS_OF_A_TRIAL, Backups, put_back_leftovers


def kept_fixture(tmp_path):
    fixture = tmp_path / "data" / "fixture.txt"
    fixture.parent.mkdir()
    fixture.write_text("the user's")
    kept = Backups(tmp_path / "copies")
    kept.keep(fixture)
    return kept, fixture


def test_changed_file_is_put_back_and_a_new_one_removed(tmp_path):
    kept, fixture = kept_fixture(tmp_path)
    kept.keep(tmp_path / "stray")
    fixture.write_text("a mutant's")
    (tmp_path / "stray").touch()

    assert kept.put_back() == [fixture]
    assert (fixture.read_text(), (tmp_path / "stray").exists()) == ("the user's", False)


def test_file_that_a_killed_run_lost_is_put_back_by_the_next(tmp_path):
    _, fixture = kept_fixture(tmp_path)
    fixture.unlink()
    fixture.parent.rmdir()

    (note,) = put_back_leftovers(tmp_path / "copies")

    assert (fixture.read_text(), str(fixture) in note) == ("the user's", True)
    assert list(put_back_leftovers(tmp_path / "copies")) == []


def test_file_that_the_user_has_edited_since_is_left_and_its_copy_named(tmp_path):
    _, fixture = kept_fixture(tmp_path)
    fixture.write_text("edited later")
    later = time.time() + 2 * SECONDS_OF_A_TRIAL
    os.utime(fixture, (later, later))

    (note,) = put_back_leftovers(tmp_path / "copies")

    (copy,) = tmp_path.glob("copies/*/0")
    assert (fixture.read_text(), copy.read_text(), str(copy) in note) == ("edited later", "the user's", True)
