"""What one trial did at a mutant's instruction and after it, as Trace.java records it. Values are text."""

from msgspec import Struct


class Caller(Struct, rename="camel"):
    """The innermost method of the tests that led to a call."""

    class_name: str
    line: int
    # No library stands between it and the call.
    is_direct: bool
    file: str = ""


class Exit(Struct, rename="camel"):
    """The end of a call to one of the project's methods."""

    # With its class before it.
    method: str
    # For a call from outside the project, how many such calls came before.
    ordinal: int
    # The first infection during the call, counted from 1. 0 if there was none.
    infection: int
    # "returned" a value, "ended" without one, or "threw".
    ending: str
    # By path. The paths start with `result`, `this`, `argument1` and so on, and `static`.
    state: dict[str, str]
    # No value was left out of `state`.
    is_whole: bool
    caller: Caller | None = None
    # Reading ended early, so a path that `state` lacks may still exist.
    is_cut: bool = False


class Trace(Struct):
    visits: int
    infections: int
    # The first few different pairs.
    operands: list[tuple[str, str]]
    # Of the calls that were open at an infection, in the order of their ends.
    exits: list[Exit]
    # The calls from outside the project, from the first infection on.
    calls: list[Exit]
    printed: str
    # The operands at the first infection; and the two that were nearest to each other.
    infecting: tuple[str, str] | None = None
    nearest: tuple[str, str] | None = None
    distance: float = 0.0
    # At the first visit, for a call.
    arguments: list[str] | None = None
    # The visits at which the original takes its conditional jump.
    jumps: int = 0
