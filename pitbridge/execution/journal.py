"""Verdicts on disk, one line each, written as they arrive."""

import threading
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.settings import ExecutorKind
from pitbridge.verdict import Verdict

JOURNAL_FILE = "verdicts.jsonl"
_HEADER = b'{"format":1}\n'


class Entry(Struct, frozen=True):
    key: str
    executor: ExecutorKind
    verdict: Verdict


def read_journal(folder: Path) -> tuple[dict[str, Entry], int]:
    """The last entry for each key, and the number of damaged lines. A last line that was cut short is no damage."""
    path = folder / JOURNAL_FILE
    data = path.read_bytes() if path.exists() else b""
    *lines, _cut_short = data.split(b"\n")
    if not data.startswith(_HEADER):
        return {}, len(lines)
    decoder, entries, damaged = msgspec.json.Decoder(Entry), {}, 0
    for line in lines[1:]:
        try:
            entry = decoder.decode(line)
            entries[entry.key] = entry
        except (msgspec.DecodeError, UnicodeDecodeError):
            damaged += 1
    return entries, damaged


def write_journal(folder: Path, entries: Iterable[Entry]) -> None:
    draft = folder / f"{JOURNAL_FILE}.new"
    draft.write_bytes(_HEADER + msgspec.json.Encoder().encode_lines(entries))
    draft.replace(folder / JOURNAL_FILE)


class Journal:
    """Opening one rewrites it, which drops overruled entries and keeps it to one line for each mutant."""

    def __init__(self, folder: Path, entries: dict[str, Entry]) -> None:
        self.entries = entries
        self._path = folder / JOURNAL_FILE
        self._lock = threading.Lock()
        write_journal(folder, entries.values())

    def add(self, entry: Entry) -> None:
        with self._lock, self._path.open("ab") as file:
            file.write(msgspec.json.encode(entry) + b"\n")
            self.entries[entry.key] = entry
