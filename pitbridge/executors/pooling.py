"""Keeps track of the mutants that wait for confirmation, and hands out their pools."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from pitbridge.judging.judge import Judge, over_all_suites
from pitbridge.judging.pools import Member, Pool
from pitbridge.model.verdict import DETECTED, Verdict
from pitbridge.runtime.tasks import Task


class Pooling:
    def __init__(self, judge: Judge, record: Callable[[int, Verdict, float], None]) -> None:
        """`record` gets a mutant, its verdict and its share of the pools' seconds."""
        self._judge, self._record = judge, record
        self._lock = threading.Lock()
        # They have no verdict, and are in no pool that is planned or running.
        self._free: set[Member] = set()
        self._suites: Counter[int] = Counter()
        self._verdicts: defaultdict[int, list[Verdict]] = defaultdict(list)
        self._seconds: defaultdict[int, float] = defaultdict(float)
        self._short_pools = 0

    def add(self, mutant: int) -> None:
        members = self._judge.members(mutant)
        with self._lock:
            self._free.update(members)
            self._suites[mutant] = len(members)

    def next_pools(self) -> list[Task]:
        """None while a short pool runs, since its survivors are to share the whole runs that follow."""
        with self._lock:
            self._free = {each for each in self._free if not self._is_killed(each.mutant)}
            pools = [] if self._short_pools else self._judge.pools(list(self._free))
            self._free.difference_update(*(pool.members for pool in pools))
            self._short_pools += sum(pool.precedes_whole_run for pool in pools)
        return [partial(self._run, pool) for pool in pools]

    def _run(self, pool: Pool) -> None:
        started, left, is_awaited = time.monotonic(), set(pool.members), pool.precedes_whole_run
        for member, verdict in self._judge.confirm(pool):
            left.remove(member)
            now, is_kill = time.monotonic(), verdict.status in DETECTED
            with self._lock:
                self._seconds[member.mutant] += (now - started) / (1 if is_kill else len(pool.members))
                self._settle(member.mutant, verdict)
            started = now if is_kill else started
        with self._lock:
            self._free |= left
            self._short_pools -= is_awaited

    def _settle(self, mutant: int, verdict: Verdict) -> None:
        if self._is_killed(mutant):
            return
        own = self._verdicts[mutant]
        own.append(verdict)
        if verdict.status in DETECTED:
            self._record(mutant, verdict, self._seconds[mutant])
        elif len(own) == self._suites[mutant]:
            self._record(mutant, over_all_suites(own), self._seconds[mutant])

    def _is_killed(self, mutant: int) -> bool:
        return any(each.status in DETECTED for each in self._verdicts[mutant])
