"""Runs the real command in a process of its own, and reads what it leaves behind."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from support.forking import CAN_FORK, run_forked
from support.samples import Mutant, Row, by_mutant, read_rows

# Only there so that a hang fails its test instead of stopping the suite.
HANG_LIMIT_SECONDS = 300


@dataclass(frozen=True)
class Outcome:
    exit_code: int
    stdout: str
    stderr: str
    out: Path
    # If given, the tables hold only this module's mutants.
    module: str | None = None

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    @property
    def summary(self) -> dict[str, Any]:
        return json.loads((self.out / "summary.json").read_text(encoding="utf-8"))

    @property
    def mutants(self) -> list[Row]:
        return self._rows("mutants.csv")

    @property
    def results(self) -> list[Row]:
        return self._rows("results.csv")

    @property
    def measured(self) -> list[Row]:
        return [row for row in self.results if row["source"] in {"run", "proved"}]

    @property
    def statuses(self) -> dict[Mutant, str]:
        return by_mutant(self.results, "status")

    @property
    def sources(self) -> dict[Mutant, str]:
        return by_mutant(self.results, "source")

    def _rows(self, name: str) -> list[Row]:
        return [row for row in read_rows(self.out / name) if self.module in (None, row["module"])]

    def succeeded(self) -> "Outcome":
        assert self.exit_code == 0, self.output
        return self

    def assert_refused(self, exit_code: int, *evidence: str) -> None:
        """The command ended with `exit_code` and a short error, free of any traceback, that mentions `evidence`."""
        assert self.exit_code == exit_code, self.output
        assert "Traceback" not in self.output
        assert "error:" in self.stderr
        message = self.stderr[self.stderr.index("error:") :]
        assert 2 <= len(message.splitlines()) <= 30, message
        # The terminal may wrap a line between any two words.
        for words in evidence:
            assert words in " ".join(message.split())


def pitbridge(project: Path, *arguments: str | Path, environment: Mapping[str, str] | None = None) -> Outcome:
    """Run the command with `project` as its working folder."""
    out = project / (arguments[arguments.index("--out") + 1] if "--out" in arguments else "target/pitbridge")
    if CAN_FORK:
        variables = {**os.environ, **(environment or {})}
        return Outcome(*run_forked(project, list(map(str, arguments)), variables, HANG_LIMIT_SECONDS), out)
    with started(project, *arguments, environment=environment) as process:
        stdout, stderr = process.communicate(timeout=HANG_LIMIT_SECONDS)
    return Outcome(process.returncode, stdout, stderr, out)


def reduce_all(project: Path, *arguments: str | Path, executor: str = "warm", jobs: int = 1) -> Outcome:
    """By default on one worker, so that each mutant meets whatever the others left behind."""
    outcome = pitbridge(project, "reduce", "--all", "--jobs", str(jobs), "--executor", executor, *arguments).succeeded()
    assert outcome.summary["executor"] == executor, outcome.output
    return outcome


@contextmanager
def started(
    project: Path, *arguments: str | Path, environment: Mapping[str, str] | None = None
) -> Iterator[subprocess.Popen[str]]:
    """Start the command in a process group of its own, as a terminal would."""
    with subprocess.Popen(
        [sys.executable, "-m", "pitbridge", *arguments],
        cwd=project,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(environment or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=_heed_ctrl_c if os.name == "posix" else None,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                kill_all(psutil.Process(process.pid).children(recursive=True))
                process.kill()


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _heed_ctrl_c() -> None:
    # A suite that was started in the background ignores SIGINT, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
