"""Holds each test class in a clean JVM to its time limit, and lends the JVM's core out while it only waits."""

import time
from collections.abc import Mapping
from contextlib import suppress

import psutil

from pitbridge.model.trial import ClassLimit
from pitbridge.runtime.cores import Cores

LOOK_SECONDS = 0.2
# A JVM that has a processor for less than this share of the time is waiting.
IDLE_SHARE = 0.15


class ClassTimer:
    def __init__(self, pid: int, limits: Mapping[str, ClassLimit], cores: Cores) -> None:
        self._pid, self._limits, self._cores = pid, limits, cores
        self._limit = ClassLimit()
        self._begun = self._looked = time.monotonic()
        self._processor_seconds = self._busy = 0.0
        self._has_lent = False

    def begin(self, test_class: str) -> None:
        self._limit, self._begun, self._busy = self._limits.get(test_class, ClassLimit()), time.monotonic(), 0.0

    def is_overdue(self) -> bool:
        now = time.monotonic()
        if (elapsed := now - self._looked) >= LOOK_SECONDS:
            with suppress(psutil.Error):
                total = sum(psutil.Process(self._pid).cpu_times()[:2])
                used, self._processor_seconds, self._looked = total - self._processor_seconds, total, now
                # Several threads at work do not make the time pass faster.
                self._busy += min(used, elapsed)
                self._lend(used < IDLE_SHARE * elapsed)
        return self._busy > self._limit.busy or now - self._begun > self._limit.clock

    def end(self) -> None:
        self._lend(False)

    def _lend(self, is_idle: bool) -> None:
        if is_idle != self._has_lent:
            self._has_lent = is_idle
            (self._cores.lend if is_idle else self._cores.take_back)()
