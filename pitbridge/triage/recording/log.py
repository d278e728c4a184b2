"""Reads what the tracer wrote. Its other end is Log.java."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct


class Site(NamedTuple):
    """Something that the tracer counts."""

    # METHOD, PREDICATE, READ or WRITE. Database use counts for a method, or with no owner for the test itself.
    kind: str
    owner: str
    text: str


class Call(Struct):
    """A call that the test made into the project."""

    method: int
    arguments: list[str]
    result: str


class Record(Struct, rename="camel"):
    """One execution. Its sites are numbered as in the worker that ran it."""

    test_class: str = msgspec.field(name="class")
    name: str
    new_sites: dict[int, Site]
    sites: list[int]
    counts: list[int]
    # The first 400 method entries and exits. An entry is the method's site number, and an exit is `~number`.
    steps: list[int]
    # A hash of the entries and exits after those.
    later_steps: int
    arguments: list[str]
    calls: list[Call]
    printed: str
    # Set only if the worker `hides_verdicts`. Otherwise a failed assertion ends the test as usual.
    assertion_failed: bool
    # Code that the tracer could not instrument.
    skipped: list[str]


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sites: dict[int, Site] = {}
        self._position = 0

    def new_records(self) -> Iterator[Record]:
        with self.path.open("rb") as file:
            file.seek(self._position)
            # A JVM that was ended may have written half a line.
            while (line := file.readline()).endswith(b"\n"):
                self._position += len(line)
                record = msgspec.json.decode(line, type=Record)
                self.sites |= record.new_sites
                yield record
