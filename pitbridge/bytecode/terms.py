"""Symbolic values, and what the branches taken so far have shown about them."""

import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from pitbridge.model.listing import OPERATORS

LARGEST_TERM = 60
# For each condition, the signs of `left - right` under which it holds.
SIGNS = {"==": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
ANY_SIGN = frozenset({-1, 0, 1})
SIZE, CHARACTER, INDEX = "size", "character", "index"
INT_ADD, INT_SUBTRACT, INT_MULTIPLY, INT_DIVIDE, INT_NEGATE, INT_AND, INT_TO_LONG = 96, 100, 104, 108, 116, 126, 133
_LARGEST_INT, _LARGEST_LONG = 2**31 - 1, 2**63 - 1
_FOLDED: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}


class TooHard(Exception):
    """The analysis gives up, and proves nothing."""


class Term(NamedTuple):
    # An opcode, or any other name for what is done with the operands.
    kind: Hashable
    operands: tuple["Value", ...] = ()
    # SIZE, CHARACTER or INDEX, where the Java language or its library bounds the value.
    range: str = ""
    size: int = 1


# A known int or long is a plain number. Null is 0 too, since the verifier keeps the types apart.
Value = Term | int


def term(kind: Hashable, *operands: Value, range: str = "") -> Value:
    """Works out whole-number arithmetic on known values, unless it overflows."""
    if isinstance(kind, int) and (folded := _folded(kind, operands)) is not None:
        return folded
    size = 1 + sum(each.size if isinstance(each, Term) else 1 for each in operands)
    if size > LARGEST_TERM:
        raise TooHard
    return Term(kind, operands, range, size)


def _folded(opcode: int, operands: tuple[Value, ...]) -> Value | None:
    numbers = [each for each in operands if isinstance(each, int)]
    if opcode in (INT_NEGATE, INT_NEGATE + 1, INT_TO_LONG) and numbers and abs(numbers[0]) <= _LARGEST_INT:
        return numbers[0] if opcode == INT_TO_LONG else -numbers[0]
    # Of each operator's four forms, the last two are for floats and doubles.
    if opcode not in OPERATORS or (opcode < INT_NEGATE and opcode % 4 > 1):
        return None
    sign, (left, right) = OPERATORS[opcode], operands
    if len(numbers) == 2 and sign in _FOLDED and abs(value := _FOLDED[sign](*numbers)) <= _LARGEST_INT:
        return value
    if right == (1 if sign in "*/" else 0) and sign not in "%&":
        return left
    return 0 if sign == "-" and left == right else right if sign == "+" and left == 0 else None


@dataclass
class Facts:
    """About whole numbers and references. Floats get none, since 0.0 equals -0.0 and NaN equals nothing."""

    _signs: dict[tuple[Value, Value], frozenset[int]] = field(default_factory=dict)
    _equal: dict[Value, Value] = field(default_factory=dict)

    def signs(self, left: Value, right: Value) -> frozenset[int]:
        """Those that `left - right` can have."""
        left, right = self.simplest(left), self.simplest(right)
        if left == right:
            return frozenset({0})
        (low, high), (other_low, other_high) = self.bounds(left), self.bounds(right)
        possible = {-1: low < other_high, 0: low <= other_high and other_low <= high, 1: high > other_low}
        return frozenset(sign for sign in self._signs.get((left, right), ANY_SIGN) if possible[sign])

    def assume(self, left: Value, signs: set[int] | frozenset[int], right: Value) -> bool:
        """False if that contradicts what is known."""
        left, right = self.simplest(left), self.simplest(right)
        remaining = self.signs(left, right) & signs
        self._signs[left, right], self._signs[right, left] = remaining, frozenset(-each for each in remaining)
        if remaining == {0} and left != right:
            simpler, other = sorted((left, right), key=lambda each: each.size if isinstance(each, Term) else 0)
            self._equal[other] = simpler
        return bool(remaining)

    def simplest(self, value: Value) -> Value:
        """One spelling for all values that are known to be equal."""
        if isinstance(value, Term) and self._equal and value not in self._equal:
            value = term(value.kind, *map(self.simplest, value.operands), range=value.range)
        return self.simplest(self._equal[value]) if value in self._equal else value

    def bounds(self, value: Value, largest_size: int = _LARGEST_INT) -> tuple[int, int]:
        if isinstance(value, int):
            return value, value
        low, high = self._bounds_by_form(value, largest_size)
        for (left, right), signs in self._signs.items():
            if left == value and isinstance(right, int):
                low = low if -1 in signs else max(low, right + (0 not in signs))
                high = high if 1 in signs else min(high, right - (0 not in signs))
        return low, high

    def _bounds_by_form(self, value: Term, largest_size: int) -> tuple[int, int]:
        if value.range:
            return {SIZE: (0, largest_size), CHARACTER: (0, 0xFFFF), INDEX: (-1, largest_size)}[value.range]
        unbounded = -_LARGEST_LONG - 1, _LARGEST_LONG
        if value.kind not in (INT_ADD, INT_SUBTRACT, INT_MULTIPLY, INT_DIVIDE, INT_AND):
            return unbounded
        left, right = (self.bounds(each, largest_size) for each in value.operands)
        if value.kind == INT_AND:
            masks = [high for low, high in (left, right) if low >= 0]
            return (0, min(masks)) if masks else unbounded
        if value.kind == INT_DIVIDE:
            return (0, left[1] // right[0]) if left[0] >= 0 and right[0] > 0 else unbounded
        corners = [_FOLDED[OPERATORS[value.kind]](one, other) for one in left for other in right]
        return (min(corners), max(corners)) if max(map(abs, corners)) <= _LARGEST_INT else unbounded
