"""Notices when one of the project's files is saved."""

import os
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from pitbridge.jvms.resource_locks import resource_id
from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import UsageError
from pitbridge.store.build_files import BUILD_FILES, build_files
from pitbridge.store.export import Export
from pitbridge.store.files import EDITORS_FILE, SOURCE_SUFFIXES, digest_of_content
from pitbridge.store.input_files import source_folders

# An editor writes a file in several steps, and "save all" writes several files.
QUIET_MILLISECONDS = 30
_PATIENCE_SECONDS = 0.2


class Saves:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._saved: queue.SimpleQueue[set[Path] | Exception] = queue.SimpleQueue()
        self._digests: dict[Path, str] = {}
        self._interrupt: Callable[[], None] | None = None
        self._export: Export | None = None
        self._roots: list[Path] = []
        self._ended = threading.Event()
        self._threads: list[threading.Thread] = []
        self._watch([settings.project])

    def follow(self, export: Export) -> None:
        """From now on, just the files that this export was made from count."""
        self._export, project = export, self._settings.project
        folders = source_folders(export.woven.build, project)
        poms = [path for path in build_files(export.woven.build, project) if path.name == "pom.xml"]
        paths = (Path(os.path.normpath(path)) for path in [*folders, *poms] if path.exists())
        self._watch([path for path in paths if not any(map(path.is_relative_to, self._roots))])

    def wait(self) -> list[Path]:
        while True:
            # With a time limit, because Windows delivers Ctrl-C to no other wait.
            with suppress(queue.Empty):
                batches = [self._saved.get(timeout=_PATIENCE_SECONDS)]
                while not self._saved.empty():
                    batches.append(self._saved.get())
                paths = {path for batch in batches for path in _or_raised(batch)}
                # A file that is saved by renaming leaves the name of its draft among them.
                return sorted([each for each in paths if each.exists() or _is_code(each)] or paths)

    def again(self) -> None:
        """Makes `wait` return at once."""
        self._saved.put(set())

    @contextmanager
    def interrupting(self, stop: Callable[[], None]) -> Iterator[None]:
        """Calls `stop` if there is, or comes, a newer save than the one that is being judged."""
        self._interrupt = stop
        try:
            if not self._saved.empty():
                stop()
            yield
        finally:
            self._interrupt = None

    def end(self) -> None:
        self._ended.set()
        for thread in self._threads:
            thread.join()

    def _watch(self, roots: list[Path]) -> None:
        if roots:
            self._roots += roots
            is_watching = threading.Event()
            self._threads.append(threading.Thread(target=self._listen, args=(roots, is_watching), daemon=True))
            self._threads[-1].start()
            is_watching.wait()

    def _listen(self, roots: list[Path], is_watching: threading.Event, polls: bool = False) -> None:
        try:
            for changes in watchfiles.watch(
                *roots,
                watch_filter=None,
                debounce=4 * QUIET_MILLISECONDS,
                step=QUIET_MILLISECONDS,
                stop_event=self._ended,
                rust_timeout=round(1000 * _PATIENCE_SECONDS),
                yield_on_timeout=True,
                force_polling=polls or None,
                # It hides every error of setting up, also that the system's limit of watches is reached.
                ignore_permission_denied=polls,
            ):
                is_watching.set()
                # The files of a new folder may be there before the folder is watched.
                paths = {
                    Path(name) for kind, name in changes if kind == watchfiles.Change.added or not Path(name).is_dir()
                }
                if saved := {path for path in paths if self._is_input(path) and self._is_news(path)}:
                    self._saved.put(saved)
                    # A mutant can change a resource, and would then interrupt its own run each time.
                    if (stop := self._interrupt) and any(map(_is_code, saved)):
                        stop()
        except PermissionError:
            # The system gives up on a tree at its first unreadable folder. Polling passes over that folder.
            self._listen(roots, is_watching, polls=True)
        except Exception as error:
            self._saved.put(error)
            is_watching.set()

    def _is_input(self, path: Path) -> bool:
        project, export = self._settings.project, self._export
        if path.is_relative_to(self._settings.out) or EDITORS_FILE.fullmatch(path.name) or ".git" in path.parts:
            return False
        is_build_file = any(map(path.match, BUILD_FILES))
        name = Path(os.path.relpath(path, project)).as_posix()
        if export is None:
            return is_build_file or "src" in name.split("/")
        build = export.woven.build
        if any(map(path.is_relative_to, build.output_folders)):
            return False
        folders = source_folders(build, project)
        is_read = name in export.manifest.files_read or any(map(path.is_relative_to, folders))
        written_by_tests = (resource for run in export.coverage.runs for resource in run.resources)
        return (is_build_file or is_read) and resource_id(str(path), str(project)) not in written_by_tests

    def _is_news(self, path: Path) -> bool:
        """A build may write a file among the sources each time, with the same text."""
        try:
            digest = digest_of_content(path)
        except OSError:
            self._digests.pop(path, None)
            return True
        is_same, self._digests[path] = self._digests.get(path) == digest, digest
        return not is_same


def _is_code(path: Path) -> bool:
    return path.suffix in SOURCE_SUFFIXES or any(map(path.match, BUILD_FILES))


def _or_raised(batch: set[Path] | Exception) -> set[Path]:
    if isinstance(batch, OSError):
        next_step = "Raise the system's limit on watched files, or set WATCHFILES_FORCE_POLLING=1."
        raise UsageError(f"cannot watch the project's files: {batch}", next_step) from batch
    if isinstance(batch, Exception):
        raise batch
    return batch
