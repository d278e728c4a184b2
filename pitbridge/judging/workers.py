"""All that the rules ask of the machine. Their tests use a scripted stand-in."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from pitbridge.model.trial import ORIGINAL, History, Reply, Trial


class Worker(Protocol):
    @property
    def history(self) -> History: ...

    @property
    def is_alive(self) -> bool: ...

    def run(self, trial: Trial) -> Reply: ...

    def restore(self, digests: Mapping[int, int]) -> Mapping[int, int]:
        """Sets holders to their snapshots with these digests. Returns the digests that they then have."""

    def end(self) -> None: ...


class Workers(Protocol):
    """Those of one suite, lent for one mutant."""

    def warm(self, optimising: bool = False) -> Worker:
        """The same one each time, for as long as it lives."""

    def fresh(self, optimising: bool = False, timing: int = ORIGINAL) -> AbstractContextManager[Worker]:
        """A new JVM. With `timing`, that mutant is always on, and runs at full speed because nothing records it."""
