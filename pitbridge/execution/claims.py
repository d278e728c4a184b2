"""Keeps tests that use the same file or port from running at the same time."""

import os
import re
import threading
import zlib
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from pathlib import Path

# The JDK, JUnit and UUIDs make up such names, and no other JVM comes to the same one.
_MADE_UP = re.compile(r"\d{15}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-")
_ANY_FREE_PORT = "port:0"


def lasting_claims(reported: Iterable[str], working_folder: str) -> list[int]:
    """A checksum for each file or port, of those that Claims.java reported, that another run would use again."""
    names = (_spelt_in_full(claim, working_folder) for claim in reported if claim != _ANY_FREE_PORT)
    return sorted(
        {zlib.crc32(name.encode()) for name in names if not _MADE_UP.search(name.removeprefix(working_folder))}
    )


def _spelt_in_full(claim: str, working_folder: str) -> str:
    kind, _, name = claim.partition(":")
    return os.path.normpath(Path(working_folder, name)) if kind == "file" else claim


class Claims:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._released = threading.Condition()

    @contextmanager
    def holding(self, claims: Set[int]) -> Iterator[None]:
        with self._released:
            self._released.wait_for(lambda: self._held.isdisjoint(claims))
            self._held |= claims
        try:
            yield
        finally:
            with self._released:
                self._held -= claims
                self._released.notify_all()
