"""Runs `pitbridge watch --json`, and reads its events."""

import json
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from support.command import started

Event = dict[str, Any]
# Only there so that a missing event fails its test.
QUIET_LIMIT_SECONDS = 60


class Watch:
    def __init__(self, process) -> None:
        self.process = process
        self.seen: list[Event] = []
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def until(self, *kinds: str) -> Event:
        while line := self._lines.get(timeout=QUIET_LIMIT_SECONDS):
            self.seen.append(event := json.loads(line))
            if event["event"] in kinds:
                return event
            assert event["event"] != "error", event
        raise AssertionError(f"watch has ended: {self.process.stderr.read()}")

    def _read(self) -> None:
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")


@contextmanager
def watching(project: Path, *arguments: str) -> Iterator[Watch]:
    with started(project, "watch", "--json", *arguments) as process:
        yield Watch(process)
