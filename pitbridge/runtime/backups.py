"""Copies of the user's files, from which to put back what a mutant changes. They outlast a killed pitbridge."""

import filecmp
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

# A file that changed later than this after its copy was taken may be the user's own work.
SECONDS_OF_A_TRIAL = 120
_INDEX = "index.jsonl"


class _Entry(Struct):
    path: str
    # "file", "folder" or "absent".
    kind: str
    when: float


class Backups:
    def __init__(self, parent: Path) -> None:
        self._parent = parent
        self._folder: Path | None = None
        self._entries: list[_Entry] = []

    def keep(self, path: Path) -> None:
        if self._folder is None:
            self._parent.mkdir(parents=True, exist_ok=True)
            self._folder = Path(tempfile.mkdtemp(dir=self._parent))
        kind = "folder" if path.is_dir() else "file" if path.exists() else "absent"
        if kind == "file":
            shutil.copy2(path, self._folder / str(len(self._entries)))
        self._entries.append(_Entry(str(path), kind, time.time()))
        with (self._folder / _INDEX).open("ab") as index:
            index.write(msgspec.json.encode(self._entries[-1]) + b"\n")

    def put_back(self) -> list[Path]:
        """Returns the files that had been changed or deleted."""
        if self._folder is None:
            return []
        changed = [
            each for number, entry in enumerate(self._entries) if (each := _put_back(entry, self._folder, number))
        ]
        for entry in reversed(self._entries):
            if entry.kind == "absent":
                remove_if_empty_or_file(Path(entry.path))
        shutil.rmtree(self._folder)
        self._folder, self._entries = None, []
        return changed


def put_back_leftovers(parent: Path) -> Iterator[str]:
    """After a run that was killed. Yields what the user should know."""
    for folder in parent.glob("*"):
        index, is_settled = folder / _INDEX, True
        for number, line in enumerate(index.read_bytes().split(b"\n")[:-1] if index.exists() else ()):
            entry = msgspec.json.decode(line, type=_Entry)
            path = Path(entry.path)
            if entry.kind == "file" and path.is_file() and path.stat().st_mtime > entry.when + SECONDS_OF_A_TRIAL:
                is_settled = False
                index.unlink(missing_ok=True)
                yield f"A mutant of an interrupted run may have changed {path}. It was as in {folder / str(number)}."
            elif _put_back(entry, folder, number):
                yield f"A mutant of an interrupted run had changed or deleted {path}, which is now put back."
        if is_settled and index.exists():
            shutil.rmtree(folder)


def _put_back(entry: _Entry, folder: Path, number: int) -> Path | None:
    path, copy = Path(entry.path), folder / str(number)
    if entry.kind == "folder" and not path.exists():
        path.mkdir(parents=True)
        return path
    if entry.kind != "file" or (path.is_file() and filecmp.cmp(path, copy, shallow=False)):
        return None
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(copy, path)
    return path


def remove_if_empty_or_file(path: Path) -> None:
    with suppress(OSError):
        (os.rmdir if path.is_dir() else os.unlink)(path)
