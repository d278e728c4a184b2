"""Which statements differ between two versions of a source file."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from pitbridge.since.statements import Declaration, Statement, declarations_of_both

# A declaration is paired with an old one by the first of these that the two share. The third finds a renamed method.
_LIKENESSES: tuple[Callable[[Declaration], Hashable], ...] = (
    lambda each: (each.owners, tuple(statement.tokens for statement in each.statements[:1])),
    lambda each: (each.owners, each.name),
    lambda each: tuple(statement.tokens for statement in each.statements[1:-1] or each.statements),
    lambda each: each.name,
)


class Difference(NamedTuple):
    # More has changed than layout and comments.
    is_real: bool
    # All lines, from 1, of the statements that are changed or gone, and of those that are changed or new.
    old_lines: frozenset[int]
    new_lines: frozenset[int]


def difference(old: bytes, new: bytes, is_java: bool) -> Difference:
    before, after = declarations_of_both(old, new, is_java)
    old_tokens, new_tokens = (
        [token for each in side for statement in each.statements for token in statement.tokens]
        for side in (before, after)
    )
    if old_tokens == new_tokens:
        return Difference(False, frozenset(), frozenset())
    old_lines, new_lines = set[int](), set[int]()
    for was, now in _paired(before, after):
        numbers: dict[tuple[str, ...], int] = {}
        sides = ([numbers.setdefault(each.tokens, len(numbers)) for each in side] for side in (was, now))
        for step in Indel.editops(*sides):
            if step.tag == "insert":
                new_lines |= now[step.dest_pos].lines
            else:
                old_lines |= was[step.src_pos].lines
    return Difference(True, frozenset(old_lines), frozenset(new_lines))


def _paired(old: list[Declaration], new: list[Declaration]) -> Iterator[tuple[list[Statement], list[Statement]]]:
    """So a method that has only moved is no change."""
    for likeness in _LIKENESSES:
        alike, unpaired = defaultdict(list), []
        for each in reversed(old):
            alike[likeness(each)].append(each)
        for each in new:
            if partners := alike.get(likeness(each)):
                yield partners.pop().statements, each.statements
            else:
                unpaired.append(each)
        old, new = [each for left in alike.values() for each in reversed(left)], unpaired
    yield from ((each.statements, []) for each in old)
    yield from (([], each.statements) for each in new)
