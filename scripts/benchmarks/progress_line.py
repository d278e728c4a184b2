"""What the progress line of a run showed on a terminal, and when."""

from __future__ import annotations

import os
import pty
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

_SECONDS = {"h": 3600, "min": 60, "s": 1}
_ESCAPE = re.compile(r"\x1b\[[?\d;]*\w")

# Each text with the seconds since the start.
Shown = list[tuple[float, str]]


@contextmanager
def terminal(log: BinaryIO, shown: Shown) -> Iterator[int]:
    """A file descriptor for the command's output."""
    ours, theirs = pty.openpty()
    started = time.perf_counter()

    def read() -> None:
        # Linux ends a terminal's output with an error.
        with suppress(OSError):
            while written := os.read(ours, 1 << 16):
                log.write(written)
                shown.append((time.perf_counter() - started, _ESCAPE.sub("", written.decode(errors="replace"))))

    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield theirs
    finally:
        os.close(theirs)
        reader.join()
        os.close(ours)


def figures(shown: Shown, seconds: float) -> dict[str, float | None]:
    """When the first interval came, and the time left as told at half of the run, over the true one, if it was told."""
    first = next((round(moment, 1) for moment, text in shown if re.search(r"; score \d", text)), None)
    moment, text = max((each for each in shown if each[0] <= seconds / 2 and each[1].strip()), default=(0, ""))
    told = re.search(r"about (.*?) left(?! in this step)", text)
    left = told and sum(float(count) * _SECONDS[unit] for count, unit in re.findall(r"([\d.]+) (\w+)", told[1]))
    return {"first_interval": first, "told_over_true": None if left is None else round(left / (seconds - moment), 2)}
