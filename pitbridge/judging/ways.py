"""The ways to run a mutant, cheapest first."""

from collections.abc import Sequence
from enum import Enum, auto


class Way(Enum):
    # Switched on in a JVM that has run other mutants.
    WARM = auto()
    # In such a JVM, with the project's static fields set back to those of some place in the build's order.
    RESTORED = auto()
    # In such a JVM, with the project's classes and tests loaded anew, so that their static state starts afresh.
    NEW_LOADER = auto()
    NEW_JVM = auto()
    # A new JVM in which nothing is recorded, so that the mutant takes the time that it takes in the build.
    TIMED_JVM = auto()


class NeedsNewLoader(Exception):
    """Restoring static state does not work for these tests, or cannot settle this mutant."""

    def __init__(self, failed: int | None = None) -> None:
        # The test that failed on the original, if that is the reason.
        self.failed = failed


class NeedsNewJvm(Exception):
    """A JVM that has run other mutants cannot settle this one, for the reason given."""

    def __init__(
        self, reason: str, tests: Sequence[int] = (), *, any_test: bool = False, in_context: bool = False
    ) -> None:
        super().__init__(reason)
        # The tests in doubt. Without any, all are.
        self.tests = tests
        # Its effect goes where pitbridge cannot follow it, so any later test may see it.
        self.any_test = any_test
        # What hides it is an application context, so a new one would do as well.
        self.in_context = in_context


class TooSlow(NeedsNewJvm):
    def __init__(self, tests: Sequence[int]) -> None:
        super().__init__("it does far more work than the original, and was timed without probes", tests)
