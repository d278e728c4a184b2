"""A compiled class's instructions, as Listing.java writes them. A *position* is a place in `Method.code`."""

import re
from bisect import bisect_left
from enum import IntFlag
from functools import cached_property
from itertools import groupby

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
LOADS, STORES = range(21, 26), range(54, 59)
INCREMENT, GOTO, RETURN, THROW, NEW = 132, 167, 177, 191, 187
GET_STATIC, PUT_STATIC, GET_FIELD, PUT_FIELD = range(178, 182)
STATIC_CALL, DYNAMIC_CALL = 184, 186
# Arithmetic as Java spells it. Each operator has a form for each type of number.
OPERATORS = {
    **{96 + 4 * place + form: operator for place, operator in enumerate("+-*/%") for form in range(4)},
    **{120 + 2 * place + form: each for place, each in enumerate(["<<", ">>", ">>>", *"&|^"]) for form in range(2)},
}
# What PIT's Math operator puts in place of each.
OTHER_OPERATOR = dict(zip([*"+-*/%&|^", "<<", ">>", ">>>"], [*"-+/**|&&", ">>", "<<", "<<"], strict=True))
NEGATIONS = range(116, 120)
# Uses of arrays, whole-number divisions, uses of fields, calls, making objects, and casts.
_MAY_THROW = frozenset({*range(46, 54), *range(79, 87), 108, 109, 112, 113, *range(178, 193), 194, 197})
# goto, the switches, the returns and athrow.
_WITHOUT_FALLING_THROUGH = frozenset({167, *SWITCHES, *range(172, 178), 191})


class Access(IntFlag):
    PUBLIC = 0x1
    PRIVATE = 0x2
    PROTECTED = 0x4
    STATIC = 0x8
    SYNTHETIC = 0x1000


class Instruction(Struct, array_like=True, frozen=True):
    # PIT's.
    index: int
    opcode: int
    line: int
    # The positions that it jumps to. A switch's default is the last.
    targets: list[int]
    # Of a method, a field or a lambda's body. For a number or an increment, its value.
    name: str = ""
    # For a constant from the pool: "Integer", "Long", "String", "empty String" and so on.
    descriptor: str = ""
    owner: str = ""
    # The number of the local variable that it reads or writes.
    variable: int = -1

    @property
    def falls_through(self) -> bool:
        return self.opcode not in _WITHOUT_FALLING_THROUGH

    @property
    def may_throw(self) -> bool:
        return self.opcode in _MAY_THROW

    @property
    def jump_condition(self) -> str:
        """The operator under which a conditional jump is taken."""
        if self.opcode in NULL_JUMPS:
            return ("==", "!=")[self.opcode - NULL_JUMPS[0]]
        return ("==", "!=", "<", ">=", ">", "<=")[(self.opcode - ZERO_JUMPS[0]) % 6]


class Method(Struct, array_like=True, frozen=True, dict=True):
    """Its control flow is worked out once, since a long method has hundreds of mutants."""

    name: str
    descriptor: str
    code: list[Instruction]
    # Each handler's position, and the class that it catches. That is empty for a `finally`.
    handlers: list[tuple[int, str]]
    # The JVM's flags. None in a listing of format 2, whose instructions also lack most operands.
    access: int | None = None

    def has(self, flags: Access) -> bool:
        """Any of them."""
        return bool((self.access or 0) & flags)

    def fields(self, opcode: int) -> set[str]:
        """The names of those that it reads or writes with this instruction."""
        return {each.name for each in self.code if each.opcode == opcode}

    def successors(self, position: int) -> list[int]:
        """Without the handlers."""
        instruction = self.code[position]
        return list(dict.fromkeys([*instruction.targets, *([position + 1] if instruction.falls_through else [])]))

    @cached_property
    def predecessors(self) -> list[list[int]]:
        """For each position."""
        before: list[list[int]] = [[] for _ in self.code]
        for position in range(len(self.code)):
            for successor in self.successors(position):
                before[successor].append(position)
        return before

    @cached_property
    def jump_targets(self) -> frozenset[int]:
        return frozenset(target for each in self.code for target in each.targets)

    @cached_property
    def live_variables(self) -> list[list[int]]:
        """For each position, those that a later instruction or a handler may read. To be safe, it disregards stores."""
        live: list[list[int]] = [[] for _ in self.code]
        loads = [(each.variable, at) for at, each in enumerate(self.code) if each.opcode in LOADS]
        for variable, own in groupby(sorted(loads), lambda load: load[0]):
            reaching, waiting = set(), [at for _, at in own]
            while waiting:
                if (at := waiting.pop()) not in reaching:
                    reaching.add(at)
                    waiting += self.predecessors[at]
            is_read_by_a_handler = any(start in reaching for start, _ in self.handlers)
            for at in range(len(self.code)) if is_read_by_a_handler else reaching:
                live[at].append(variable)
        return live

    def positions(self, indexes: str) -> list[int]:
        """Of a mutant's instructions."""
        return [bisect_left(self.code, int(index), key=lambda each: each.index) for index in indexes.split()]

    def follows_comparison(self, position: int) -> bool:
        """Whether this is a jump on the sign that a comparison of longs or reals has left."""
        before = self.code[position - 1].opcode
        return self.code[position].opcode in ZERO_JUMPS and (before == LONG_COMPARISON or before in REAL_COMPARISONS)


def parameter_types(descriptor: str) -> list[str]:
    return re.findall(r"\[*(?:L[^;]+;|\w)", descriptor[1 : descriptor.index(")")])


def return_type(descriptor: str) -> str:
    return descriptor.partition(")")[2]
