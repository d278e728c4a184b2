"""Holds a JVM to its time limit, and lends its core out while it only waits."""

import math
import time
from contextlib import suppress

import psutil

from pitbridge.runtime.cores import Cores

LOOK_SECONDS = 0.1
# A JVM that has a processor for less than this share of the time is waiting.
IDLE_SHARE = 0.15


class Timer:
    def __init__(self, pid: int, cores: Cores | None) -> None:
        self._pid, self._cores = pid, cores
        self._looked = time.monotonic()
        self._processor_seconds: float | None = None
        self._deadline = self._busy_left = math.inf
        self._has_lent = False

    def begin(self, busy: float, clock: float) -> None:
        """Allows this many seconds from now: with a processor, and on the clock."""
        self._busy_left, self._deadline = busy, time.monotonic() + clock

    def is_overdue(self) -> bool:
        now = time.monotonic()
        # Most trials are over before the first look, and so cost none.
        if (elapsed := now - self._looked) >= LOOK_SECONDS:
            with suppress(psutil.Error):
                total = sum(psutil.Process(self._pid).cpu_times()[:2])
                used = elapsed if self._processor_seconds is None else total - self._processor_seconds
                self._processor_seconds, self._looked = total, now
                # Several threads at work do not make the time pass faster.
                self._busy_left -= min(used, elapsed)
                # A JVM that must share its core is neither idle nor late.
                offered = elapsed / (self._cores.load if self._cores else 1)
                self._deadline += elapsed - offered
                self._lend(used < IDLE_SHARE * offered)
        return self._busy_left < 0 or now > self._deadline

    def end(self) -> None:
        self._lend(False)

    def _lend(self, is_idle: bool) -> None:
        if self._cores and is_idle != self._has_lent:
            self._has_lent = is_idle
            (self._cores.lend if is_idle else self._cores.take_back)()
