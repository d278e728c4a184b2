"""A source that is saved while the build runs is not taken for built."""

import os
import sys
import time

from support.builds import write

from pitbridge.model.build import Build
from pitbridge.store.input_files import inputs_as_built


def test_on_windows_an_edit_shows_in_the_modification_time(tmp_path, monkeypatch):
    write(source := tmp_path / "src/Cart.java", "class Cart {}")
    started = time.time() + 100
    # There, ctime stays that of the file's creation.
    os.utime(source, (started + 1, started + 1))
    monkeypatch.setattr("pitbridge.store.input_files.sys", type("System", (), {"platform": "win32"}))

    inputs = inputs_as_built(Build([], [], sys.executable, [], "", [], []), tmp_path, "", started, None)

    assert inputs.sources == {"src/Cart.java": ""}
