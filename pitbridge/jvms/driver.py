"""Runs jobs in PIT's own JVM. Its other end is Driver.java."""

import os
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pitbridge.model.build import Build
from pitbridge.runtime.errors import BuildError, UsageError, UserError
from pitbridge.runtime.java import QUICK_COMPILER, argument_file, class_path, jar, pit_class_path, quick_collector
from pitbridge.runtime.processes import Children, Process, log_lines
from pitbridge.runtime.workspace import Workspace


@dataclass(frozen=True)
class DriverJob:
    workspace: Workspace
    process: Process
    log: Path

    def wait(self) -> None:
        if self.workspace.children.wait(self.process):
            raise _failure(self.log)


def start_driver(
    workspace: Workspace, build: Build, kind: str, job: object, environment: Mapping[str, str] | None = None
) -> DriverJob:
    """In a JVM of its own."""
    folder = Path(tempfile.mkdtemp(prefix=f"pit-{kind}-", dir=workspace.scratch))
    (folder / "job.json").write_bytes(msgspec.json.encode(job))
    command = [*_command(build, folder), kind, str(folder / "job.json")]
    process = workspace.children.start(command, folder, folder / "log", environment)
    return DriverJob(workspace, process, folder / "log")


class Driver:
    """A JVM that stays for one job after another, so that javac and PIT are warm."""

    def __init__(self, children: Children, build: Build, folder: Path) -> None:
        self._children, self._folder = children, Path(tempfile.mkdtemp(prefix="driver-", dir=folder))
        self._made_for = (build.java, build.pit_plugins)
        self._process = children.start(_command(build, self._folder), self._folder, self._folder / "log", talks=True)
        self._is_at_work = False

    def suits(self, build: Build) -> bool:
        return (
            self._made_for == (build.java, build.pit_plugins) and self._process.poll() is None and not self._is_at_work
        )

    def begin(self, kind: str, job: object) -> None:
        assert self._process.stdin is not None
        (file := self._folder / "job.json").write_bytes(msgspec.json.encode(job))
        self._is_at_work = True
        with suppress(BrokenPipeError):
            os.write(self._process.stdin.fileno(), msgspec.json.encode([kind, str(file)]) + b"\n")

    def wait(self) -> None:
        # The JVM itself may print a warning there.
        answer = next((line for line in self._process.stdout or () if line.startswith(b"pitbridge: ")), b"")
        self._children.raise_if_stopped()
        self._is_at_work = False
        if answer.strip() != b"pitbridge: done":
            self.end()
            raise _failure(self._folder / "log")

    def end(self) -> None:
        self._children.end(self._process)
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            pipe.close()


def _command(build: Build, folder: Path) -> list[str]:
    tools = [f"-Xbootclasspath/a:{jar('probe')}", "-cp", class_path([*pit_class_path(), *build.pit_plugins])]
    # javac recurses deeply over a long expression.
    arguments = argument_file(folder / "arguments", [QUICK_COMPILER, "-Xss16m", *quick_collector(), *tools])
    return [build.java, arguments, "pitbridge.pit.Driver"]


def _failure(log: Path) -> UserError:
    lines = log_lines(log)
    fatal = [line.removeprefix("[FATAL] ") for line in lines if line.startswith("[FATAL]")]
    if unknown := re.search(r"Mutator or group (\S+) is unknown", " ".join(fatal)):
        cause = f"PIT has no operator named {unknown[1]}"
        return UsageError(cause, "Use PIT's names, such as MATH, NEGATE_CONDITIONALS, STRONGER or ALL.")
    return BuildError("PIT cannot work on this project", f"Its whole output is in {log}", fatal or lines[:10])
