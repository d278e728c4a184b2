"""A request to a worker to run some tests, its reply, and what such trials leave behind in the worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from pitbridge.model.coverage import JVM_DEFAULTS, Sharing

ORIGINAL = -1
NO_LIMIT_SECONDS = 1e9
# In the text of a failure that a test's own time limit caused.
SIGNS_OF_A_TIME_LIMIT = ("TestTimedOutException", "ThreadTimeoutException", "timed out after", "exceeded timeout")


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
    # The digest of the JVM defaults with which it starts. With one, its own changes to them are undone.
    defaults: int | None = None
    stops_at_failure: bool = False
    # The worker takes a snapshot of each holder that a test changes.
    keeps_state: bool = False
    # Plain test methods may be called without their framework.
    may_call_directly: bool = False
    # A long computation ends it as SLOW, and its JVM with it, unless it has changed something outside.
    yields_computations: bool = False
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
    # The digests, at its end, of the holders that it changed and of which a snapshot was taken.
    kept: Mapping[int, int] = MappingProxyType({})
    floods: bool = False


class Reply(NamedTuple):
    ending: Ending
    results: Sequence[Result] = ()
    leaked_threads: int = 0
    # The last digest of each holder that the trial changed.
    state_left: Mapping[int, int] = MappingProxyType({})
    # Where all mutants are watched: "file:", "read:", "port:" or "program:", each with a name.
    # In a new class loader: "context:" if Spring built one for it.
    uses: Sequence[str] = ()
    # Files that only the mutant changed. They have been put back.
    changed_files: Sequence[str] = ()
    # False if some static state was too large for its digest.
    saw_all_state: bool = True
    # One bit for each holder in `state_left` that another class's initialiser has used.
    inputs_of_initialisers: bytes = b""


@dataclass
class History:
    """What earlier trials have left in a worker."""

    is_optimising: bool = False
    # What has run on the original, so that no mutant is the first to run it.
    warm_methods: int = 0
    warm_classes: set[str] = field(default_factory=set)
    # The digest of each holder that a test has changed.
    state: dict[int, int] = field(default_factory=dict)
    # The sum of the changes to the JVM's defaults that have stayed.
    defaults: int = 0
    # The holders that a mutant has changed, each with the digest to go back to.
    spoilt: dict[int, int] = field(default_factory=dict)
    # Holders with the digests of their snapshots.
    snapshots: set[tuple[int, int]] = field(default_factory=set)
    # The `writes` and `kept` of each test that has run here on the original, from the build's state.
    recorded: dict[int, tuple[Mapping[int, int], Mapping[int, int]]] = field(default_factory=dict)
    # How often a try has found recording more of them too costly.
    states_done_without: int = 0
    leaked_threads: int = 0
    # New class loaders so far, with a Spring context counted as several.
    loaders: int = 0
    # It may finish its mutant, but must not get another.
    must_retire: bool = False

    def can_restore(self, holder: int, digest: int) -> bool:
        return not digest or (holder, digest) in self.snapshots

    def add(self, reply: Reply, keeps_defaults: bool) -> None:
        """Of a trial on the worker's own classes."""
        self.state |= {holder: digest for holder, digest in reply.state_left.items() if holder != JVM_DEFAULTS}
        self.snapshots.update(pair for result in reply.results for pair in result.kept.items())
        if keeps_defaults:
            self.defaults = (self.defaults + reply.state_left.get(JVM_DEFAULTS, 0)) % 2**64
