"""Failures that are the user's to fix, and the exit codes. Any other exception is a bug in pitbridge."""

import textwrap
from collections.abc import Iterable, Sequence
from enum import IntEnum

MOST_DETAILS_SHOWN = 20


class ExitCode(IntEnum):
    DONE = 0
    GATE_FAILED = 1
    USAGE = 2
    BUILD = 3
    GATE_UNDECIDED = 4
    BUG = 70
    INTERRUPTED = 130


class UserError(Exception):
    """Says what happened, with optional lines of evidence, and what to do next."""

    exit_code: ExitCode

    def __init__(self, cause: str, next_step: str, details: Iterable[str] = ()) -> None:
        self.cause = cause
        self.next_step = next_step
        self.details = list(details)
        shown = self.details[:MOST_DETAILS_SHOWN]
        if len(self.details) > len(shown):
            shown.append(f"and {len(self.details) - len(shown)} more")
        super().__init__("\n".join([cause, *(textwrap.indent(each, "  ") for each in shown), next_step]))


class UsageError(UserError):
    """Wrong usage or input."""

    exit_code = ExitCode.USAGE


class BuildError(UserError):
    """The project's build or tests fail without any mutant."""

    exit_code = ExitCode.BUILD


class OutOfTime(UsageError):
    def __init__(self, running_tests: Sequence[str] = ()) -> None:
        """`running_tests` are those that the coverage run was still waiting for."""
        more = ", or leave out a slow class with --exclude-tests" if running_tests else ""
        super().__init__(
            "the budget ended before the first estimate",
            f"Give a larger --budget{more}. The next run goes on from the coverage and the verdicts so far.",
            [f"{name} was still running, without any mutant" for name in running_tests],
        )


class NothingToJudge(Exception):
    """No failure: a change touches no mutant. The text says why."""

    def __init__(self, reason: str, is_open: bool = False) -> None:
        """It `is_open` if code has changed that cannot be mutated, so that no gate can pass."""
        super().__init__(reason)
        self.is_open = is_open
