"""Requests to run some tests, on a warm worker or in a clean JVM, and their replies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from pitbridge.model.coverage import Sharing

ORIGINAL = -1
NO_LIMIT_SECONDS = 1e9
# A worker names a test that has run for this long.
LONG_TEST_SECONDS = 2.0
# In the text of a failure that a test's own time limit caused.
SIGNS_OF_A_TIME_LIMIT = ("TestTimedOutException", "ThreadTimeoutException", "timed out after", "exceeded timeout")

# A test class, with the names of the tests and groups to run. No names mean all.
Part = tuple[str, Sequence[str]]


class Ending(StrEnum):
    FINISHED = "FINISHED"
    # One run of one loop went on far too long, and its conditions kept comparing the same values.
    LOOPED = "LOOPED"
    # A warm worker gave up on tests that worked, or waited, far longer than on the original. They may yet have ended.
    SLOW = "SLOW"
    STALLED = "STALLED"
    HUNG = "HUNG"
    OUT_OF_MEMORY = "OUT_OF_MEMORY"
    NOT_VIABLE = "NOT_VIABLE"
    # These two are what pitbridge sees when no reply comes.
    CRASHED = "CRASHED"
    OVERDUE = "OVERDUE"
    # The JVM was ended just before it changed a file that others may be using.
    BLOCKED = "BLOCKED"


class Loader(StrEnum):
    """Where a warm worker gets the project's classes. A new loader has new static fields and application contexts."""

    SAME = "SAME"
    # The same one, with application contexts for this trial alone.
    NEW_CONTEXTS = "NEW_CONTEXTS"
    # A new one for this trial alone.
    THROWAWAY = "THROWAWAY"
    # A new one that the worker keeps in place of the old.
    RENEWED = "RENEWED"
    # A second one that the worker keeps, in which only kills are repeated, so that few tests disturb its static fields.
    SECOND = "SECOND"
    SECOND_RENEWED = "SECOND_RENEWED"

    @property
    def is_new(self) -> bool:
        return self in (Loader.THROWAWAY, Loader.RENEWED, Loader.SECOND_RENEWED)

    @property
    def is_aside(self) -> bool:
        """Whether it is another one than that in which the worker screens."""
        return self in (Loader.THROWAWAY, Loader.SECOND, Loader.SECOND_RENEWED)


class TurnLimit(NamedTuple):
    """Passed once both are."""

    turns: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    """In seconds. The defaults are no limits at all."""

    # A trial in which every thread has waited this long has hung.
    waiting: float = NO_LIMIT_SECONDS
    # After this a warm worker gives up on the trial. With it, a hang too ends only the trial, and spares the JVM.
    patience: float = 0
    hard: float | None = None
    one_loop: tuple[TurnLimit, ...] = ()
    all_turns: tuple[TurnLimit, ...] = ()


@dataclass(frozen=True)
class Trial:
    # In the order in which they run.
    parts: Sequence[Part]
    limits: Limits = Limits()
    mutant: int = ORIGINAL
    loader: Loader = Loader.SAME
    # Every mutant's instruction is observed, and so are static fields, files and ports.
    watches_all: bool = False
    # It starts from the JVM's first defaults with these changes. With None, from those that the last trial left.
    defaults: Mapping[str, str] | None = None
    # One bit for each holder whose digest is wanted, as it is before the tests.
    holders: int = 0
    stops_at_failure: bool = False
    # Plain test methods may be called without their framework.
    may_call_directly: bool = False
    # The framework's session is closed afterwards, as it is after the build's last test.
    ends_session: bool = False
    # First, so that what a failed test did not close is gone from registries that hold it weakly.
    collects_garbage: bool = False
    # First too. Two contexts of one application would clash over its database and its ports.
    closes_contexts: bool = False
    # The build makes no such run. So even on the original, it may change no more files than a mutant may.
    is_made_up: bool = False
    # Tests and groups of whole classes that need not run. A framework that cannot leave them out runs them.
    skipped: Sequence[str] = ()
    # The files and ports that it locks.
    resources: frozenset[int] = frozenset()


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
    defaults: Mapping[str, str] = MappingProxyType({})
    # Where all mutants are watched: the project's files that it read or changed.
    files: Sequence[str] = ()

    @property
    def full_name(self) -> str:
        return f"{self.test_class}.{self.name}" if self.name else self.test_class


class Reply(NamedTuple):
    ending: Ending
    results: Sequence[Result] = ()
    leaked_threads: int = 0
    # One of those threads goes on computing.
    left_busy_thread: bool = False
    # Of the holders that the trial asked for.
    digests: Mapping[int, int] = MappingProxyType({})
    # Where all mutants are watched: "file:", "new:", "read:", "port:", "methods:" or "program:", each with a name.
    uses: Sequence[str] = ()
    # Files that only a mutant changed. They have been put back.
    changed_files: Sequence[str] = ()
    # Where a clean JVM did not finish: the class that was running, and the full name of a test that had long been.
    last_class: str = ""
    long_test: str = ""


class TimeLimit(NamedTuple):
    """In seconds."""

    # Only time in which the JVM had a processor counts, so that a busy machine makes no timeouts.
    busy: float = NO_LIMIT_SECONDS
    clock: float = NO_LIMIT_SECONDS


@dataclass(frozen=True)
class CleanRun:
    """Tests under the build's conditions: in new JVMs, on clean files, with mutants that are on from the start.

    Only whole classes, failures, and tests in which a mutant took effect have results.
    """

    suite: int
    # A single one, with none observed, gets PIT's own class, so nothing shows where it takes effect.
    mutants: Sequence[int]
    # Each has a JVM of its own.
    forks: Sequence[Sequence[Part]]
    # For a class, from its start. With the full name of a test that has run for `LONG_TEST_SECONDS`, from then on.
    limit: Callable[[str, str], TimeLimit] = lambda test_class, long_test: TimeLimit()
    waiting: float = NO_LIMIT_SECONDS
    # Is given each result as it comes, and says whether the run has shown enough.
    is_enough: Callable[[Result], bool] = lambda _: False
    # As for a `Trial`.
    skipped: Sequence[str] = ()
    # The JVM is not tuned for a short life.
    as_built: bool = False
    # It is tuned, but gets the optimising compiler.
    optimises: bool = False
    # Further mutants, which stay off and are only noted where they would take effect.
    observed: Sequence[int] = ()
    # Files that the tests change are not taken for leftovers of an earlier run.
    keeps_old_files: bool = False
    # No other tests at all may run beside it.
    exclusive: bool = False


@dataclass
class History:
    """What earlier trials have left in a warm worker."""

    # What has run on the original, so that no mutant is the first to run it.
    warm_methods: int = 0
    warm_classes: set[str] = field(default_factory=set)
    # During coverage: the digest of each holder that a test has changed.
    state: dict[int, int] = field(default_factory=dict)
    # The tests of the last trial, if that passed on the original.
    last_control: Sequence[int] = ()
    # A mutant has left something in static fields.
    is_spoilt: bool = False
    # Its application contexts were built with a mutant or by another class loader, or have failed to load.
    has_spoilt_contexts: bool = False
    was_renewed: bool = False
    # It has a second class loader, in whose static initialisers no mutant has taken effect.
    has_second_loader: bool = False
    leaked_threads: int = 0
    # New class loaders so far. One that starts an application context counts as several.
    loaders: int = 0
    # It may finish its mutant, but must not get another.
    must_retire: bool = False
