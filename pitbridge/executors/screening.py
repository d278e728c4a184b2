"""Hands out the screen's tasks, so that few warm workers need to be started. Each suite needs workers of its own."""

import threading
from collections import deque
from functools import partial

from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.runtime.tasks import Task

# A suite gets a further worker first if more than this many mutants wait for each of its busy workers.
MUTANTS_FOR_A_WORKER = 30
# If no suite has that many, fewer will do. But where a new worker must first start an application context, more than
# this many mutants must wait for each busy worker.
MUTANTS_FOR_A_CONTEXT = 3


class Screening:
    def __init__(self, jvms: TestJvms, suites: int, has_contexts: bool) -> None:
        self._jvms, self._lock = jvms, threading.Lock()
        self._waiting: list[deque[Task]] = [deque() for _ in range(suites)]
        self._running = [0] * suites
        # While a worker waits, another can use its core. That pays unless it must first start an application context.
        self._most = jvms.jobs if has_contexts else 2 * jvms.jobs
        self._least_for_a_worker = MUTANTS_FOR_A_CONTEXT if has_contexts else 0

    def add(self, suite: int, task: Task) -> None:
        self._waiting[suite].append(task)

    def next_task(self) -> Task | None:
        """Earlier suites go first, since their survivors go on to the later ones."""
        with self._lock:
            ready = [suite for suite, own in enumerate(self._waiting) if own and sum(self._running) < self._most]
            for least in (MUTANTS_FOR_A_WORKER, self._least_for_a_worker):
                for suite in ready:
                    if len(self._waiting[suite]) > least * self._running[suite] or self._jvms.has_idle(suite):
                        self._running[suite] += 1
                        return partial(self._run, suite, self._waiting[suite].popleft())
        return None

    def _run(self, suite: int, task: Task) -> None:
        task()
        with self._lock:
            self._running[suite] -= 1
