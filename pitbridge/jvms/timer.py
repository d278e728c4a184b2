"""Holds a JVM to its time limits, and lends its core out while it only waits."""

import time
from contextlib import suppress

import psutil

from pitbridge.model.trial import TimeLimit
from pitbridge.runtime.cores import Cores

LOOK_SECONDS = 0.1
# A JVM that has a processor for less than this share of the time is waiting.
IDLE_SHARE = 0.15


class Timer:
    def __init__(self, pid: int, cores: Cores | None, limit: TimeLimit) -> None:
        self._pid, self._cores = pid, cores
        self._looked = time.monotonic()
        self._processor_seconds: float | None = None
        # So far: with a processor, and on the clock.
        self._busy = self._clock = 0.0
        self._deadline, self._deadline_of_test = limit, TimeLimit()
        self._has_lent = False

    def begin(self, limit: TimeLimit) -> None:
        self._deadline, self._deadline_of_test = self._from_now(limit), TimeLimit()

    def begin_test(self, limit: TimeLimit) -> None:
        """It holds beside the other."""
        self._deadline_of_test = self._from_now(limit)

    def is_overdue(self) -> bool:
        now = time.monotonic()
        # Most trials are over before the first look, and so cost none.
        if (elapsed := now - self._looked) >= LOOK_SECONDS:
            # A JVM that must share its core is neither idle nor late.
            offered = elapsed / (self._cores.load if self._cores else 1)
            self._clock, self._looked = self._clock + offered, now
            with suppress(psutil.Error):
                total = sum(psutil.Process(self._pid).cpu_times()[:2])
                used = elapsed if self._processor_seconds is None else total - self._processor_seconds
                self._processor_seconds = total
                # Several threads at work do not make the time pass faster.
                self._busy += min(used, elapsed)
                self._lend(used < IDLE_SHARE * offered)
        return any(self._busy > busy or self._clock > clock for busy, clock in (self._deadline, self._deadline_of_test))

    def end(self) -> None:
        self._lend(False)

    def _from_now(self, limit: TimeLimit) -> TimeLimit:
        return TimeLimit(self._busy + limit.busy, self._clock + limit.clock)

    def _lend(self, is_idle: bool) -> None:
        if self._cores and is_idle != self._has_lent:
            self._has_lent = is_idle
            (self._cores.lend if is_idle else self._cores.take_back)()
