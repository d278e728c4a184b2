"""Aligns a compiled method's instructions with the operations of its source."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from pitbridge.explain.java_source import operator_of, part, parts, without_parentheses
from pitbridge.explain.spans.kinds import COMPARISONS, JUMP, kind_of, parameter_types
from pitbridge.explain.spans.operations import Operation
from pitbridge.model.listing import CALLS, NULL_JUMPS, ZERO_JUMPS, Instruction, Method

Item = TypeVar("Item")
# Past this many steps, the search for all alignments of one statement is not worth its time.
MOST_STEPS = 1_000_000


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
            for lines, operations in _sharing_lines(self._operations[kind]):
                positions = sorted(position for line in lines for position in on_line[line])
                places = _certain_places([code[each] for each in positions], operations)
                self._by_kind[kind] |= {positions[own]: operations[place] for own, place in places.items()}
        return self._by_kind[kind]


def possible_places(
    items: Sequence[Item], optional: Sequence[bool], fits: Callable[[Item, int], bool]
) -> list[set[int]]:
    """For each item, its places over all alignments. An alignment keeps the order, and fills every place that is not
    optional. Without any alignment, each item has no place."""
    spare = len(optional) - len(items)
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


def _certain_places(instructions: list[Instruction], operations: list[Operation]) -> dict[int, int]:
    count, in_finally = len(instructions), {each.is_in_finally for each in operations}
    if len(in_finally) > 1 or count * (len(operations) - count + 1) ** 2 > MOST_STEPS:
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
        return True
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


def _sharing_lines(operations: list[Operation]) -> Iterator[tuple[range, list[Operation]]]:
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
