"""The figures of one run, as `summary.json` holds them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pitbridge.model.verdict import Status

SUMMARY_FORMAT = 1


class Cut(StrEnum):
    BUDGET = "budget"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Summary:
    """Scores and bounds are percentages. When `exact`, `low` and `high` equal `score`."""

    score: float
    low: float
    high: float
    exact: bool
    # Detected over covered mutants; None when no mutant is covered.
    test_strength: float | None
    mutants: int
    uncovered: int
    executed: int
    proved: int
    reused: int
    # Measured verdicts by PIT's status name.
    statuses: dict[str, int]
    method: str
    seed: int
    executor: str
    seconds: float
    phases: dict[str, float] = field(default_factory=dict)
    dropped_tests: list[str] = field(default_factory=list)
    flaky_tests: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The limits of two gates, and the worst decision of all: "passed", "failed" or "undecided".
    fail_under: float | None = None
    max_survivors: int | None = None
    gate: str | None = None
    # With --audit and --baseline: what they found.
    audit: dict[str, Any] | None = None
    baseline: dict[str, Any] | None = None
    # Each gate, as `GateResult` has it.
    gates: list[dict[str, Any]] = field(default_factory=list)
    # With --since: what the change was compared with, and what its edited tests leave undetected.
    since: dict[str, Any] | None = None
    # What ended the run before its goal, as a `Cut`.
    cut_short: str | None = None
    # Of the undetected mutants: how many are proved to be equivalent. They count as undetected, as in PIT's score.
    equivalent: int = 0
    # How many of PIT's mutants are in code that no person wrote, by `LeftOut`. They are not among `mutants`.
    left_out: dict[str, int] = field(default_factory=dict)
    format: int = SUMMARY_FORMAT

    @property
    def lacks_most_verdicts(self) -> bool:
        tried = sum(count for status, count in self.statuses.items() if status != Status.NO_COVERAGE)
        return 2 * self.statuses.get(Status.STARTED, 0) > tried
