"""`watch` either hears a save, or says why it cannot."""

import errno

import pytest
import watchfiles
from support.builds import write

from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import UsageError
from pitbridge.watch.saves import Saves


@pytest.fixture
def saves_despite(tmp_path, monkeypatch):
    """The system's own watching fails with an error, which watchfiles hides if it is told to ignore denials."""
    real, made = watchfiles.watch, []

    def make(error):
        def watch(*roots, **options):
            if options["force_polling"]:
                return real(*roots, **options, poll_delay_ms=20)
            if options["ignore_permission_denied"]:
                return iter([set()])
            raise error

        monkeypatch.setattr(watchfiles, "watch", watch)
        made.append(Saves(Settings(tmp_path, tmp_path / "out")))
        return made[0]

    yield make
    made[0].end()


def test_limit_of_watches_is_an_error(saves_despite):
    with pytest.raises(UsageError, match="limit"):
        saves_despite(OSError(errno.ENOSPC, "OS file watch limit reached")).wait()


def test_unreadable_folder_does_not_keep_saves_from_being_heard(saves_despite, tmp_path):
    (tmp_path / "src").mkdir()
    saves = saves_despite(PermissionError())

    write(tmp_path / "src/Cart.java", "class Cart {}")

    assert saves.wait() == [tmp_path / "src/Cart.java"]
