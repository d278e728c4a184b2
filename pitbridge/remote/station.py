"""What runs in a Dask worker's process: one judge for each run, with its warm JVMs."""

import shutil
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import get_worker

from pitbridge.errors import UserError
from pitbridge.execution.pool import Pool
from pitbridge.execution.warm import WarmExecutor
from pitbridge.remote.bundle import Bundle, unpack
from pitbridge.reports.progress import Progress
from pitbridge.settings import Settings
from pitbridge.verdict import TestRecord, Verdict
from pitbridge.workspace import Workspace

# A pitbridge that was killed cannot say that its run is over.
IDLE_SECONDS = 60


@dataclass(frozen=True)
class Answer:
    verdicts: dict[int, Verdict]
    tests: TestRecord
    # Mutants of earlier batches whose kills no longer stand.
    revoked: list[int]


class _Station:
    def __init__(self, bundle: Bundle) -> None:
        worker = get_worker()
        self.folder = Path(tempfile.mkdtemp(prefix="pitbridge-", dir=worker.local_directory))
        try:
            export = unpack(bundle, self.folder)
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise
        # Never one job, since another process on this machine may run tests too.
        settings = Settings(self.folder / "project", self.folder / "out", jobs=max(worker.state.nthreads, 2))
        self.workspace = Workspace(settings, Progress())
        self.workspace.scratch.mkdir()
        self.executor = WarmExecutor(export, Pool(self.workspace, export.woven), TestRecord())
        self.users = 0
        self.alarm: threading.Timer | None = None


_stations: dict[str, _Station] = {}
_lock = threading.Lock()


def judge_batch(run: str, bundle: Bundle, mutants: Mapping[int, Verdict | None], known: TestRecord) -> Answer | str:
    """A text in place of an answer is an error for the user."""
    try:
        with _executor_of(run, bundle) as executor:
            executor.judge.health.learn(known)
            verdicts = {mutant: executor.verdict(mutant, earlier) for mutant, earlier in mutants.items()}
            executor.judge.recheck_killers()
            return Answer(verdicts, executor.test_record, executor.judge.health.take_revoked())
    except UserError as error:
        return str(error)


def close(run: str) -> None:
    with _lock:
        station = _stations.pop(run, None)
    if station:
        station.workspace.children.stop()
        shutil.rmtree(station.folder, ignore_errors=True)


@contextmanager
def _executor_of(run: str, bundle: Bundle) -> Iterator[WarmExecutor]:
    with _lock:
        if run not in _stations:
            _stations[run] = _Station(bundle)
        station = _stations[run]
        station.users += 1
        if station.alarm:
            station.alarm.cancel()
    try:
        yield station.executor
    finally:
        with _lock:
            station.users -= 1
            if not station.users:
                station.alarm = threading.Timer(IDLE_SECONDS, close, [run])
                station.alarm.daemon = True
                station.alarm.start()
