"""Runs pitbridge in a fork of a process that has loaded its libraries, which saves a second for each command."""

import multiprocessing
import os
import runpy
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

_LIBRARIES = ["cyclopts", "filelock", "jinja2", "lxml.etree", "msgspec", "pandas", "rapidfuzz", "rich.live"]
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


def run_forked(
    folder: Path, arguments: Sequence[str], environment: Mapping[str, str], seconds: float
) -> tuple[int, str, str]:
    """Returns the exit code, standard output and standard error."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*_LIBRARIES, "pitbridge.cli", "pitbridge.commands.reduce"])
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdout", "stderr")]
        process = context.Process(target=_command, args=(folder, arguments, environment, streams))
        process.start()
        process.join(seconds)
        if process.exitcode is None:
            for each in [*psutil.Process(process.pid).children(recursive=True), process]:
                each.kill()
            raise TimeoutError(f"pitbridge {' '.join(arguments)} did not end")
        return process.exitcode, *(path.read_text(encoding="utf-8") for path in streams)


def _command(folder: Path, arguments: Sequence[str], environment: Mapping[str, str], streams: list[Path]) -> None:
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    for stream, path in zip((sys.stdout, sys.stderr), streams, strict=True):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), stream.fileno())
        stream.reconfigure(encoding="utf-8")
    sys.argv = ["pitbridge", *arguments]
    runpy.run_module("pitbridge", run_name="__main__")
