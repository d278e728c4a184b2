"""Measures `pitbridge watch`, and `show --run` after an edit, on one benchmark project.

The project's own output folder is used, and gets a default `pitbridge reduce` first. Edits are undone at the end.
"""

from __future__ import annotations

import argparse
import json
import random
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from edits import Edit, add_method, edit_method, edit_test, strengthen_tests, weaken_tests
from projects import BY_NAME, MAVEN_ARGUMENTS, assemble, commit_all, compiled
from timing import timed_reduce

from pitbridge.commands.lookup import stored_verdicts
from pitbridge.model.settings import DEFAULT_OUT
from pitbridge.model.verdict import DETECTED
from pitbridge.store.export import require_export

PITBRIDGE = [sys.executable, "-m", "pitbridge"]
COMPARISONS = 11
SAVES = [*[edit_method] * 3, *[weaken_tests, strengthen_tests, edit_test] * 2, add_method]


def main() -> None:
    checks = {each.__name__: each for each in (saves, tests, show, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the projects")
    parser.add_argument("project", help=f"{', '.join(BY_NAME)}, or the path of a clone without edits of yours")
    parser.add_argument("check", choices=checks)
    parser.add_argument("--count", type=int, default=20, help="of saves")
    parser.add_argument("--pause", type=float, default=3, help="seconds from one save's verdicts to the next save")
    arguments = parser.parse_args()
    if arguments.project in BY_NAME:
        commit_all(folder := assemble(BY_NAME[arguments.project], arguments.work.resolve()))
    else:
        folder = compiled(Path(arguments.project).resolve())
    timed_reduce(folder, folder / DEFAULT_OUT)
    try:
        checks[arguments.check](folder, arguments.count, arguments.pause)
    finally:
        subprocess.run(["git", "checkout", "."], cwd=folder, check=True, capture_output=True)


def tests(folder: Path, count: int, pause: float) -> None:
    saves(folder, count, pause, [edit_test])


def saves(folder: Path, count: int, pause: float, edits: Sequence[Edit] = (edit_test, edit_method)) -> None:
    """From writing the file to reading its first verdicts. Whatever `watch` does in between goes on meanwhile."""
    draw = random.Random(1)
    with _watching(folder) as process:
        _until(process, "settled")
        for edit in edits:
            seconds = []
            for _ in range(count):
                time.sleep(pause)
                what, saved = edit(folder, draw), time.monotonic()
                _until(process, "saved")
                event = _until(process, "verdicts")
                seconds.append(time.monotonic() - saved)
                print(f"{seconds[-1]:.2f} s, {event['judged']} judged, {event['build_tool']}: {what}", flush=True)
            slow = quantiles(seconds, n=10, method="inclusive")[-1]
            print(f"{edit.__name__}: median {median(seconds):.2f} s, 9 in 10 within {slow:.2f} s")


def show(folder: Path, count: int, _pause: float) -> None:
    """Each time, the first test that covers a survivor is edited."""
    draw, seconds = random.Random(1), []
    listed = json.loads(
        subprocess.run([*PITBRIDGE, "show", "--json"], cwd=folder, capture_output=True, check=True).stdout
    )
    survivors = sorted(
        (each["key"], each["covering_tests"][0]) for each in listed["mutants"] if each["status"] == "SURVIVED"
    )
    for key, test in draw.sample(survivors, count):
        name = next(part for part in test.split(".") if part[0].isupper()).partition("$")[0]
        path = next(folder.glob(f"src/test/java/**/{name}.java"))
        start, _, end = path.read_text("latin-1").rpartition("}")
        path.write_text(f"{start}void added{key}() {{}}\n}}{end}", "latin-1")
        began = time.monotonic()
        subprocess.run([*PITBRIDGE, "show", key, "--run", "--no-explain"], cwd=folder, capture_output=True, check=True)
        seconds.append(time.monotonic() - began)
        print(f"{seconds[-1]:.2f} s: {key}, {name}", flush=True)
    print(f"Median {median(seconds):.2f} s")


def soak(folder: Path, count: int, _pause: float) -> None:
    """Every other save comes while the one before is still being judged."""
    draw, fresh = random.Random(1), folder.with_name(f"{folder.name}-fresh")
    with _watching(folder, "--all") as process:
        _until(process, "settled")
        for number in range(1, count + 1):
            draw.choice(SAVES)(folder, draw)
            _until(process, "saved")
            is_compared = number in {count * step // COMPARISONS for step in range(1, COMPARISONS + 1)}
            _until(process, "settled" if is_compared or number % 2 else "verdicts")
            if is_compared:
                own, children = process.memory_info().rss >> 20, process.children(recursive=True)
                memory = (
                    f"{own} MB, and {sum(each.memory_info().rss for each in children) >> 20} MB in {len(children)} JVMs"
                )
                print(
                    f"Save {number}: {_compared(folder, fresh)}; {memory}, {process.num_fds()} files open", flush=True
                )


def _compared(folder: Path, fresh: Path) -> str:
    """The build tool compiles a copy, so that the two share no class file."""
    shutil.rmtree(fresh, ignore_errors=True)
    shutil.copytree(folder, fresh, ignore=shutil.ignore_patterns("target"))
    (fresh / "target").mkdir()
    timed_reduce(fresh, fresh / DEFAULT_OUT, "--all", "--fresh")
    ours, truth = _detected(folder), _detected(fresh)
    differing = [key for key in ours.keys() | truth.keys() if ours.get(key) != truth.get(key)]
    return f"{sum(truth.values())} of {len(truth)} detected; differing from --fresh: {differing}"


def _detected(folder: Path) -> dict[str, bool]:
    export = require_export(folder / DEFAULT_OUT, folder)
    keys = export.mutants["key"].tolist()
    return {keys[number]: verdict.status in DETECTED for number, verdict in stored_verdicts(export).items()}


@contextmanager
def _watching(folder: Path, *options: str) -> Iterator[psutil.Popen]:
    command = [*PITBRIDGE, "watch", "--json", *options, "--", *MAVEN_ARGUMENTS]
    with psutil.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGTERM)


def _until(process: psutil.Popen, kind: str) -> dict[str, Any]:
    for line in process.stdout:
        event: dict[str, Any] = json.loads(line)
        if event["event"] == kind:
            return event
        if event["event"] == "error":
            sys.exit(f"watch has met an error: {event}")
    sys.exit("watch has ended")


if __name__ == "__main__":
    main()
