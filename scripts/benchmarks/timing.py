"""Wall time and peak memory of a whole command."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from progress_line import Shown, terminal
from projects import MAVEN_ARGUMENTS

LOOK_SECONDS = 1.0
# So that a progress line is not folded.
WIDE = {"COLUMNS": "200", "TERM": "xterm"}


@dataclass(frozen=True)
class Timing:
    seconds: float
    # The resident memory of all its processes, in MB, once a second.
    memory: list[int]
    # Empty unless it ran on a terminal.
    shown: Shown


def timed(
    command: Sequence[str | Path], folder: Path, log: Path, good_codes: Sequence[int] = (0,), on_terminal: bool = False
) -> Timing:
    memory: list[int] = []
    shown: Shown = []
    ended = threading.Event()

    def watch(root: psutil.Process) -> None:
        while not ended.wait(LOOK_SECONDS):
            with suppress(psutil.Error):
                memory.append(sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]) >> 20)

    started = time.perf_counter()
    with (
        log.open("wb") as file,
        terminal(file, shown) if on_terminal else nullcontext(file) as output,
        psutil.Popen(command, cwd=folder, env=os.environ | WIDE, stdout=output, stderr=subprocess.STDOUT) as process,
    ):
        threading.Thread(target=watch, args=[process]).start()
        try:
            code = process.wait()
        finally:
            ended.set()
            # If the benchmark is interrupted, it would otherwise wait for the command.
            with suppress(psutil.NoSuchProcess):
                process.terminate()
    if code not in good_codes:
        sys.exit(f"The command failed with exit code {code}. See {log}")
    return Timing(round(time.perf_counter() - started, 1), memory, shown)


def reduce_command(out: Path, *options: str) -> list[str]:
    return [sys.executable, "-m", "pitbridge", "reduce", "--out", str(out), *options, "--", *MAVEN_ARGUMENTS]


def timed_reduce(folder: Path, out: Path, *options: str, on_terminal: bool = False) -> tuple[Timing, dict[str, Any]]:
    """With the run's summary."""
    timing = timed(reduce_command(out, *options), folder, out.with_name(f"{out.name}.log"), on_terminal=on_terminal)
    return timing, json.loads((out / "summary.json").read_text(encoding="utf-8"))
