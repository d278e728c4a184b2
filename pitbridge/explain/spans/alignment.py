"""Aligns a compiled method's instructions with the operations of its source."""

from collections import defaultdict
from collections.abc import Sequence

from pitbridge.explain.spans.kinds import COMPARISONS, JUMP, kind_of
from pitbridge.explain.spans.operations import Operation
from pitbridge.model.listing import CALLS, NULL_JUMPS, ZERO_JUMPS, Instruction, Method, parameter_types
from pitbridge.syntax.java import operator_of
from pitbridge.syntax.order import possible_places, sharing_lines
from pitbridge.syntax.tree import part, parts, without_parentheses


class Alignment:
    def __init__(self, method: Method, operations: Sequence[Operation]) -> None:
        self._method = method
        self._operations: dict[str, list[Operation]] = defaultdict(list)
        for operation in operations:
            self._operations[operation.kind].append(operation)
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, instruction in enumerate(method.code):
            self._positions[kind_of(instruction)].append(position)
        self._by_kind: dict[str, dict[int, Operation]] = {}

    def operation_at(self, position: int) -> Operation | None:
        """None unless it is certain."""
        return self._of_kind(kind_of(self._method.code[position])).get(position)

    def copies_of(self, position: int) -> list[int]:
        """The positions of all instructions that stand for the same operation."""
        aligned = self._of_kind(kind_of(self._method.code[position]))
        return [each for each, operation in aligned.items() if operation is aligned[position]]

    def accounts_for_every_call(self) -> bool:
        """Tells a method's own source from that of a namesake on the same lines."""
        return all(self._positions[kind] for kind in self._operations if kind.startswith("call "))

    def _of_kind(self, kind: str) -> dict[int, Operation]:
        if kind not in self._by_kind:
            code, on_line = self._method.code, defaultdict(list)
            for position in self._positions[kind]:
                on_line[code[position].line].append(position)
            self._by_kind[kind] = {}
            for lines, operations in sharing_lines(self._operations[kind]):
                positions = sorted(position for line in lines for position in on_line[line])
                places = _certain_places([code[each] for each in positions], operations)
                self._by_kind[kind] |= {positions[own]: operations[place] for own, place in places.items()}
        return self._by_kind[kind]


def _certain_places(instructions: list[Instruction], operations: list[Operation]) -> dict[int, int]:
    count, in_finally = len(instructions), {each.is_in_finally for each in operations}
    if len(in_finally) > 1:
        return {}
    optional = [each.is_optional for each in operations]
    # The compiler adds constants of its own, so one of those could be taken for a literal that it has left out.
    if any(optional) and operations[0].kind.startswith("constant"):
        return {}
    lines = [each.line for each in instructions]
    found: list[set[int]] = [set() for _ in instructions]
    for length in range(1, count + 1) if in_finally == {True} else [count] * bool(count):
        # Each copy of a finally block repeats the lines of the first.
        if lines == lines[:length] * (count // length):
            places = possible_places(instructions[:length], optional, lambda each, at: _fits(each, operations[at]))
            for own, possible in enumerate(found):
                possible |= places[own % length]
    return {own: min(possible) for own, possible in enumerate(found) if len(possible) == 1}


def _fits(instruction: Instruction, operation: Operation) -> bool:
    node = operation.node
    if instruction.line not in operation.lines:
        return False
    if operation.is_implicit:
        return node.type != "record_pattern" or instruction.opcode in ZERO_JUMPS[:2]
    if operation.kind == JUMP:
        operator = operator_of(node)
        if operator not in COMPARISONS:
            return instruction.opcode in ZERO_JUMPS[:2]
        is_null_check = without_parentheses(part(node, "right")).type == "null_literal"
        is_alike = instruction.jump_condition in (operator, COMPARISONS[operator])
        return is_alike and is_null_check == (instruction.opcode in NULL_JUMPS)
    if instruction.opcode in CALLS and node.type == "method_invocation":
        parameters = parameter_types(instruction.descriptor)
        may_vary = bool(parameters) and parameters[-1].startswith("[")
        return may_vary or len(parameters) == len(parts(part(node, "arguments")))
    return True
