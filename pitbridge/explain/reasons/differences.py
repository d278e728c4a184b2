"""Compares a test's traces on the original and on the mutant. Only values that repeat themselves are compared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from pitbridge.model.trace import Exit, Trace

Value = TypeVar("Value")
# In a state, for a value that differs between runs of the same code. No value is spelt so.
VARIES = ""
ABSENT = "nothing"


class Difference(NamedTuple):
    original: Exit
    mutated: Exit
    # Of the first value that differs.
    path: str

    @property
    def root(self) -> str:
        return self.path.partition(".")[0].partition("[")[0]

    @property
    def values(self) -> tuple[str, str]:
        """The original's, and the mutant's."""
        return self.original.state.get(self.path, ABSENT), self.mutated.state.get(self.path, ABSENT)


def steady(runs: Sequence[Trace]) -> Trace | None:
    """What all the runs agree on. None if the test does not even reach the mutant in the same way each time."""
    first = runs[0]
    if any((run.visits, run.infections) != (first.visits, first.infections) for run in runs):
        return None
    return replace(
        first,
        operands=_shared([run.operands for run in runs]) or [],
        infecting=_shared([run.infecting for run in runs]),
        nearest=_shared([run.nearest for run in runs]),
        arguments=_shared([run.arguments for run in runs]),
        printed=first.printed if _shared([run.printed for run in runs]) is not None else "\0",
        exits=_steady_exits([run.exits for run in runs]),
        calls=_steady_exits([run.calls for run in runs]),
    )


def printed_differs(original: Trace, mutated: Trace) -> bool:
    return "\0" not in (original.printed, mutated.printed) and original.printed != mutated.printed


def same_calls(originals: Sequence[Exit], mutated: Sequence[Exit]) -> Iterator[tuple[Exit, Exit]]:
    """Calls from outside the project, in pairs, for as long as the test takes the same course."""
    by_ordinal = {each.ordinal: each for each in mutated}
    for original in originals:
        if other := by_ordinal.get(original.ordinal):
            if (other.method, other.caller) != (original.method, original.caller):
                return
            yield original, other


def same_exits(originals: Sequence[Exit], mutated: Sequence[Exit]) -> Iterator[tuple[Exit, Exit]]:
    """Calls that were open at an infection, in pairs, for as long as they are the same calls."""
    for original, other in zip(originals, mutated, strict=False):
        if _identity(original) != _identity(other):
            return
        yield original, other


def differences(original: Exit, mutated: Exit) -> Iterator[Difference]:
    """The first under each root."""
    if original.ending != mutated.ending:
        yield Difference(original, mutated, "result")
        return
    roots = set()
    # Where values were cut off or vary, a path that one side lacks says nothing.
    has_all_paths = not any(each.is_cut or VARIES in each.state.values() for each in (original, mutated))
    for path in original.state | mutated.state:
        difference = Difference(original, mutated, path)
        one, other = difference.values
        is_known = VARIES not in (one, other) and (has_all_paths or ABSENT not in (one, other))
        if is_known and one != other and difference.root not in roots:
            roots.add(difference.root)
            yield difference


def _steady_exits(runs: list[list[Exit]]) -> list[Exit]:
    kept = []
    for exits in zip(*runs, strict=False):
        if _shared([(_identity(each), each.ending) for each in exits]) is None:
            break
        first = exits[0]
        state = {path: _shared([each.state.get(path) for each in exits]) or VARIES for path in first.state}
        kept.append(replace(first, state=state, is_whole=first.is_whole and VARIES not in state.values()))
    return kept


def _identity(call: Exit) -> tuple[str, int, int]:
    return call.method, call.ordinal, call.infection


def _shared(values: Sequence[Value]) -> Value | None:
    return values[0] if all(each == values[0] for each in values) else None
