"""What the user asked for. The command line imports this at start-up, so it needs no library."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

DEFAULT_OUT = Path("target", "pitbridge")
_HAS_A_VALUE = re.compile(r"[^=]*=(?!(true|false)$)")


class ExecutorKind(StrEnum):
    WARM = "warm"
    PIT = "pit"
    BUILD = "build"


@dataclass(frozen=True)
class Targets:
    """Everything that decides which mutants and tests an export holds."""

    classes: tuple[str, ...] = ()
    excluded_classes: tuple[str, ...] = ()
    excluded_tests: tuple[str, ...] = ()
    mutators: tuple[str, ...] = ()
    skip_failing_tests: bool = False
    build_arguments: tuple[str, ...] = ()
    excluded_methods: tuple[str, ...] = ()
    avoided_calls: tuple[str, ...] = ()
    # Besides those of `mvn test` or `gradle test`: "failsafe", or the names of Gradle's tasks.
    test_tasks: tuple[str, ...] = ()
    # Exactly PIT's mutants, with those in code that no person wrote.
    pit_mutants: bool = False

    @property
    def arguments_with_values(self) -> list[str]:
        """Each up to its `=`. The value can be a password."""
        return [found[0] for each in self.build_arguments if (found := _HAS_A_VALUE.match(each))]


@dataclass(frozen=True)
class Settings:
    project: Path
    out: Path
    jobs: int = 1
    targets: Targets = field(default_factory=Targets)
    executor: ExecutorKind = ExecutorKind.WARM
    fresh: bool = False
    # The address of a Dask scheduler.
    scheduler: str | None = None
    # Seconds for the whole command.
    budget: float | None = None
    # The folder in which a running build has described its modules, so that none need be started.
    described: Path | None = None
