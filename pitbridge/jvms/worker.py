"""One test JVM at work."""

import io
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pitbridge.jvms.file_guard import FileGuard
from pitbridge.jvms.resource_locks import ResourceLocks
from pitbridge.jvms.test_jvm import START_SECONDS, TestJvm
from pitbridge.jvms.timer import LOOK_SECONDS, Timer
from pitbridge.jvms.wire import NUMBER, Message, WorkerSettings, encode_trial, read_end, read_messages, read_result
from pitbridge.model.trial import ORIGINAL, CleanRun, Ending, History, Limits, Part, Reply, Result, TimeLimit, Trial
from pitbridge.runtime.cores import Cores
from pitbridge.runtime.errors import BuildError
from pitbridge.runtime.processes import log_lines
from pitbridge.runtime.secrets import Mask

_ENDINGS_THAT_SPARE_THE_JVM = (Ending.FINISHED, Ending.LOOPED, Ending.SLOW, Ending.STALLED, Ending.NOT_VIABLE)


class WorkerStartError(BuildError):
    """No worker can be had for a suite."""


@dataclass(frozen=True)
class Guards:
    """What workers that run mutants side by side have in common."""

    locks: ResourceLocks
    files: FileGuard
    swap_for: Callable[[int], tuple[str, str]]
    cores: Cores | None = None


class _Incoming(io.RawIOBase):
    """A socket whose reads end in a TimeoutError once the trial is overdue, whether or not anything is coming."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self.is_overdue: Callable[[], bool] = bool

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self.is_overdue():
            with suppress(TimeoutError):
                return self._socket.recv_into(buffer)
        raise TimeoutError


class Worker:
    def __init__(self, jvm: TestJvm, settings: WorkerSettings, guards: Guards | None = None) -> None:
        self.jvm, self.history = jvm, History()
        self.is_alive = True
        self.project = settings.project
        # The full name of the test that the running trial has long been waiting for.
        self.long_test = ""
        # A clean run was ended early, since its results so far were enough.
        self.has_shown_enough = False
        self._guards, self.mask = guards, Mask(settings.suite.secrets, settings.suite.digest_key)
        if (connection := jvm.connect()) is None:
            raise self._start_error()
        self._socket = connection
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._incoming = _Incoming(connection)
        self._stream = io.BufferedReader(self._incoming, 1 << 16)
        if self._ask(settings.encoded(), self._timer(START_SECONDS)).ending != Ending.FINISHED:
            raise self._start_error()

    def run(self, trial: Trial) -> Reply:
        if (guards := self._guards) is None:
            return self._ask(encode_trial(trial), self._timer(trial.limits.hard))
        backups = guards.files.new_backups()
        allows_mutant = partial(guards.files.allows, backups=backups, exclusive=False)
        is_as_in_build = trial.mutant == ORIGINAL and not trial.is_made_up
        with guards.locks.holding(trial.resources, exclusive=False):
            try:
                reply = self._ask(
                    encode_trial(trial, guards.swap_for(trial.mutant)),
                    self._timer(trial.limits.hard, guards.cores),
                    guards.files.allows_original if is_as_in_build else allows_mutant,
                )
            finally:
                changed = backups.put_back()
        return reply._replace(changed_files=guards.files.unusual(changed))

    def run_clean(self, run: CleanRun, parts: Sequence[Part], cores: Cores, allows: Callable[[str], bool]) -> Reply:
        request = encode_trial(Trial(parts, Limits(run.waiting), ends_session=True, skipped=run.skipped))
        return self._ask(request, self._timer(None, cores), allows, run)

    def end(self) -> None:
        self.is_alive = False
        self.jvm.end()
        self._socket.close()

    def _timer(self, seconds: float | None, cores: Cores | None = None) -> Timer:
        return Timer(self.jvm.process.pid, cores, TimeLimit() if seconds is None else TimeLimit(clock=seconds))

    def _ask(
        self, request: bytes, timer: Timer, allows: Callable[[str], bool] = lambda _: True, run: CleanRun | None = None
    ) -> Reply:
        results: list[Result] = []
        reply, last_class, self._incoming.is_overdue = None, "", timer.is_overdue
        try:
            self._send(request)
            for kind, message in read_messages(self._read):
                if kind == Message.RESULT:
                    results.append(read_result(message, self.mask))
                    if run and run.is_enough(results[-1]):
                        reply, self.has_shown_enough = Reply(Ending.FINISHED), True
                        break
                elif kind == Message.CLASS_BEGINS and run:
                    timer.begin(run.limit(last_class := message.decode(), ""))
                elif kind == Message.LONG_TEST:
                    self.long_test = message.decode()
                    timer.begin_test(run.limit(last_class, self.long_test) if run and self.long_test else TimeLimit())
                elif _may_change(message.decode(), allows):
                    self._send(NUMBER.pack(1))
                else:
                    reply = Reply(Ending.BLOCKED)
                    break
            reply = reply or read_end(self._read, self.mask)
        except TimeoutError:
            reply = Reply(Ending.OVERDUE)
        except OSError:
            reply = Reply(Ending.CRASHED)
        timer.end()
        if reply.ending not in _ENDINGS_THAT_SPARE_THE_JVM:
            self.end()
        self.jvm.children.raise_if_stopped()
        long_test, self.long_test = self.long_test, ""
        return reply._replace(results=results, last_class=last_class, long_test=long_test)

    def _send(self, data: bytes) -> None:
        self._socket.settimeout(START_SECONDS)
        self._socket.sendall(data)
        self._socket.settimeout(LOOK_SECONDS)

    def _read(self, length: int) -> bytes:
        data = self._stream.read(length)
        if len(data) < length:
            raise ConnectionResetError
        return data

    def _start_error(self) -> WorkerStartError:
        self.jvm.end()
        self.jvm.children.raise_if_stopped()
        return WorkerStartError(
            "a test JVM cannot start",
            f"Check the build's JVM arguments and test dependencies. The whole output is in {self.jvm.log}",
            # The JVM repeats the options that it has picked up from the environment.
            [self.mask(line) for line in log_lines(self.jvm.log) if not line.startswith(("\tat ", "Picked up"))][:10],
        )


def _may_change(file: str, allows: Callable[[str], bool]) -> bool:
    try:
        return allows(file)
    except OSError:
        # Another worker's test has just removed it.
        return not Path(file).exists()
