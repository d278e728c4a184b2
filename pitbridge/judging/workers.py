"""All that the rules ask of the machine. Their tests use a scripted stand-in."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol

from pitbridge.model.trial import ORIGINAL, Reply, Trial


@dataclass
class History:
    """What earlier trials have left in a worker."""

    # What has run on the original, so that no mutant is the first to run it.
    warm_methods: int = 0
    warm_classes: set[str] = field(default_factory=set)
    # The digest of each holder that a test has changed.
    state: dict[int, int] = field(default_factory=dict)
    leaked_threads: int = 0
    # It may finish its mutant, but must not get another.
    is_spent: bool = False


class Worker(Protocol):
    @property
    def history(self) -> History: ...

    @property
    def is_alive(self) -> bool: ...

    def run(self, trial: Trial) -> Reply: ...

    def end(self) -> None: ...


class Workers(Protocol):
    """Those of one suite, lent for one mutant."""

    def warm(self, optimising: bool = False) -> Worker:
        """The same one each time, for as long as it lives."""

    def fresh(self, timing: int = ORIGINAL) -> AbstractContextManager[Worker]:
        """A new JVM. With `timing`, that mutant is always on, and runs at full speed because nothing records it."""
