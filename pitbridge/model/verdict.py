"""What became of a mutant, and how that is known."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    """PIT's names."""

    KILLED = "KILLED"
    TIMED_OUT = "TIMED_OUT"
    MEMORY_ERROR = "MEMORY_ERROR"
    RUN_ERROR = "RUN_ERROR"
    NON_VIABLE = "NON_VIABLE"
    EQUIVALENT = "EQUIVALENT"
    SURVIVED = "SURVIVED"
    NO_COVERAGE = "NO_COVERAGE"
    # Tried without reaching a verdict. It never counts as detected.
    STARTED = "STARTED"


UNDETECTED = frozenset({Status.SURVIVED, Status.NO_COVERAGE})
DETECTED = frozenset(Status) - UNDETECTED - {Status.STARTED}


# The note of a verdict that PIT's own JVMs gave, and that the build may not share.
ONLY_PITS = "only PIT's verdict: the mutant's effect can outlive one test, and PIT runs each singly"
# How the note of a kill begins, if a warm worker did not find it.
JUDGED_ALONE = "judged alone in a clean JVM"
# How the note of a survivor begins, if no test could detect it. The proof follows.
EQUIVALENT = "equivalent, because"
# The note of a mutant whose survival no longer stands. It has the status `STARTED` until it is judged again.
SURVIVED_BEFORE = "survived before the last change"


class Source(StrEnum):
    RUN = "run"
    REUSED = "reused"
    UNCOVERED = "uncovered"
    PROVED = "proved"
    INFERRED = "inferred"


class Pending(StrEnum):
    """What is left to do for a mutant that the screen has not killed."""

    POOL = "pool"
    # A try in a clean JVM, which will take long and will most likely kill it.
    SLOW_KILL = "slow kill"
    # A try in a clean JVM for any other reason.
    DOUBT = "doubt"


@dataclass(frozen=True)
class TestRecord:
    """What kills rest on, by the tests' full names."""

    # Seen both to pass and to fail on the same code.
    flaky: frozenset[str] = frozenset()
    # Repeated often enough without varying. That is asked of killers once any test is flaky.
    proven: frozenset[str] = frozenset()

    def __or__(self, other: "TestRecord") -> "TestRecord":
        return TestRecord(self.flaky | other.flaky, self.proven | other.proven)

    def __sub__(self, other: "TestRecord") -> "TestRecord":
        return TestRecord(self.flaky - other.flaky, self.proven - other.proven)


@dataclass(frozen=True)
class Verdict:
    status: Status
    source: Source = Source.RUN
    killing_test: str = ""
    seconds: float = 0.0
    # Why there is no verdict, or why the mutant was judged alone.
    note: str = ""
    # For a kill, one bit for each method that it depends on. None if that is unknown.
    footprint: bytes | None = None
    # For a survivor that must be confirmed again after an edit: the test classes that the screen need not try.
    passed_classes: tuple[str, ...] = ()
    # Files that the mutant changed or deleted, and that were put back.
    changed_files: tuple[str, ...] = ()


REVOKED = Verdict(Status.STARTED, note="its kill was yet to be checked again, since a test has varied")
LEFT_OPEN = Verdict(Status.STARTED, note="left open, since it is slow to judge and the margin is met without it")
UNCOVERED = Verdict(Status.NO_COVERAGE, Source.UNCOVERED)
# What `watch` shows of a mutant that waits for a pool. It is never stored.
UNCONFIRMED = Verdict(Status.SURVIVED, note="not yet confirmed by a run of the whole suite")
