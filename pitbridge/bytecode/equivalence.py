"""Proves that a mutant behaves as the original does, for every input.

Each way into the mutant's instruction is run symbolically, from a little before it. From there the original and the
mutant run on, until they are at the same place in the same state. Whatever is not understood proves nothing.
Kushigian, Kaufman, Featherman, Potter, Madadi and Just (2024) list the kinds of equivalence that this aims at.
"""

from collections.abc import Hashable, Iterator
from enum import StrEnum
from itertools import pairwise

from msgspec.structs import replace

from pitbridge.bytecode.machine import BUFFERS, EMPTY_TEXT, Machine
from pitbridge.bytecode.terms import ANY_SIGN, SIGNS, Term, TooHard
from pitbridge.model import listing
from pitbridge.model.listing import CONDITIONAL_JUMPS, OPERATORS, OTHER_OPERATOR, Instruction, Method
from pitbridge.model.mutants import Mutant
from pitbridge.text.operators import operator_name, returned_instead

LONGEST_WAY_IN, MOST_WAYS_IN, LONGEST_WAY_ON = 40, 12, 40
# The time for a method grows with the square of its length.
LONGEST_METHOD = 1500
_WIDE_RETURNS = (173, 175)


class Proof(StrEnum):
    """Each completes the sentence "It is equivalent, because". The later ones say more."""

    BOUNDARY_EXCLUDED = "the two sides of the comparison are never equal here"
    SAME_CONSTANT = "the method returns that very value here anyway"
    SAME_AT_BOUNDARY = "at the boundary, both branches give the same result"
    SAME_VALUE = "the changed value is the same, or is never used"
    CAPACITY = "it changes only the capacity with which a buffer or a list begins"


def proof_for(mutant: Mutant, method: Method | None) -> Proof | None:
    operator = operator_name(mutant["mutator"])
    has_rule = operator in ("ConditionalsBoundary", "Math", "Increments", "VoidMethodCall")
    if method is None or method.access is None or len(method.code) > LONGEST_METHOD:
        return None
    if not (has_rule or returned_instead(mutant["description"])):
        return None
    if operator == "VoidMethodCall":
        call = method.code[method.positions(mutant["indexes"])[0]]
        return Proof.CAPACITY if call.owner in BUFFERS and call.name in ("ensureCapacity", "trimToSize") else None
    found = set()
    try:
        for position in method.positions(mutant["indexes"]):
            for machine in _arrivals(method, position):
                if (proof := _proof_at(machine, position, operator, mutant["description"])) is None:
                    return None
                found.add(proof)
    except TooHard:
        return None
    return max(found, key=list(Proof).index, default=None)


def _proof_at(machine: Machine, position: int, operator: str, description: str) -> Proof | None:
    instruction = machine.method.code[position]
    if value := returned_instead(description):
        return Proof.SAME_CONSTANT if _returns_anyway(machine, instruction, value) else None
    if operator == "ConditionalsBoundary":
        left, right = machine.compared(instruction)
        if not machine.facts.assume(left, {0}, right):
            return Proof.BOUNDARY_EXCLUDED
        jumping, staying = (_states(machine.forked(), each, position) for each in (*instruction.targets, position + 1))
        return None if set(jumping).isdisjoint(staying) else Proof.SAME_AT_BOUNDARY
    for proof in (Proof.SAME_VALUE, Proof.CAPACITY):
        machine.ignores_capacity = proof == Proof.CAPACITY
        original, mutated = machine.forked(), machine.forked()
        original.step(instruction)
        mutated.step(_with_other_arithmetic(instruction))
        if not set(_states(original, position + 1, position)).isdisjoint(_states(mutated, position + 1, position)):
            return proof
    return None


def _with_other_arithmetic(instruction: Instruction) -> Instruction:
    opcode = instruction.opcode
    if opcode == listing.INCREMENT:
        return replace(instruction, name=str(-int(instruction.name)))
    forms, other_forms = ([at for at in OPERATORS if OPERATORS[at] == each] for each in _signs_of(opcode))
    return replace(instruction, opcode=other_forms[forms.index(opcode)])


def _signs_of(opcode: int) -> tuple[str, str]:
    if opcode not in OPERATORS:
        raise TooHard
    return OPERATORS[opcode], OTHER_OPERATOR[OPERATORS[opcode]]


