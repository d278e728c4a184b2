"""Shows on standard error what the run is doing and how long it will take."""

import threading
import time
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
    def __init__(self) -> None:
        self._console = Console(stderr=True, highlight=False, soft_wrap=True)
        self._lock = threading.Lock()
        self._task, self._total, self._done = "", 0, 0
        self._begun = self._logged = time.monotonic()
        self._live = Live(
            console=self._console,
            get_renderable=self._line,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self._live.stop()

    def say(self, text: str) -> None:
        self._console.print(Text(printable(text)))

    def begin(self, task: str, total: int = 0) -> None:
        self._task, self._total, self._done = task, total, 0
        self._begun = self._logged = time.monotonic()
        if not self._console.is_terminal:
            self.say(task)

    def advance(self) -> None:
        with self._lock:
            self._done += 1
            if not self._console.is_terminal and time.monotonic() - self._logged > LOG_PAUSE_SECONDS:
                self._logged = time.monotonic()
                self._console.print(self._line())

    def _line(self) -> Text:
        elapsed = time.monotonic() - self._begun
        if not self._done or not self._total:
            return Text(f"{self._task}: {duration(elapsed)}" if self._task else "")
        left = elapsed * max(self._total - self._done, 0) / self._done
        return Text(f"{self._task}: {self._done:,} of {self._total:,}, about {duration(left)} left")
