"""Bytecode has lines but no columns, so instructions are matched with source by their order on a line."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar


class OnLines(Protocol):
    @property
    def lines(self) -> range: ...


Item = TypeVar("Item")
Operation = TypeVar("Operation", bound=OnLines)
# Past this many steps, the search for all alignments of one statement is not worth its time.
MOST_STEPS = 1_000_000


def possible_places(
    items: Sequence[Item], optional: Sequence[bool], fits: Callable[[Item, int], bool]
) -> list[set[int]]:
    """For each item, its places over all alignments. An alignment keeps the order, and fills every place that is not
    optional. Without any alignment, each item has no place."""
    spare = len(optional) - len(items)
    if len(items) * (spare + 1) ** 2 > MOST_STEPS:
        return [set() for _ in items]
    steps: list[list[tuple[int, int]]] = []
    starts = {0}
    for number, item in enumerate(items):
        steps.append([])
        for start in starts:
            for place in range(start, number + spare + 1):
                if fits(item, place):
                    steps[-1].append((start, place))
                if not optional[place]:
                    break
        starts = {place + 1 for _, place in steps[-1]}
    ends = {start for start in starts if all(optional[start:])}
    places = []
    for taken in reversed(steps):
        places.append({place for _, place in taken if place + 1 in ends})
        ends = {start for start, place in taken if place + 1 in ends}
    return places[::-1]


def sharing_lines(operations: list[Operation]) -> Iterator[tuple[range, list[Operation]]]:
    """Groups whose lines overlap, each in the compiler's order. A mismatch in one cannot spoil another."""
    lines, group = range(0), list[int]()
    for place in sorted(range(len(operations)), key=lambda each: operations[each].lines.start):
        own = operations[place].lines
        if group and own.start >= lines.stop:
            yield lines, [operations[each] for each in sorted(group)]
            group = []
        lines = range(lines.start, max(lines.stop, own.stop)) if group else own
        group.append(place)
    if group:
        yield lines, [operations[each] for each in sorted(group)]
