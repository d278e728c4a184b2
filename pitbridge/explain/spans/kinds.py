"""Kinds of operation, which an instruction and the source that it was compiled from have in common.

Besides those named here, there is one for each arithmetic operator, method name, class, field name and constant.
"""

import re

from pitbridge.model.listing import (
    CALLS,
    CONDITIONAL_JUMPS,
    DYNAMIC_CALL,
    NEGATIONS,
    OPERATORS,
    PUT_FIELD,
    SWITCHES,
    VALUE_RETURNS,
    Instruction,
)

JUMP, RETURN, INCREMENT, NEGATION, SWITCH, LAMBDA = "jump", "return", "increment", "negation", "switch", "lambda"
# Each with its opposite.
COMPARISONS = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
OTHER_BOUNDARY = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}

# By the numbers of the JVM specification.
_BY_OPCODE: dict[int, str] = {
    **OPERATORS,
    **dict.fromkeys(NEGATIONS, NEGATION),
    132: INCREMENT,
    **dict.fromkeys(CONDITIONAL_JUMPS, JUMP),
    **dict.fromkeys(SWITCHES, SWITCH),
    **dict.fromkeys(VALUE_RETURNS, RETURN),
}
_SMALL_CONSTANTS = dict(enumerate([-1, 0, 1, 2, 3, 4, 5, 0, 1, 0, 1, 2, 0, 1], start=2))
_PUSHES = (16, 17, 18)


def kind_of(instruction: Instruction) -> str:
    """Empty for an instruction that PIT does not mutate."""
    opcode, name = instruction.opcode, instruction.name
    if opcode in CALLS:
        return f"new {re.split(r'[/$]', instruction.owner)[-1]}" if name == "<init>" else f"call {name}"
    if opcode == PUT_FIELD:
        return f"field {name}"
    if opcode == DYNAMIC_CALL:
        return LAMBDA if name.startswith("lambda$") else ""
    if opcode in _SMALL_CONSTANTS or (opcode in _PUSHES and name):
        return f"constant {float(_SMALL_CONSTANTS.get(opcode, name))}"
    return _BY_OPCODE.get(opcode, "")


def constant_kind(literal: str) -> str:
    """Raises ValueError for the rarer spellings, such as an octal number or an escaped character."""
    if literal in ("true", "false"):
        return f"constant {float(literal == 'true')}"
    if len(literal) == 3 and literal[0] == "'":
        return f"constant {float(ord(literal[1]))}"
    is_integer = re.fullmatch(r"-?(0[xX][\da-fA-F_]+|0[bB][01_]+|[\d_]+)[lL]?", literal)
    return f"constant {float(int(literal.rstrip('lL'), 0) if is_integer else literal.rstrip('fFdD'))}"
