"""Runs Maven or Gradle: through the project's wrapper where it has one."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pitbridge.runtime.errors import UsageError, UserError
from pitbridge.runtime.java import OLDEST_JAVA, java_version
from pitbridge.runtime.processes import Process, log_lines
from pitbridge.runtime.workspace import Workspace


@dataclass(frozen=True)
class Call:
    tool: str
    program: str
    wrapper: str
    arguments: Sequence[str]
    folder: Path
    environment: dict[str, str]
    # Matches a line that the tool itself prints, and its wrapper does not.
    has_begun: re.Pattern[str]
    failure: Callable[[Path], UserError]


class TookTooLong(Exception):
    """The build has been ended."""


class RunningBuild:
    def __init__(self, workspace: Workspace, call: Call, log: Path) -> None:
        self._workspace, self._call, self._log = workspace, call, log
        self._wrapper, self._installed = _find_wrapper(call), shutil.which(call.program)
        if not self._wrapper and not self._installed:
            raise UsageError(f"{call.tool} was not found", f"Install it, and put {call.program} on the PATH.")
        _require_java()
        self._process = self._start(self._wrapper or [str(self._installed)])

    def wait(self) -> None:
        if self.exit_code():
            raise self._call.failure(self._log)

    def exit_code(self, seconds: float | None = None) -> int:
        try:
            code = self._workspace.children.wait(self._process, seconds)
            if code and self._wrapper and self._installed and not self._has_begun():
                call = self._call
                self._workspace.note(f"{call.wrapper} could not start {call.tool}, so the installed one is used.")
                code = self._workspace.children.wait(self._start([self._installed]), seconds)
        except subprocess.TimeoutExpired as error:
            raise TookTooLong from error
        return code

    def _has_begun(self) -> bool:
        return any(map(self._call.has_begun.match, log_lines(self._log)))

    def _start(self, program: list[str]) -> Process:
        call = self._call
        return self._workspace.children.start([*program, *call.arguments], call.folder, self._log, call.environment)


def _find_wrapper(call: Call) -> list[str] | None:
    names = [f"{call.wrapper}.cmd", f"{call.wrapper}.bat"] if os.name == "nt" else [call.wrapper]
    for folder in (call.folder, *call.folder.parents):
        if script := next((folder / name for name in names if (folder / name).is_file()), None):
            # An archive or a checkout on Windows loses the right to execute it.
            return [str(script)] if os.access(script, os.X_OK) else ["sh", str(script)]
        if (folder / ".git").exists():
            break
    return None


def _require_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    next_step = f"Install a JDK, {OLDEST_JAVA} or later, and set JAVA_HOME to its folder."
    if java is None:
        raise UsageError("Java was not found", next_step)
    if (version := java_version(java)) < OLDEST_JAVA:
        raise UsageError(
            f"PIT cannot run on Java {version}", f"{next_step} The project can still target Java {version}."
        )
