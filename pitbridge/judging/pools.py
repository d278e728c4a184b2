"""The mutants that wait for confirmation, and the runs that they share."""

from dataclasses import dataclass, field
from functools import cached_property


@dataclass(eq=False)
class Member:
    """A mutant that the screen left alive, in one suite.

    To survive, it must pass the units that it infects with no other member hiding it, and take effect in a passing
    run of the whole suite. One run can show both.
    """

    mutant: int
    suite: int
    # The tests and groups that reach it, and those of them that it infects.
    covering: list[int]
    infecting: list[int]
    # The units of those that it infects, or else of those that reach it.
    own_units: frozenset[int]
    # What it adds to a run, if it was seen to be slow and yet to pass.
    extra_seconds: float = 0
    # The units that it has passed with nothing to hide it.
    passed: frozenset[int] = frozenset()
    has_passed_whole: bool = False
    # The mutants that it must not meet again: they have failed together with it, or left it without any effect.
    apart_from: set[int] = field(default_factory=set)
    # Those that may have hidden it in one of its own units.
    hiders: set[int] = field(default_factory=set)
    # In how many runs that has happened.
    disputes: int = 0
    # It infects no test, and yet was seen to differ from the original in a clean JVM.
    varies: bool = False

    @cached_property
    def infected(self) -> frozenset[int]:
        return frozenset(self.infecting)

    @property
    def open_units(self) -> frozenset[int]:
        return self.own_units - self.passed

    @property
    def is_on(self) -> bool:
        """Whether the mutant is switched on in its pool.

        One that infects no test stays off and is only observed, since it could hide another member's change.
        """
        return bool(self.infecting) or self.varies


@dataclass
class Pool:
    members: list[Member]
    units: frozenset[int]
    is_whole: bool

    @property
    def precedes_whole_run(self) -> bool:
        return not self.is_whole and not all(each.has_passed_whole for each in self.members)
