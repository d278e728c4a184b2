"""A proof must hold for every input. That is checked by running the programs, which shares no rule with it."""

import operator
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pitbridge.bytecode.equivalence import Proof, proof_for
from pitbridge.model.listing import Instruction, Method

JUMPS = {"==": 159, "!=": 160, "<": 161, ">=": 162, ">": 163, "<=": 164}
OPCODES = {**JUMPS, "load": 21, "store": 54, "push": 16, "+": 96, "-": 100, "*": 104, "&": 126, "neg": 116}
OPCODES |= {"goto": 167, "return": 172, "emit": 184, ">>": 122}
OTHER = {161: 164, 164: 161, 162: 163, 163: 162, 96: 100, 100: 96, 126: 128}
RUN = {159: operator.eq, 160: operator.ne, 161: operator.lt, 162: operator.ge, 163: operator.gt, 164: operator.le}
RUN |= {96: operator.add, 100: operator.sub, 104: operator.mul, 126: operator.and_, 128: operator.or_}
RUN |= {122: operator.rshift}


def method(text):
    """Steps with commas between. `x:` is a label, and `emit` calls a method that anyone could see."""
    steps, labels = [], {}
    for step in text.split(","):
        *names, rest = step.split(":")
        labels |= dict.fromkeys(map(str.strip, names), len(steps))
        steps.append(rest.split())
    code = []
    for place, (name, *operand) in enumerate(steps):
        instruction = Instruction(place, OPCODES[name], place, [labels[operand[0]]] if name in (*JUMPS, "goto") else [])
        details = {"variable": int(operand[0])} if name in ("load", "store") else {}
        details |= {"name": operand[0]} if name == "push" else {"descriptor": "(I)V"} if name == "emit" else {}
        code.append(replace(instruction, **details))
    return Method("f", "(II)I", code, [], 8)


def proof(code, position):
    opcode = code.code[position].opcode
    name = "PrimitiveReturns" if opcode == 172 else "ConditionalsBoundary" if opcode > 160 else "Math"
    description = "replaced int return with 0 for A::f" if opcode == 172 else ""
    return proof_for({"mutator": f"{name}Mutator", "description": description, "indexes": str(position)}, code)


def outcome(code, inputs, mutated=None):
    variables, stack, emitted, at = dict(enumerate([*inputs, 0])), [], [], 0
    for _ in range(300):
        step = code.code[at]
        opcode = OTHER.get(step.opcode, step.opcode) if at == mutated else step.opcode
        if opcode == 172:
            return 0 if at == mutated else stack.pop(), emitted
        at += 1
        if opcode in (16, 21):
            stack.append(int(step.name) if opcode == 16 else variables[step.variable])
        elif opcode == 54:
            variables[step.variable] = stack.pop()
        elif opcode == 184:
            emitted.append(stack.pop())
        elif opcode == 116:
            stack.append(-stack.pop())
        elif opcode in RUN:
            right, left = stack.pop(), stack.pop()
            if not step.targets:
                stack.append(RUN[opcode](left, right))
            elif RUN[opcode](left, right):
                at = step.targets[0]
        else:
            at = step.targets[0]
    return "endless"


@pytest.mark.parametrize(
    ("text", "position", "expected"),
    [
        ("load 0, load 1, <= b, load 0, goto e, b: load 1, e: return", 2, Proof.SAME_AT_BOUNDARY),
        ("load 0, push 0, >= e, push 0, store 0, e: load 0, emit, load 1, return", 2, Proof.SAME_AT_BOUNDARY),
        ("load 0, push 0, >= b, load 0, neg, return, b: load 0, return", 2, Proof.SAME_AT_BOUNDARY),
        ("load 0, push 0, == e, load 0, push 0, < e, push 1, return, e: push 2, return", 5, Proof.BOUNDARY_EXCLUDED),
        ("load 0, push 7, &, push 8, < e, push 1, return, e: push 2, return", 4, Proof.BOUNDARY_EXCLUDED),
        ("load 0, push 0, != e, load 0, return, e: push 2, return", 4, Proof.SAME_CONSTANT),
        ("load 0, push 1, +, store 0, load 1, return", 2, Proof.SAME_VALUE),
        # A clamp to another value, a call in one branch, and a loop that the mutant never leaves.
        ("load 0, push 0, >= e, push 1, store 0, e: load 0, return", 2, None),
        ("load 0, load 1, <= b, load 0, emit, b: load 1, return", 2, None),
        ("l: load 0, push 0, <= e, load 0, push 1, >>, store 0, goto l, e: load 0, return", 2, None),
        # Only one of two ways in excludes the boundary.
        (
            "load 1, push 0, == t, load 0, push 0, == e, t: load 0, push 0, < e, push 1, return, e: push 2, return",
            8,
            None,
        ),
    ],
)
def test_what_is_proved(text, position, expected):
    assert proof(method(text), position) == expected


def test_a_listing_of_an_earlier_release_proves_nothing():
    assert proof(replace(method("load 0, push 1, +, store 0, load 1, return"), access=None), 2) is None


atoms = st.sampled_from(["load 0", "load 1", "load 0", "load 2", "push 0", "push 1"])
values = atoms | st.builds("{}, {}, {}".format, atoms, atoms, st.sampled_from("+-&")) | atoms.map("{}, neg".format)
actions = st.builds("{}, {}".format, values, st.sampled_from(["store 0", "store 1", "store 2", "emit", "return"]))
guarded = st.tuples(values, atoms, st.sampled_from(list(JUMPS)), actions, st.booleans())


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(guarded, min_size=1, max_size=3), values)
def test_a_proved_mutant_behaves_as_the_original_on_every_input(blocks, result):
    steps = [
        f"s{n}: {left}, {right}, {jump} s{n + 1}, {action}" + f", goto s{n}" * loops
        for n, (left, right, jump, action, loops) in enumerate(blocks)
    ]
    code = method(f"{', '.join(steps)}, s{len(blocks)}: {result}, return")
    for position, step in enumerate(code.code):
        if step.opcode in (*OTHER, 172) and proof(code, position):
            for inputs in product(range(-2, 3), repeat=2):
                # A mutant may end, or go on, a few turns later than the limit allows.
                original = outcome(code, inputs)
                assert original == "endless" or outcome(code, inputs, position) == original


def test_variable_is_live_wherever_a_loop_or_a_handler_may_yet_read_it():
    looping = method("load 0, emit, top: load 1, push 0, < top, push 0, return, load 2, return")

    assert looping.live_variables == [[0, 1], [1], [1], [1], [1], [], [], [2], []]
    assert replace(looping, handlers=[(7, "")]).live_variables[4:7] == [[1, 2], [2], [2]]
