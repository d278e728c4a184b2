"""One test JVM at work."""

import math
import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.test_jvm import START_SECONDS, TestJvm
from pitbridge.jvms.wire import NUMBER, WorkerSettings, encode_restore, encode_trial, read_reply
from pitbridge.model.trial import Ending, History, Reply, Result, Trial
from pitbridge.runtime.errors import BuildError
from pitbridge.runtime.processes import log_lines

_ENDINGS_THAT_SPARE_THE_JVM = (Ending.FINISHED, Ending.LOOPED, Ending.SLOW, Ending.NOT_VIABLE)


class WorkerStartError(BuildError):
    """No worker can be had for a suite."""


@dataclass(frozen=True)
class Guards:
    """What workers that run mutants side by side have in common."""

    locks: ResourceLocks
    files: FileGuard
    swap_for: Callable[[int], tuple[str, str]]


class Worker:
    def __init__(self, jvm: TestJvm, settings: WorkerSettings, guards: Guards | None = None) -> None:
        self.history = History()
        self.is_alive = True
        self.project = settings.project
        # The full name of the test that the running trial has long been waiting for.
        self.long_test = ""
        self._guards = guards
        self._children, self._process, self._log = jvm.children, jvm.process, jvm.log
        if (connection := jvm.connect()) is None:
            raise self._start_error()
        self._socket = connection
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._stream = self._socket.makefile("rb")
        if self._ask(settings.encoded(), START_SECONDS).ending != Ending.FINISHED:
            raise self._start_error()

    def run(self, trial: Trial) -> Reply:
        if (guards := self._guards) is None:
            return self._ask(encode_trial(trial, ("", "")), trial.limits.hard)
        backups = guards.files.new_backups()
        with guards.locks.holding(trial.resources, exclusive=trial.exclusive):
            try:
                reply = self._ask(
                    encode_trial(trial, guards.swap_for(trial.mutant)),
                    trial.limits.hard,
                    lambda file: guards.files.allows(file, backups, trial.exclusive),
                )
            finally:
                changed = backups.put_back()
        return reply._replace(changed_files=guards.files.unusual(changed))

    def restore(self, digests: Mapping[int, int]) -> Mapping[int, int]:
        return self._ask(encode_restore(digests), START_SECONDS).state_left

    def end(self) -> None:
        self.is_alive = False
        self._children.end(self._process)
        self._stream.close()
        self._socket.close()

    def _ask(self, message: bytes, seconds: float | None, allows: Callable[[str], bool] = lambda _: True) -> Reply:
        def may_change(file: str) -> bool:
            try:
                is_allowed = allows(file)
            except OSError:
                # Another worker's test has just removed it.
                is_allowed = not Path(file).exists()
            if is_allowed:
                self._socket.sendall(NUMBER.pack(1))
            return is_allowed

        results: list[Result] = []
        try:
            self._socket.settimeout(seconds)
            self._socket.sendall(message)
            deadline = math.inf if seconds is None else time.monotonic() + seconds
            reply = read_reply(lambda length: self._read(length, deadline), results, may_change, self._note_long_test)
        except TimeoutError:
            reply = Reply(Ending.OVERDUE, results)
        except OSError:
            reply = Reply(Ending.CRASHED, results)
        if reply.ending not in _ENDINGS_THAT_SPARE_THE_JVM:
            self.end()
        self._children.raise_if_stopped()
        self.long_test = ""
        return reply

    def _note_long_test(self, name: str) -> None:
        self.long_test = name

    def _read(self, length: int, deadline: float) -> bytes:
        """A mutant can make a test factory give tests without end, and then the socket never times out."""
        if time.monotonic() > deadline:
            raise TimeoutError
        data = self._stream.read(length)
        if len(data) < length:
            raise ConnectionResetError
        return data

    def _start_error(self) -> WorkerStartError:
        self._children.end(self._process)
        self._children.raise_if_stopped()
        return WorkerStartError(
            "a test JVM cannot start",
            f"Check the build's JVM arguments and test dependencies. The whole output is in {self._log}",
            [line for line in log_lines(self._log) if not line.startswith("\tat ")][:10],
        )
