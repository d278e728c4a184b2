"""A queue of tasks that threads work through, each on a core of its own."""

import threading
from collections import deque
from collections.abc import Callable, Iterable

from pitbridge.runtime.cores import Cores

Task = Callable[[], None]


class TaskQueue:
    def __init__(self, cores: Cores, more: Callable[[], Iterable[Task]]) -> None:
        """`more` is asked whenever a core is free and no task waits. It is never called by two threads at once."""
        self._cores, self._more = cores, more
        self._changed = threading.Condition()
        self._running = self._finished = 0
        self._is_over = False
        # A running task may add to these.
        self.waiting: deque[Task] = deque()

    def work(self) -> None:
        """Returns when no task is left or running, or when one has failed."""
        try:
            while not self._is_over:
                self._work_once()
        finally:
            with self._changed:
                self._is_over = True
                self._changed.notify_all()

    def _work_once(self) -> None:
        with self._cores.taken():
            with self._changed:
                task, finished = self._next(), self._finished
            if task:
                task()
        with self._changed:
            if task:
                self._running, self._finished = self._running - 1, self._finished + 1
                self._changed.notify_all()
            else:
                self._changed.wait_for(lambda: self._is_over or self._finished > finished)

    def _next(self) -> Task | None:
        if not (self.waiting or self._is_over):
            self.waiting.extend(self._more())
            self._is_over = not (self.waiting or self._running)
        if self._is_over or not self.waiting:
            return None
        self._running += 1
        return self.waiting.popleft()
