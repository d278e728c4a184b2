"""A compiled class's instructions, as Listing.java writes them. A *position* is a place in `Method.code`."""

from bisect import bisect_left

from msgspec import Struct

# The numbers are those of the JVM specification.
ZERO_JUMPS = range(153, 159)
NULL_JUMPS = (198, 199)
CONDITIONAL_JUMPS = frozenset({*range(153, 167), *NULL_JUMPS})
LONG_COMPARISON = 148
REAL_COMPARISONS = range(149, 153)
SWITCHES = (170, 171)
VALUE_RETURNS = range(172, 177)
CALLS = range(182, 186)
# goto, the switches, the returns and athrow.
_WITHOUT_FALLING_THROUGH = frozenset({167, *SWITCHES, *range(172, 178), 191})


class Instruction(Struct, array_like=True, frozen=True):
    # PIT's.
    index: int
    opcode: int
    line: int
    # The positions that it jumps to. A switch's default is the last.
    targets: list[int]
    # Of a method, a field or a lambda's body. For a constant, its value.
    name: str = ""
    descriptor: str = ""
    owner: str = ""

    @property
    def falls_through(self) -> bool:
        return self.opcode not in _WITHOUT_FALLING_THROUGH

    @property
    def jump_condition(self) -> str:
        """The operator under which a conditional jump is taken."""
        if self.opcode in NULL_JUMPS:
            return ("==", "!=")[self.opcode - NULL_JUMPS[0]]
        return ("==", "!=", "<", ">=", ">", "<=")[(self.opcode - ZERO_JUMPS[0]) % 6]


class Method(Struct, array_like=True, frozen=True):
    name: str
    descriptor: str
    code: list[Instruction]
    # Each handler's position, and the class that it catches. That is empty for a `finally`.
    handlers: list[tuple[int, str]]

    def positions(self, indexes: str) -> list[int]:
        """Of a mutant's instructions."""
        return [bisect_left(self.code, int(index), key=lambda each: each.index) for index in indexes.split()]

    def follows_comparison(self, position: int) -> bool:
        """Whether this is a jump on the sign that a comparison of longs or reals has left."""
        before = self.code[position - 1].opcode
        return self.code[position].opcode in ZERO_JUMPS and (before == LONG_COMPARISON or before in REAL_COMPARISONS)
