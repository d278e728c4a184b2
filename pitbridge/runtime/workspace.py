"""What one command holds while it runs: the output folder, its child processes and the clock."""

import itertools
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import psutil
from filelock import FileLock, Timeout

from pitbridge.model.settings import DEFAULT_OUT, Settings
from pitbridge.model.summary import Cut
from pitbridge.runtime.backups import put_back_leftovers
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.processes import Children, Stopped
from pitbridge.runtime.progress import Progress
from pitbridge.runtime.scratch import Scratch

if TYPE_CHECKING:
    from distributed import Client

# Of a budget, this much is kept back for writing the results.
BUDGET_RESERVE_SECONDS = 1.5
BUDGET_RESERVE_SHARE = 0.02


class Workspace:
    def __init__(self, settings: Settings, progress: Progress, scratch: Scratch) -> None:
        self.settings = settings
        self.progress = progress
        self.children = Children()
        self.store = settings.out / "store"
        self._scratch, self.scratch = scratch, scratch.folder
        self.backups = self.store / "kept-files"
        self.phases: Counter[str] = Counter()
        self.notes: list[str] = []
        # Why the run ended before its goal, if it did.
        self.cut_short: Cut | None = None
        self.at_end = ExitStack()
        # With --scheduler, the connection that `connect_to_cluster` has opened.
        self.cluster: Client | None = None
        self._scratch_numbers = itertools.count(1)
        self._started = time.monotonic() - _age_of_this_process()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float | None:
        """For running mutants. None without a budget."""
        if self.settings.budget is None:
            return None
        return self.settings.budget * (1 - BUDGET_RESERVE_SHARE) - BUDGET_RESERVE_SECONDS - self.seconds

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self.phases.update({name: time.monotonic() - started})

    def new_scratch_file(self, kind: str) -> Path:
        """A path without a suffix that nothing else uses."""
        return self.scratch / f"{kind}-{next(self._scratch_numbers)}"

    @contextmanager
    def for_copy(self, settings: Settings) -> Iterator["Workspace"]:
        """For work on a copy of the project. It says nothing, and its processes end with this one's."""
        with Scratch(settings.out) as scratch:
            inner = Workspace(settings, Progress(lambda _: None), scratch)
            inner.children = self.children
            with inner.at_end:
                yield inner

    def keep_logs(self) -> None:
        """Until the next command on this output folder."""
        self._scratch.keeps_logs = True

    def note(self, text: str) -> None:
        """Tell the user now, and keep it for the summary."""
        if text not in self.notes:
            self._scratch.keeps_logs |= str(self.scratch) in text
            self.notes.append(text)
            self.progress.say(text)


@contextmanager
def open_workspace(settings: Settings, progress: Progress | None = None, waits: bool = False) -> Iterator[Workspace]:
    """One that `waits` does so for as long as another command uses the output folder."""
    with ExitStack() as stack:
        progress = stack.enter_context(progress or Progress())
        stack.enter_context(locked(settings.out / "store" / "lock", waits))
        workspace = Workspace(settings, progress, stack.enter_context(Scratch(settings.out)))
        if settings.out == settings.project / DEFAULT_OUT:
            # A Gradle project does not tell Git to ignore `target`.
            (settings.out / ".gitignore").write_text("*\n", encoding="utf-8")
        for note in put_back_leftovers(workspace.backups):
            workspace.note(note)
        stack.enter_context(workspace.at_end)
        stack.callback(workspace.children.stop)
        if (seconds := workspace.seconds_left) is not None:
            workspace.progress.deadline = time.monotonic() + seconds
            alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), workspace.children.stop)
            alarm.start()
            stack.callback(alarm.cancel)
        yield workspace


@contextmanager
def cut_short_by_a_stop(workspace: Workspace) -> Iterator[None]:
    """The command goes on after this block, to report what it has. A second Ctrl-C then ends it at once."""
    try:
        yield
    except Stopped:
        workspace.cut_short = workspace.cut_short or Cut.BUDGET
    except KeyboardInterrupt:
        workspace.cut_short = Cut.INTERRUPTED
        workspace.children.stop()


@contextmanager
def locked(file: Path, waits: bool = False) -> Iterator[None]:
    store = file.parent
    try:
        store.mkdir(parents=True, exist_ok=True)
        held = FileLock(file).acquire(timeout=-1 if waits else 0)
    except Timeout as error:
        cause = f"another pitbridge is using {store.parent}"
        raise UsageError(cause, "Wait for it to end, or choose another folder with --out.") from error
    except OSError as error:
        cause = f"cannot write to {store.parent}: {error.strerror}"
        raise UsageError(cause, "Choose another folder with --out.") from error
    with held:
        yield


def _age_of_this_process() -> float:
    """Start-up counts against a budget too. The clamp is for containers, whose boot time can be off."""
    return min(max(time.time() - psutil.Process().create_time(), 0.0), 1.0)
