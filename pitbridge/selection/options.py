"""How to choose mutants, and how many. The command line imports this at start-up, so it needs no library."""

import math
from dataclasses import dataclass
from enum import StrEnum

from pitbridge.runtime.errors import UsageError

DEFAULT_MARGIN = 2.0
NOMINAL_CHARACTERISTICS = ("mutator", "opcode", "return_type", "class", "method")
NUMERIC_CHARACTERISTICS = (
    "distance",
    "covering_tests",
    "local_variables",
    "in_try_catch",
    "in_finally",
    "block",
    "line",
)
THESIS_CHARACTERISTICS = NOMINAL_CHARACTERISTICS + NUMERIC_CHARACTERISTICS
CHARACTERISTICS = (*THESIS_CHARACTERISTICS, "infecting_tests", "steps")


class Method(StrEnum):
    BALANCED = "balanced"
    WARD = "ward"
    COMPLETE = "complete"
    FCM = "fcm"
    RANDOM = "random"


@dataclass(frozen=True)
class Selection:
    method: Method = Method.BALANCED
    seed: int = 1
    leave_out: tuple[str, ...] = ()
    # For fcm: a cluster's reach, where every characteristic spans 0 to 1, and how far clusters overlap.
    radius: float = 0.5
    fuzzifier: float = 2.0

    def __post_init__(self) -> None:
        if unknown := [name for name in self.leave_out if name not in CHARACTERISTICS]:
            raise UsageError(
                f"there is no characteristic named {', '.join(unknown)}", f"Choose from {', '.join(CHARACTERISTICS)}."
            )
        if set(THESIS_CHARACTERISTICS) <= set(self.leave_out):
            raise UsageError("no characteristic is left to cluster by", "Keep one, or use --method random.")
        if not 0.01 <= self.radius <= 10:
            raise UsageError(f"the radius is {self.radius:g}", "Give a radius from 0.01 to 10, such as 0.5.")
        if not 1.1 <= self.fuzzifier <= 10:
            raise UsageError(f"the fuzzifier is {self.fuzzifier:g}", "Give a fuzzifier from 1.1 to 10, such as 2.")


@dataclass(frozen=True)
class Goal:
    """When to stop. A gate adds to a share or a margin: the run goes on until both are settled."""

    # Of covered mutants, above 0 and up to 1.
    share: float | None = None
    # The interval's largest half-width, in points.
    margin: float | None = None
    budgeted: bool = False
    # In percent.
    fail_under: float | None = None

    def __post_init__(self) -> None:
        if self.share is not None and self.margin is not None:
            raise UsageError("both a share and a margin were given", "Give one of --share, --margin and --all.")
        if self.share is not None and not 0 < self.share <= 1:
            raise UsageError(f"the share is {100 * self.share:g}%", "Give a share above 0% and up to 100%.")
        if self.margin is not None and not (self.margin > 0 and math.isfinite(self.margin)):
            raise UsageError(
                f"the margin is {self.margin:g}", "Give a margin above 0 points, or --all for the exact score."
            )
        if self.fail_under is not None and not 0 <= self.fail_under <= 100:
            raise UsageError(f"the gate's threshold is {self.fail_under:g}", "Give a score from 0 to 100.")

    def or_default(self, method: Method) -> "Goal":
        """An empty goal means the default margin, except for fcm, which then runs one mutant of each cluster."""
        return Goal(margin=DEFAULT_MARGIN) if self == Goal() and method != Method.FCM else self
