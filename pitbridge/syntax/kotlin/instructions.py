"""What the Kotlin compiler's instructions stand for, as far as they alone can tell."""

import re

from pitbridge.model.listing import (
    CALLS,
    CONDITIONAL_JUMPS,
    GET_STATIC,
    GOTO,
    INCREMENT,
    LOADS,
    NEGATIONS,
    NEW,
    NULL_JUMPS,
    OPERATORS,
    STORES,
    VALUE_RETURNS,
    ZERO_JUMPS,
    Instruction,
    Method,
)
from pitbridge.syntax.kotlin.operations import GREATER, LESS, NEGATION, NULL_CHECK, RETURN, SUM, TEST

_FALSE_AND_TRUE = (3, 4)
_NOP = 0
_SUSPENDED = "getCOROUTINE_SUSPENDED"
_FAILED_CASTS = ("java/lang/NullPointerException", "kotlin/TypeCastException")


def kind_of(instruction: Instruction) -> str:
    """Empty for one that is not matched with the source."""
    opcode = instruction.opcode
    if opcode in NULL_JUMPS:
        return NULL_CHECK
    if opcode in CONDITIONAL_JUMPS:
        return {"<": LESS, ">=": LESS, ">": GREATER, "<=": GREATER}.get(instruction.jump_condition, TEST)
    if opcode in CALLS:
        # The compiler marks names that are internal, have default values, or take value classes.
        return "call " + re.split(r"[$-]", instruction.name.removeprefix("access$"))[0]
    if opcode == INCREMENT or OPERATORS.get(opcode) == "-":
        return SUM
    return RETURN if opcode in VALUE_RETURNS else NEGATION if opcode in NEGATIONS else OPERATORS.get(opcode, "")


def is_plumbing(method: Method, position: int) -> bool:
    """Whether it is one of the compiler's own instructions that can share a line with a written one of its kind."""
    instruction, before = method.code[position], method.code[position - 1]
    if instruction.opcode in NULL_JUMPS:
        outcomes = (each for start in method.successors(position) for each in method.code[start : start + 3])
        return any(each.name == "throwUninitializedPropertyAccessException" for each in outcomes) or (
            method.code[position - 1].variable < 0 and _throws_for_a_cast(method.code[position + 1])
        )
    if instruction.opcode in CONDITIONAL_JUMPS:
        return _is_suspension_marker(method, before)
    if instruction.opcode in VALUE_RETURNS:
        suspends = before.opcode in CONDITIONAL_JUMPS and is_plumbing(method, position - 1)
        is_unit = before.opcode == GET_STATIC and before.owner == "kotlin/Unit"
        return is_unit or suspends or _is_suspension_marker(method, before)
    return instruction.opcode in CALLS and instruction.owner.startswith("kotlin/jvm/internal/")


def tests_again(method: Method, position: int) -> bool:
    """Whether a jump only tests the 0 or 1 that earlier jumps have just chosen, as after an inlined `isEmpty`."""
    passed_over = (*LOADS, *STORES, _NOP)
    earlier = [each.opcode for each in method.code[max(position - 8, 0) : position] if each.opcode not in passed_over]
    return (
        method.code[position].opcode in ZERO_JUMPS[:2] and earlier[-2:-1] == [GOTO] and earlier[-1] in _FALSE_AND_TRUE
    )


def _throws_for_a_cast(instruction: Instruction) -> bool:
    return instruction.opcode == NEW and instruction.owner in _FAILED_CASTS


def _is_suspension_marker(method: Method, instruction: Instruction) -> bool:
    """A coroutine compares each result with this value, and returns it to suspend."""
    if instruction.opcode not in LOADS:
        return instruction.name == _SUSPENDED
    # A state machine begins by storing it.
    pairs = zip(method.code[:60], method.code[1:], strict=False)
    return any(one.name == _SUSPENDED and store.variable == instruction.variable for one, store in pairs)
