"""Runs a job in PIT's own JVM. Its other end is Driver.java."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pitbridge.model.build import Build
from pitbridge.runtime.errors import BuildError, UsageError
from pitbridge.runtime.java import QUICK_COMPILER, argument_file, class_path, jar, pit_class_path, quick_collector
from pitbridge.runtime.processes import Process, log_lines
from pitbridge.runtime.workspace import Workspace


@dataclass(frozen=True)
class DriverJob:
    workspace: Workspace
    process: Process
    log: Path

    def wait(self) -> None:
        if self.workspace.children.wait(self.process) == 0:
            return
        lines = log_lines(self.log)
        fatal = [line.removeprefix("[FATAL] ") for line in lines if line.startswith("[FATAL]")]
        if unknown := re.search(r"Mutator or group (\S+) is unknown", " ".join(fatal)):
            cause = f"PIT has no operator named {unknown[1]}"
            raise UsageError(cause, "Use PIT's names, such as MATH, NEGATE_CONDITIONALS, STRONGER or ALL.")
        raise BuildError("PIT cannot work on this project", f"Its whole output is in {self.log}", fatal or lines[:10])


def start_driver(
    workspace: Workspace, build: Build, kind: str, job: object, environment: Mapping[str, str] | None = None
) -> DriverJob:
    folder = Path(tempfile.mkdtemp(prefix=f"pit-{kind}-", dir=workspace.scratch))
    (folder / "job.json").write_bytes(msgspec.json.encode(job))
    tools = [f"-Xbootclasspath/a:{jar('probe')}", "-cp", class_path([*pit_class_path(), *build.pit_plugins])]
    arguments = argument_file(folder / "arguments", [QUICK_COMPILER, *quick_collector(), *tools])
    command = [build.java, arguments, "pitbridge.pit.Driver", kind, str(folder / "job.json")]
    process = workspace.children.start(command, folder, folder / "log", environment)
    return DriverJob(workspace, process, folder / "log")
