"""Keeps about `--jobs` tasks at work, and lets others start while some only wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Cores:
    def __init__(self, count: int) -> None:
        self._count = self._free = count
        self._changed = threading.Condition()

    @property
    def load(self) -> float:
        """How many tasks share each core. It is above 1 when tasks that had only waited all compute again."""
        return max(1.0, 1 - self._free / self._count)

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self._free > 0)
            self._free -= 1
        try:
            yield
        finally:
            self.lend()

    def lend(self) -> None:
        """For a task that has a core and is not using it."""
        with self._changed:
            self._free += 1
            self._changed.notify()

    def take_back(self) -> None:
        """It does not wait, since the task's process is running again anyway."""
        with self._changed:
            self._free -= 1
