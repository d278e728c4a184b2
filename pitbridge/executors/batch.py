"""Takes some mutants through the two stages, on as many cores as there are jobs."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from pitbridge.executors.executor import Record
from pitbridge.executors.forecast import Forecast
from pitbridge.executors.pooling import Pooling
from pitbridge.executors.screening import Screening
from pitbridge.judging.judge import Alive, Judge
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.verdict import Pending, Verdict
from pitbridge.runtime.tasks import Task, TaskQueue
from pitbridge.runtime.threads import in_threads
from pitbridge.store.export import Export

# For each job, this many further tasks may be under way while their JVMs only wait.
WAITING_PER_JOB = 5


@dataclass
class Unfinished:
    """The mutants that one batch leaves to a later one."""

    # The screen has left these alive.
    unconfirmed: set[int] = field(default_factory=set)
    # The screen has a doubt about these, and they have yet to be tried alone.
    doubted: dict[int, Alive] = field(default_factory=dict)
    # What each has cost so far.
    seconds: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))

    def pending(self, mutant: int) -> Pending:
        if mutant not in self.doubted:
            return Pending.POOL
        return Pending.SLOW_KILL if self.doubted[mutant].is_likely_kill else Pending.DOUBT


class Batch:
    """Pools begin once all of its mutants are screened, and those tried alone that are worth the wait."""

    def __init__(
        self,
        export: Export,
        judge: Judge,
        jvms: TestJvms,
        unfinished: Unfinished,
        forecast: Forecast,
        record: Record,
        *,
        tries_alone: bool = True,
        confirms: bool = True,
    ) -> None:
        self._judge, self._jvms, self._unfinished, self._record = judge, jvms, unfinished, record
        self._forecast, self._tries_alone = forecast, tries_alone
        self._screening = Screening(jvms, len(export.woven.build.suites), bool(export.coverage.context_seconds))
        self._pooling = Pooling(judge, self._settle) if confirms else None
        self._queue = TaskQueue(jvms.cores, self._more)
        self._awaited: set[int] = set()

    def run(self, mutants: Mapping[int, Verdict | None], gives_up: Callable[[], bool]) -> None:
        """In their order, each with its earlier verdict. One that is unfinished goes on from where it was left."""
        workspace, jobs = self._jvms.workspace, self._jvms.jobs
        unscreened = []
        for mutant, earlier in mutants.items():
            begun = Alive() if mutant in self._unfinished.unconfirmed else self._unfinished.doubted.pop(mutant, None)
            alive = begun or self._judge.unscreened(mutant, earlier)
            unscreened += [mutant] * bool(alive.suites_left)
            self._awaited.add(mutant)
            self._pass_on(mutant, earlier, alive)
        self._forecast.begin(unscreened)
        if self._pooling:
            self._forecast.keep_only(mutants)
        workspace.progress.forecast = self._forecast.seconds_left
        # With one job, the user has asked that no tests run side by side.
        threads = jobs * (1 + WAITING_PER_JOB) if jobs > 1 else 1
        if not in_threads(threads, workspace.children, lambda _: self._queue.work(), gives_up):
            # Their JVMs were ended with the others.
            self._jvms.end_idle()
        if self._pooling:
            self._forecast.note_confirmed()

    def _more(self) -> list[Task]:
        if task := self._screening.next_task():
            return [task]
        return self._pooling.next_pools() if self._pooling and not self._awaited else []

    def _screen(self, mutant: int, earlier: Verdict | None, alive: Alive) -> None:
        started = time.monotonic()
        found = self._judge.screen(mutant, alive, earlier)
        self._unfinished.seconds[mutant] += time.monotonic() - started
        if isinstance(found, Verdict):
            self._forecast.note_screened(mutant)
        elif not found.suites_left:
            self._forecast.note_screened(mutant, is_alive=True, seconds_alone=self._judge.seconds_alone(found))
        self._pass_on(mutant, earlier, found)

    def _pass_on(self, mutant: int, earlier: Verdict | None, found: Verdict | Alive) -> None:
        if isinstance(found, Verdict):
            self._settle(mutant, found)
        elif found.suites_left:
            self._screening.add(found.suites_left[0], partial(self._screen, mutant, earlier, found))
            return
        elif not found.doubts:
            self._leave_to_pools(mutant)
        elif self._tries_alone:
            waiting, task = self._queue.waiting, partial(self._try_alone, mutant, found)
            # One that may have to wait out a time limit comes first.
            waiting.insert(0 if found.met_a_limit else len(waiting), task)
            if self._judge.is_worth_awaiting(found):
                return
        else:
            self._unfinished.doubted[mutant] = found
            self._jvms.workspace.progress.advance()
        self._awaited.discard(mutant)

    def _try_alone(self, mutant: int, alive: Alive) -> None:
        started = time.monotonic()
        verdict = self._judge.try_alone(mutant, alive)
        self._forecast.drop_doubt(mutant)
        self._unfinished.seconds[mutant] += time.monotonic() - started
        if verdict:
            self._settle(mutant, verdict)
        else:
            self._leave_to_pools(mutant)
        self._awaited.discard(mutant)

    def _leave_to_pools(self, mutant: int) -> None:
        self._unfinished.unconfirmed.add(mutant)
        if self._pooling:
            self._pooling.add(mutant)
        else:
            self._jvms.workspace.progress.advance()

    def _settle(self, mutant: int, verdict: Verdict, pool_seconds: float = 0) -> None:
        self._unfinished.unconfirmed.discard(mutant)
        seconds = self._unfinished.seconds.pop(mutant, 0) + pool_seconds
        self._record(mutant, replace(verdict, seconds=round(seconds, 4)))