def _returns_anyway(machine: Machine, instruction: Instruction, constant: str) -> bool:
    """`constant` is PIT's word for it."""
    value = machine.facts.simplest(machine.pop(1 + (instruction.opcode in _WIDE_RETURNS)))
    name = value.kind[0] if isinstance(value, Term) and isinstance(value.kind, tuple) else ""
    returned = listing.return_type(machine.method.descriptor)
    if constant.lower() in ("true", "false"):
        is_boxed = isinstance(value, Term) and value.kind == ("java/lang/Boolean.valueOf", "(Z)Ljava/lang/Boolean;")
        signs = machine.facts.signs(value.operands[0] if is_boxed and isinstance(value, Term) else value, 0)
        return (is_boxed or returned == "Z") and (0 not in signs if constant.lower() == "true" else signs == {0})
    if constant == "null" or returned in ("B", "C", "S", "I", "J"):
        return value == 0
    return value == EMPTY_TEXT if constant == '""' else name == f"java/util/{constant}"


def _arrivals(method: Method, position: int) -> Iterator[Machine]:
    """A machine for each way in that can be taken. Every execution that gets to `position` ends with one of them."""
    for way in _ways_in(method, position):
        machine = Machine(method)
        if all(_follow(machine, at, following) for at, following in pairwise(way)):
            yield machine


def _ways_in(method: Method, position: int) -> Iterator[list[int]]:
    before, entries = method.predecessors, {0, *(start for start, _ in method.handlers)}
    waiting, count = [[position]], 1
    while waiting:
        way = waiting.pop()
        earlier = before[way[0]]
        is_long = len(way) > LONGEST_WAY_IN or count + len(earlier) - 1 > MOST_WAYS_IN
        if is_long or way[0] in entries or not earlier or not set(way).isdisjoint(earlier):
            yield way
        else:
            count += len(earlier) - 1
            waiting += ([each, *way] for each in earlier)


def _follow(machine: Machine, position: int, following: int) -> bool:
    """False if no execution goes that way."""
    instruction = machine.method.code[position]
    if instruction.opcode in CONDITIONAL_JUMPS:
        (left, right), signs = machine.compared(instruction), SIGNS[instruction.jump_condition]
        if instruction.targets != [position + 1]:
            return machine.facts.assume(left, signs if following in instruction.targets else ANY_SIGN - signs, right)
    elif instruction.opcode in listing.SWITCHES:
        machine.pop()
    elif instruction.opcode != listing.GOTO:
        machine.step(instruction)
    return True


def _states(machine: Machine, position: int, site: int) -> Iterator[Hashable]:
    """What can matter later, at some points on the way, for as long as the facts decide each jump."""
    method, simplest, joins = machine.method, machine.facts.simplest, machine.method.jump_targets
    for _ in range(LONGEST_WAY_ON):
        instruction, before = method.code[position], method.code[position - 1]
        effects = tuple((what, tuple(map(simplest, operands))) for what, operands in machine.effects)
        if instruction.opcode in (*listing.VALUE_RETURNS, listing.RETURN):
            slots = 0 if instruction.opcode == listing.RETURN else 1 + (instruction.opcode in _WIDE_RETURNS)
            yield effects, tuple(map(simplest, machine.stack[len(machine.stack) - slots :]))
            return
        if position in joins or before.line != instruction.line or before.opcode in (*listing.CALLS, listing.INCREMENT):
            live = tuple(simplest(machine.variable(each)) for each in method.live_variables[position])
            yield position, effects, tuple(map(simplest, machine.stack)), live
        if position == site:
            # Here the mutant would differ again, perhaps for ever.
            return
        if instruction.opcode in CONDITIONAL_JUMPS:
            signs, wanted = machine.facts.signs(*machine.compared(instruction)), SIGNS[instruction.jump_condition]
            if not (signs <= wanted or signs.isdisjoint(wanted)):
                return
            position = instruction.targets[0] if signs <= wanted else position + 1
        elif instruction.opcode == listing.GOTO:
            position = instruction.targets[0]
        elif instruction.falls_through:
            machine.step(instruction)
            position += 1
        else:
            return
