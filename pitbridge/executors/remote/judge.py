"""The remote judge. It lives in a Dask worker's process, one for each run, and keeps its own warm JVMs."""

import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import get_worker

from pitbridge.executors.executor import Record
from pitbridge.executors.remote.bundle import Bundle, unpack
from pitbridge.executors.warm import WarmExecutor
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.settings import Settings
from pitbridge.model.verdict import TestRecord, Verdict
from pitbridge.runtime.errors import UserError
from pitbridge.runtime.progress import Progress
from pitbridge.runtime.scratch import Scratch
from pitbridge.runtime.workspace import Workspace

# A pitbridge that was killed cannot say that its run is over.
IDLE_SECONDS = 60


@dataclass(frozen=True)
class Answer:
    verdicts: dict[int, Verdict]
    tests: TestRecord
    # Mutants of earlier batches whose kills no longer stand.
    revoked: list[int]
    # Those that the screen has left alive.
    unconfirmed: list[int]


class _RemoteJudge:
    def __init__(self, bundle: Bundle) -> None:
        worker = get_worker()
        self.folder = Path(tempfile.mkdtemp(prefix="pitbridge-", dir=worker.local_directory))
        try:
            export = unpack(bundle, self.folder)
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise
        settings = Settings(self.folder / "project", self.folder / "out", jobs=worker.state.nthreads)
        scratch = Scratch(self.folder)
        self.workspace = Workspace(settings, Progress(), scratch)
        self.workspace.at_end.enter_context(scratch)
        self.executor = WarmExecutor(export, TestJvms(self.workspace, export.woven), TestRecord())
        self.users = 0
        self.alarm: threading.Timer | None = None


_judges: dict[str, _RemoteJudge] = {}
_lock = threading.Lock()


def screen_batch(run: str, bundle: Bundle, mutants: Mapping[int, Verdict | None], known: TestRecord) -> Answer | str:
    return _answer(run, bundle, mutants, known, lambda executor, record: executor.screen(mutants, record))


def confirm_batch(run: str, bundle: Bundle, mutants: Mapping[int, Verdict | None], known: TestRecord) -> Answer | str:
    return _answer(run, bundle, mutants, known, lambda executor, record: executor.confirm(mutants, record))


def _answer(
    run: str, bundle: Bundle, mutants: Iterable[int], known: TestRecord, stage: Callable[[WarmExecutor, Record], None]
) -> Answer | str:
    """A text in place of an answer is an error for the user."""
    verdicts: dict[int, Verdict] = {}
    try:
        with _executor_of(run, bundle) as executor:
            executor.judge.health.learn(known)
            stage(executor, verdicts.__setitem__)
            alive = [each for each in mutants if each not in verdicts]
            return Answer(verdicts, executor.test_record, executor.judge.health.take_revoked(), alive)
    except UserError as error:
        return str(error)


def close(run: str) -> None:
    with _lock:
        judge = _judges.pop(run, None)
    if judge:
        judge.workspace.children.stop()
        judge.workspace.at_end.close()
        shutil.rmtree(judge.folder, ignore_errors=True)


@contextmanager
def _executor_of(run: str, bundle: Bundle) -> Iterator[WarmExecutor]:
    with _lock:
        if run not in _judges:
            _judges[run] = _RemoteJudge(bundle)
        judge = _judges[run]
        judge.users += 1
        if judge.alarm:
            judge.alarm.cancel()
    try:
        yield judge.executor
    finally:
        with _lock:
            judge.users -= 1
            if not judge.users:
                judge.alarm = threading.Timer(IDLE_SECONDS, close, [run])
                judge.alarm.daemon = True
                judge.alarm.start()
