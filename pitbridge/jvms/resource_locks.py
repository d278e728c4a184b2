"""Keeps tests that use the same file or port from running at the same time."""

import re
import threading
import zlib
from collections.abc import Iterator, Set
from contextlib import contextmanager

from fasteners import ReaderWriterLock

# The JDK, JUnit and UUIDs make up such names, and no other JVM comes to the same one.
_RANDOM_NAME = re.compile(r"\d{15}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-")


def has_random_name(file: str, project: str) -> bool:
    return bool(_RANDOM_NAME.search(file.removeprefix(project)))


def resource_id(name: str, project: str) -> int:
    """A checksum for a file or a port that is the same wherever the project lies."""
    return zlib.crc32(name.removeprefix(project).encode())


class ResourceLocks:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._released = threading.Condition()
        self._machine = ReaderWriterLock()

    @contextmanager
    def holding(self, resources: Set[int], *, exclusive: bool) -> Iterator[None]:
        with self._released:
            self._released.wait_for(lambda: self._held.isdisjoint(resources))
            self._held |= resources
        try:
            with self._machine.write_lock() if exclusive else self._machine.read_lock():
                yield
        finally:
            with self._released:
                self._held -= resources
                self._released.notify_all()
