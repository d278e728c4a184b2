"""Starts child processes, and ends them with all that they started."""

import os
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from pitbridge.runtime.errors import UsageError

Process = subprocess.Popen[bytes]
# There, a new session is ignored.
_OWN_GROUP_ON_WINDOWS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Stopped(Exception):
    """The run is ending or has broken off its work, so the death of a process says nothing about a mutant."""


class Children:
    def __init__(self) -> None:
        self._running: set[Process] = set()
        self._lock = threading.Lock()
        self._stopped = self._is_broken_off = False

    def start(
        self,
        command: Sequence[str | Path],
        folder: Path,
        log: Path,
        environment: Mapping[str, str] | None = None,
        talks: bool = False,
    ) -> Process:
        """A process that `talks` has pipes for its input and output, and only its errors go to `log`."""
        # Each JVM watches this pid and ends itself if we are killed.
        variables = {**os.environ, **(environment or {}), "PITBRIDGE_OWNER_PID": str(os.getpid())}
        with self._lock, log.open("wb") as output:
            self.raise_if_stopped()
            try:
                process = subprocess.Popen(
                    command,
                    cwd=folder,
                    env=variables,
                    stdin=subprocess.PIPE if talks else subprocess.DEVNULL,
                    stdout=subprocess.PIPE if talks else output,
                    stderr=output,
                    # Ctrl-C must reach us alone, or a worker's death could be taken for a mutant's doing.
                    start_new_session=True,
                    creationflags=_OWN_GROUP_ON_WINDOWS,
                )
            except OSError as error:
                cause = f"cannot start {command[0]}: {error.strerror} ({error.filename})"
                raise UsageError(cause, "Check that it is installed, then run again with --fresh.") from error
            self._running.add(process)
        return process

    def take_over(self, process: Process, owner: "Children") -> None:
        if owner is not self:
            with self._lock, owner._lock:
                self.raise_if_stopped()
                owner._running.discard(process)
                self._running.add(process)

    def wait(self, process: Process, seconds: float | None = None) -> int:
        try:
            process.wait(seconds)
        finally:
            self.end(process)
        self.raise_if_stopped()
        return process.returncode

    def end(self, process: Process) -> None:
        with self._lock:
            if process not in self._running:
                return
            self._running.remove(process)
        descendants = []
        if process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                descendants = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for descendant in descendants:
            with suppress(psutil.Error):
                descendant.kill()
        if os.name == "posix":
            # What a crashed JVM had started is no descendant any more, but is still in its group.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, 9)
        process.wait()

    def stop(self) -> None:
        """End every child, and refuse to start more."""
        self._stopped = True
        self._end_all()

    @contextmanager
    def broken_off(self) -> Iterator[None]:
        """As `stop`, but only for this block. It must outlast every thread that was using a child."""
        self._is_broken_off = True
        self._end_all()
        yield
        self._is_broken_off = False

    def raise_if_stopped(self) -> None:
        if self._stopped or self._is_broken_off:
            raise Stopped

    def _end_all(self) -> None:
        with self._lock:
            running = list(self._running)
        for process in running:
            self.end(process)


def log_lines(log: Path) -> list[str]:
    lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
    return [line.rstrip() for line in lines if line.strip()]
