"""Shows on standard error what the run is doing and how long it will take."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from pitbridge.text.figures import duration
from pitbridge.text.printable import printable

# A log gets a line this often, where a terminal gets one line that is redrawn.
LOG_PAUSE_SECONDS = 15


class Progress:
    def __init__(self, tell: Callable[[str], None] | None = None) -> None:
        """With `tell`, what there is to say goes there, and a log gets no line for each step."""
        self._tell = tell
        self._console = Console(stderr=True, highlight=False, soft_wrap=True)
        self._lock = threading.Lock()
        self._task, self._total, self._done = "", 0, 0
        self._begun = self._logged = time.monotonic()
        self._ended = threading.Event()
        # How many more of the same items later steps are expected to bring. None if other work follows this step.
        self.expected_later: Callable[[], int] | None = None
        # What the step has long been waiting for.
        self.waiting_for: Callable[[], str] = str
        # Where items do not all take the same time: the seconds left, given the number of later items, if it can tell.
        self.forecast: Callable[[int], float | None] | None = None
        # What is known of the result so far.
        self.result: Callable[[], str] = str
        self.deadline = math.inf
        self._live = Live(
            console=self._console,
            get_renderable=self.line,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        else:
            threading.Thread(target=self._log, daemon=True).start()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self._ended.set()
        self._live.stop()

    def say(self, text: str) -> None:
        if self._tell:
            self._tell(text)
        else:
            self._console.print(Text(printable(text)))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For writing to standard output, which may be the same terminal."""
        is_live = self._live.is_started
        self._live.stop()
        yield
        if is_live:
            self._live.start()

    def begin(self, task: str, total: int = 0) -> None:
        self._task, self._total, self._done, self.waiting_for, self.forecast = task, total, 0, str, None
        self._begun = self._logged = time.monotonic()
        if not self._console.is_terminal and not self._tell:
            self.say(task)

    def advance(self) -> None:
        with self._lock:
            self._done += 1

    def _log(self) -> None:
        while not self._ended.wait(1):
            if self._task and time.monotonic() - self._logged > LOG_PAUSE_SECONDS:
                self._logged = time.monotonic()
                self._console.print(self.line())

    def line(self) -> Text:
        now, done, waiting = time.monotonic(), self._done, self.waiting_for()
        figures = f"{done:,} of {self._total:,}" if self._total else duration(now - self._begun)
        if waiting:
            figures += f", waiting for {waiting}"
        elif self.forecast or (done and self._total):
            figures += f", {self._time_left(now)}"
        if result := self.result():
            figures += f"; {result}"
        return Text(printable(f"{self._task}: {figures}") if self._task else "")

    def _time_left(self, now: float) -> str:
        later = self.expected_later() if self.expected_later else 0
        if forecast := self.forecast:
            left = forecast(later)
        else:
            left = (now - self._begun) * (max(self._total - self._done, 0) + later) / max(self._done, 1)
        if left is None:
            return "time left unknown"
        text = f"about {duration(min(left, max(self.deadline - now, 0)))} left"
        return text if self.expected_later else f"{text} in this step"
