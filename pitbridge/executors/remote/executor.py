"""Hands batches of mutants to a cluster. Dask runs a batch again elsewhere if its machine is lost."""

import time
import uuid
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from distributed import Client, Future, KilledWorker

from pitbridge.executors.executor import Record
from pitbridge.executors.remote import judge
from pitbridge.executors.remote.bundle import Bundle, pack
from pitbridge.executors.warm import costly_first
from pitbridge.model.verdict import REVOKED, Status, TestRecord, Verdict
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export

# Neighbours share killers, so they travel together. Many batches for each thread keep any from idling at the end.
LARGEST_BATCH, BATCHES_PER_THREAD = 25, 8
SECONDS_WITHOUT_WORKERS = 120
_Pending = Future[judge.Answer | str]
_Stage = Callable[[str, Bundle, Mapping[int, Verdict | None], TestRecord], judge.Answer | str]
_LOST = Verdict(Status.STARTED, note="each Dask worker that ran it was lost")


class RemoteExecutor:
    def __init__(self, workspace: Workspace, export: Export, client: Client, known: TestRecord) -> None:
        self._workspace, self._export, self._client = workspace, export, client
        self._run = uuid.uuid4().hex
        self.test_record = known
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            # As a task it stays with the scheduler. Scattered data would be lost with the machine that holds it.
            self._bundle = client.submit(_same, pack(export, workspace.settings), pure=False)
        workspace.at_end.callback(self._close)

    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        pending = set(mutants)
        while pending:
            batches = self._batches(costly_first(self._export, pending))
            revoked, alive = self._judge(judge.screen_batch, batches, mutants, record)
            # The more mutants a machine gets, the more share each pool. Every nth goes to one, to part neighbours.
            machines = max(len(self._client.nthreads()), 1)
            shares = filter(None, (sorted(alive)[start::machines] for start in range(machines)))
            pending = revoked | self._judge(judge.confirm_batch, list(shares), mutants, record)[0]

    def _judge(
        self, stage: _Stage, batches: list[list[int]], mutants: Mapping[int, Verdict | None], record: Record
    ) -> tuple[set[int], set[int]]:
        """Returns the mutants whose kills were revoked, and those that the stage left without a verdict."""
        done: SimpleQueue[_Pending] = SimpleQueue()
        waiting = {}
        for place, batch in enumerate(batches):
            arguments = self._run, self._bundle, {each: mutants.get(each) for each in batch}, self.test_record
            future = self._client.submit(stage, *arguments, pure=False, priority=-place)
            future.add_done_callback(done.put)
            waiting[future] = batch
        revoked: set[int] = set()
        alive: set[int] = set()
        while waiting:
            future = self._next(done)
            answer = _answer(future, waiting.pop(future))
            self.test_record |= answer.tests
            revoked.update(answer.revoked)
            alive.update(answer.unconfirmed)
            for mutant, verdict in (answer.verdicts | dict.fromkeys(answer.revoked, REVOKED)).items():
                record(mutant, verdict)
        return revoked, alive

    def _batches(self, mutants: list[int]) -> list[list[int]]:
        threads = max(sum(self._client.nthreads().values()), 1)
        size = min(max(len(mutants) // (threads * BATCHES_PER_THREAD), 1), LARGEST_BATCH)
        return [mutants[start : start + size] for start in range(0, len(mutants), size)]

    def _next(self, done: SimpleQueue[_Pending]) -> _Pending:
        last_seen = time.monotonic()
        while True:
            self._workspace.children.raise_if_stopped()
            with suppress(Empty):
                return done.get(timeout=0.25)
            if self._client.status == "running" and self._client.nthreads():
                last_seen = time.monotonic()
            if time.monotonic() - last_seen > SECONDS_WITHOUT_WORKERS:
                raise UsageError("the Dask cluster has no workers", "Start some. The same command goes on from here.")

    def _close(self) -> None:
        with suppress(OSError):
            if self._client.status == "running":
                self._client.run(judge.close, self._run, on_error="ignore")


def _same(bundle: Bundle) -> Bundle:
    return bundle


def _answer(future: _Pending, batch: Sequence[int]) -> judge.Answer:
    if future.cancelled():
        raise UsageError("the Dask scheduler was lost", "Start it again. The same command goes on from here.")
    try:
        answer = future.result()
    except KilledWorker:
        return judge.Answer(dict.fromkeys(batch, _LOST), TestRecord(), [], [])
    if isinstance(answer, str):
        cause, *details, next_step = answer.split("\n")
        raise UsageError(cause, next_step, map(str.strip, details))
    return answer
