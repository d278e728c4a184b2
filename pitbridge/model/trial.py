"""A request to a worker to run some tests, its reply, and what such trials leave behind in the worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from pitbridge.model.coverage import Sharing

ORIGINAL = -1
NO_LIMIT_SECONDS = 1e9


class Ending(StrEnum):
    FINISHED = "FINISHED"
    # One run of one loop went on far too long, and its conditions kept comparing the same values.
    LOOPED = "LOOPED"
    # It made far more calls and loop turns than the original, and may yet have ended.
    SLOW = "SLOW"
    HUNG = "HUNG"
    OUT_OF_MEMORY = "OUT_OF_MEMORY"
    NOT_VIABLE = "NOT_VIABLE"
    # These two are what pitbridge sees when no reply comes.
    CRASHED = "CRASHED"
    OVERDUE = "OVERDUE"
    # The worker was ended just before it changed a file that other workers may be using.
    BLOCKED = "BLOCKED"


class TurnLimit(NamedTuple):
    """Passed once both are."""

    turns: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    """The defaults are no limits at all."""

    # A trial in which every thread has waited this many seconds has hung.
    waiting: float = NO_LIMIT_SECONDS
    hard: float | None = None
    one_loop: tuple[TurnLimit, ...] = ()
    all_turns: tuple[TurnLimit, ...] = ()


@dataclass(frozen=True)
class Trial:
    # Classes in the order in which they run, each with the names of its tests and groups. No names mean all.
    parts: Sequence[tuple[str, Sequence[str]]]
    limits: Limits = Limits()
    mutant: int = ORIGINAL
    # Every mutant's instruction is observed, and so are files and ports.
    watches_all: bool = False
    in_new_loader: bool = False
    stops_at_failure: bool = False
    # The files and ports that it locks. With `exclusive`, no other trial at all may run beside it.
    resources: frozenset[int] = frozenset()
    exclusive: bool = False


class Result(NamedTuple):
    """Of one test or group. Fields that `Test` has too mean the same."""

    test_class: str
    # Empty for the whole class, as is `group`.
    name: str
    group: str = ""
    sharing: Sharing | None = None
    # Empty if it passed.
    failure: str = ""
    seconds: float = 0.0
    turns: int = 0
    # Between the test before and this one.
    set_up_seconds: float = 0.0
    set_up_turns: int = 0
    hits: bytes = b""
    entered: bytes = b""
    initialising: bytes = b""
    initialised: bytes = b""
    reads: bytes = b""
    writes: Mapping[int, int] = MappingProxyType({})
    infected_initialisers: Sequence[tuple[int, int]] = ()


class Reply(NamedTuple):
    ending: Ending
    results: Sequence[Result] = ()
    leaked_threads: int = 0
    # The last digest of each holder that the trial changed.
    state_left: Mapping[int, int] = MappingProxyType({})
    # Where all mutants are watched: "file:", "read:", "port:" or "program:", each with a name.
    uses: Sequence[str] = ()
    # Files that only the mutant changed. They have been put back.
    changed_files: Sequence[str] = ()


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
    must_retire: bool = False
