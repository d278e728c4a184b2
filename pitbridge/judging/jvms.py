"""All that the rules ask of the machine. Their tests use a scripted stand-in."""

from contextlib import AbstractContextManager
from typing import Protocol

from pitbridge.model.trial import CleanRun, History, Reply, Trial


class Worker(Protocol):
    @property
    def history(self) -> History: ...

    @property
    def is_alive(self) -> bool: ...

    def run(self, trial: Trial) -> Reply: ...

    def end(self) -> None: ...


class Jvms(Protocol):
    def lend(self, suite: int) -> AbstractContextManager[Worker]:
        """A warm worker."""

    def run_clean(self, run: CleanRun) -> Reply: ...
