"""Hands batches of mutants to a cluster. Dask runs a batch again elsewhere if its machine is lost."""

import time
import uuid
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from distributed import Client, Future, KilledWorker

from pitbridge.executors.executor import Record
from pitbridge.executors.remote import judge
from pitbridge.executors.remote.bundle import Bundle, pack
from pitbridge.executors.warm import costly_first
from pitbridge.model.verdict import Status, TestRecord, Verdict
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export

# Neighbours share killers, so they travel together. Many batches for each thread keep any from idling at the end.
LARGEST_BATCH, BATCHES_PER_THREAD = 25, 8
SECONDS_WITHOUT_WORKERS = 120
_Pending = Future[judge.Answer | str]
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
            pending = self._judge({each: mutants.get(each) for each in costly_first(self._export, pending)}, record)

    def _judge(self, mutants: dict[int, Verdict | None], record: Record) -> set[int]:
        done: SimpleQueue[_Pending] = SimpleQueue()
        waiting = {}
        for place, batch in enumerate(self._batches(list(mutants))):
            arguments = self._run, self._bundle, {each: mutants[each] for each in batch}, self.test_record
            future = self._client.submit(judge.judge_batch, *arguments, pure=False, priority=-place)
            future.add_done_callback(done.put)
            waiting[future] = batch
        revoked: set[int] = set()
        while waiting:
            future = self._next(done)
            answer = _answer(future, waiting.pop(future))
            self.test_record |= answer.tests
            revoked.update(answer.revoked)
            for mutant, verdict in answer.verdicts.items():
                record(mutant, verdict)
        return revoked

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
        return judge.Answer(dict.fromkeys(batch, _LOST), TestRecord(), [])
    if isinstance(answer, str):
        cause, *details, next_step = answer.split("\n")
        raise UsageError(cause, next_step, map(str.strip, details))
    return answer
