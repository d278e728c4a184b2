"""`watch`: after each save, compile, export, and judge first what the user is working on and then the rest."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pitbridge.commands.watch_round import Round, Watched
from pitbridge.export.blind_spots import blind_spots
from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.export.warming import warm_up
from pitbridge.jvms.standby import Standby
from pitbridge.model.settings import Settings
from pitbridge.reports.events import Error, Event, Note, Saved, Settled
from pitbridge.runtime.errors import OutOfTime, UsageError, UserError
from pitbridge.runtime.processes import Children, Stopped
from pitbridge.runtime.progress import Progress
from pitbridge.runtime.scratch import Scratch
from pitbridge.runtime.workspace import Workspace, locked, open_workspace
from pitbridge.store.export import Export, remove_other_exports
from pitbridge.store.old_secrets import remove_old_secrets
from pitbridge.watch.checkpoint import Checkpoint
from pitbridge.watch.saves import Saves

# One takes the coverage and the first mutants. More than two seldom have work before the next save.
MOST_SPARES = 2
MOST_REPEATS = 3


class _Disturbed(Exception):
    """What has been measured in this round cannot be trusted, and has been undone."""


def watch(settings: Settings, watched: Watched, tell: Callable[[Event], None]) -> None:
    """Once it has begun, it ends only by an interruption, or if the files can no longer be watched."""
    with _standby(settings) as standby, ExitStack() as stack:
        saves = Saves(settings)
        stack.callback(saves.end)
        session = _Session(settings, watched, standby, saves, tell)
        while True:
            session.judge()
            if files := saves.wait():
                tell(Saved([Path(os.path.relpath(each, settings.project)).as_posix() for each in files]))


@contextmanager
def _standby(settings: Settings) -> Iterator[Standby]:
    """Between saves the output folder is free for other commands, so these JVMs have a folder of their own."""
    lock, children = settings.out / "store" / "watch.lock", Children()
    with locked(lock), Scratch(lock) as scratch:
        remove_old_secrets(settings.out, settings.project)
        try:
            yield Standby(children, scratch.folder)
        finally:
            children.stop()


class _Session:
    def __init__(
        self, settings: Settings, watched: Watched, standby: Standby, saves: Saves, tell: Callable[[Event], None]
    ) -> None:
        self._settings, self._watched, self._standby = settings, watched, standby
        self._saves, self._tell_user = saves, tell
        self._last: Round | None = None
        self._repeats = 0
        self._progress, self._telling = Progress(), threading.Lock()

    def judge(self) -> None:
        began, self._progress = time.monotonic(), Progress(lambda text: self._tell(Note(text)))
        ending: Settled | Error | None = None
        with open_workspace(self._settings, self._progress, waits=True) as workspace:
            if last := self._last:
                # What has been said of the build is not said again.
                workspace.notes += [*last.export.woven.build.notes, *blind_spots(last.export)]
            try:
                ending = self._judge(workspace, began)
            except (Stopped, OutOfTime):
                # A newer save has come.
                pass
            except (_Disturbed, FileNotFoundError):
                if self._does_again():
                    return
                cause = "the project's class files keep changing while the tests run"
                ending = Error(cause, [], "Stop whatever compiles into the build's folders, and save again.")
            except UserError as error:
                if isinstance(error, UsageError) and not last:
                    raise
                workspace.keep_logs()
                ending = Error(error.cause, error.details, error.next_step)
            self._repeats = 0
            if last and last is self._last:
                # The round may have used up the spares before it ended early.
                self._prepare(last.export, is_first=False)
        # Only now is the output folder free, and whoever reads this event may start another command at once.
        if ending:
            self._tell(ending)

    def _does_again(self) -> bool:
        self._repeats += 1
        if self._repeats > MOST_REPEATS:
            return False
        self._tell(Note("Something else has changed the project's classes meanwhile, so this is done again."))
        self._saves.again()
        return True

    def _judge(self, workspace: Workspace, began: float) -> Settled:
        last, checkpoint = self._last, Checkpoint(self._settings)
        started = start_export(workspace, self._standby, last.export.manifest if last else None)
        started.wait()
        # A build is never cut short, and nor is the first coverage run, which an editor's autosave would starve.
        with self._saves.interrupting(workspace.children.stop) if last else ExitStack():
            export, pool = finish_export(started, last.export if last else None)
        self._saves.follow(export)
        this = Round(workspace, export, pool, self._watched, last)
        try:
            with self._saves.interrupting(workspace.children.stop):
                return this.run(started.why_build_tool, began, lambda: self._keep(this, checkpoint), self._tell)
        except (Stopped, OutOfTime):
            self._keep(this, checkpoint)
            raise

    def _keep(self, this: Round, checkpoint: Checkpoint) -> None:
        if not checkpoint.holds(this.export):
            raise _Disturbed
        if self._last is not this:
            remove_other_exports(this.export.woven.folder)
            self._prepare(this.export, is_first=self._last is None)
            self._last = this

    def _prepare(self, export: Export, is_first: bool) -> None:
        build, standby = export.woven.build, self._standby
        wanted = standby.spares.wanted[:1] or build.suites[:1]
        standby.prepare(wanted * min(self._settings.jobs, MOST_SPARES))
        standby.clear_logs()
        if is_first:
            warm_up(standby.driver(build), build, standby.folder / "warm-up")

    def _tell(self, event: Event) -> None:
        with self._telling, self._progress.paused():
            self._tell_user(event)
