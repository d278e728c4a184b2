"""Verdicts on disk, one line each, written as they arrive. Other lines tell of the tests and the screen."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from pitbridge.model.settings import ExecutorKind
from pitbridge.model.verdict import Pending, Status, TestRecord, Verdict

JOURNAL_FILE = "verdicts.jsonl"
_HEADER = b'{"format":3}\n'
# Format 1 has only lines of verdicts, and format 2 has none of the screen.
_HEADERS = (_HEADER, b'{"format":2}\n', b'{"format":1}\n')


class Entry(Struct, frozen=True):
    key: str
    executor: ExecutorKind
    verdict: Verdict


class _Screened(Struct):
    pending: Mapping[str, Pending]


@dataclass
class Contents:
    # The last entry for each key.
    entries: dict[str, Entry] = field(default_factory=dict)
    tests: TestRecord = field(default_factory=TestRecord)
    damaged_lines: int = 0
    # By key, what the screen left to do, even if that has since been done.
    pending: dict[str, Pending] = field(default_factory=dict)


def read_journal(folder: Path) -> Contents:
    """A last line that was cut short is no damage."""
    path = folder / JOURNAL_FILE
    data = path.read_bytes() if path.exists() else b""
    *lines, _cut_short = data.split(b"\n")
    if not data.startswith(_HEADERS):
        return Contents(damaged_lines=len(lines))
    decoder, contents = msgspec.json.Decoder(Entry), Contents()
    for line in lines[1:]:
        try:
            if line.startswith(b'{"flaky"'):
                contents.tests |= msgspec.json.decode(line, type=TestRecord)
            elif line.startswith(b'{"pending"'):
                contents.pending |= msgspec.json.decode(line, type=_Screened).pending
            else:
                entry = decoder.decode(line)
                contents.entries[entry.key] = entry
        except (msgspec.DecodeError, UnicodeDecodeError):
            contents.damaged_lines += 1
    contents.entries = {key: without_flaky_kill(each, contents.tests) for key, each in contents.entries.items()}
    return contents


def without_flaky_kill(entry: Entry, tests: TestRecord) -> Entry:
    if entry.verdict.killing_test not in tests.flaky:
        return entry
    note = f"its killer, {entry.verdict.killing_test}, has since turned out flaky"
    return structs.replace(entry, verdict=Verdict(Status.STARTED, note=note))


def write_journal(folder: Path, entries: Iterable[Entry], tests: TestRecord) -> None:
    draft = folder / f"{JOURNAL_FILE}.new"
    lines = [*([tests] if tests != TestRecord() else []), *entries]
    draft.write_bytes(_HEADER + msgspec.json.Encoder().encode_lines(lines))
    draft.replace(folder / JOURNAL_FILE)


class Journal:
    """Opening one rewrites it, which drops overruled entries and keeps it to one line for each mutant."""

    def __init__(self, folder: Path, contents: Contents) -> None:
        self.tests = contents.tests
        self._path = folder / JOURNAL_FILE
        self._lock = threading.Lock()
        write_journal(folder, contents.entries.values(), contents.tests)
        self.add_pending(contents.pending)

    def add(self, entry: Entry) -> None:
        with self._lock:
            self._append(entry)

    def add_pending(self, by_key: Mapping[str, Pending]) -> None:
        with self._lock:
            if by_key:
                self._append(_Screened(by_key))

    def learn(self, tests: TestRecord) -> None:
        with self._lock:
            if tests is not self.tests and (news := tests - self.tests) != TestRecord():
                self._append(news)
                self.tests |= news

    def _append(self, line: Entry | TestRecord | _Screened) -> None:
        with self._path.open("ab") as file:
            file.write(msgspec.json.encode(line) + b"\n")
