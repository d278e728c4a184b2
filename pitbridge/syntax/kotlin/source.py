"""A Kotlin file, parsed, and the operation that each instruction of its classes was compiled from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import tree_sitter_kotlin
from tree_sitter import Language, Node, Parser, Query

from pitbridge.model.listing import CALLS, CONDITIONAL_JUMPS, Method
from pitbridge.syntax.kotlin.instructions import is_plumbing, kind_of, tests_again
from pitbridge.syntax.kotlin.operations import FUNCTIONS, LAMBDAS, RETURN, Operation, operations_in
from pitbridge.syntax.order import possible_places, sharing_lines
from pitbridge.syntax.tree import UNREADABLE, Source, text_of

_KOTLIN = Language(tree_sitter_kotlin.language())
_PARTS = Query(_KOTLIN, f"(ERROR) @error [{' '.join(f'({each})' for each in FUNCTIONS)}] @function")
_CLASS_ON_ONE_LINE = re.compile(rb"(?<!::)\b(class|object|interface)\b.*\{.*\}")
_SPACE_BEFORE_BRACE = re.compile(rb"(?<![{;\s])(?<!->) (?= *\})")


class KotlinSource(Source):
    def __init__(self, text: str) -> None:
        super().__init__(text, _KOTLIN)
        self._last_line = text.count("\n") + 1

    def is_written(self, class_name: str, method: Method, position: int) -> bool:
        """False only where that is certain: nothing on the instruction's line could have been compiled to it."""
        instruction = method.code[position]
        line, kind = instruction.line, kind_of(instruction)
        if not 0 < line <= self._last_line or is_plumbing(method, position) or method.name.endswith("$$forInline"):
            return False
        if self._groups is None or line in self._lines_with("error"):
            return True
        group = [each for each in self._groups.get((kind, line), ()) if line in each.lines]
        # An import or @JvmName can give a function another name than its call has.
        is_unknown = not kind or (
            instruction.opcode in CALLS and not instruction.owner.startswith(("kotlin/", "java/"))
        )
        if self._lines_with("error"):
            # An error can shift the ends of the functions after it.
            return bool(group) or is_unknown or kind == RETURN
        if is_unknown:
            return _kinds_of_owner(class_name, method) != FUNCTIONS or line in self._lines_with("function")
        is_possible = any(_may_hold(class_name, method, each) for each in group)
        return is_possible and not self._repeats_a_written_test(class_name, method, position)

    def operation_at(self, class_name: str, method: Method, position: int) -> Operation | None:
        """None unless every way to align the line's instructions with its operations agrees on it."""
        kind = kind_of(method.code[position])
        group = (self._groups or {}).get((kind, method.code[position].line), [])
        lines = {line for each in group for line in each.lines}
        positions = [
            at
            for at, each in enumerate(method.code)
            if each.line in lines and kind_of(each) == kind and not is_plumbing(method, at)
        ]
        for own in (positions, [at for at in positions if not tests_again(method, at)]):
            found = {
                each.node.id: each
                for operations in (self._readings(class_name, method, group) if position in own else ())
                for each in _candidates(method, own, position, operations)
            }
            if found:
                return found.popitem()[1] if len(found) == 1 else None
        return None

    def _parse(self, parser: Parser, text: bytes) -> Node:
        """The grammar wants a semicolon or a line break after a class's last member, which Kotlin does not."""
        root = parser.parse(text).root_node
        if not root.has_error:
            return root
        # A semicolon takes the place of a space, so that every node keeps its position.
        buffer = bytearray(_CLASS_ON_ONE_LINE.sub(lambda line: _SPACE_BEFORE_BRACE.sub(b";", line[0]), text))
        mended = parser.parse(buffer).root_node
        # Nodes read their text from this buffer.
        buffer[:] = text
        return root if mended.has_error else mended

    def _repeats_a_written_test(self, class_name: str, method: Method, position: int) -> bool:
        """An inlined `isEmpty` gives a condition two jumps, of which the first stands for it."""
        if not tests_again(method, position) or self.operation_at(class_name, method, position):
            return False
        earlier = (at for at in range(position - 1, -1, -1) if method.code[at].opcode in CONDITIONAL_JUMPS)
        return (first := next(earlier, None)) is not None and bool(self.operation_at(class_name, method, first))

    def _readings(self, class_name: str, method: Method, group: list[Operation]) -> Iterator[list[Operation]]:
        """The operations that the method may have: those of its own body, with or without its lambdas inlined."""
        lines = {each.line for each in method.code if 0 < each.line <= self._last_line}
        kinds = _kinds_of_owner(class_name, method)
        chains = {each.owners[:depth] for each in group for depth in range(len(each.owners) + 1)}
        for chain in chains:
            if chain[-1].type in kinds and lines <= set(self.lines_of(chain[-1])) if chain else not kinds:
                inside = [each for each in group if each.owners[: len(chain)] == chain]
                yield [each for each in inside if each.owners == chain]
                if group[0].kind != RETURN:
                    yield [each for each in inside if _are_lambdas(each.owners[len(chain) :])]

    @cached_property
    def _groups(self) -> dict[tuple[str, int], list[Operation]] | None:
        """By kind and line, the operations that must be aligned together. None if the file cannot be read."""
        by_kind = defaultdict(list)
        try:
            for operation in operations_in(self):
                by_kind[operation.kind].append(operation)
        except (*UNREADABLE, ValueError, IndexError):
            return None
        return {
            (kind, line): group
            for kind, own in by_kind.items()
            for lines, group in sharing_lines(own)
            for line in lines
        }

    def _lines_with(self, name: str) -> set[int]:
        return self._lines_by_part.get(name, set())

    @cached_property
    def _lines_by_part(self) -> dict[str, set[int]]:
        found = self.captured(_PARTS).items()
        return {name: {line for node in nodes for line in self.lines_of(node)} for name, nodes in found}


def _kinds_of_owner(class_name: str, method: Method) -> tuple[str, ...]:
    """The types of node that the method may be compiled from. Empty for a constructor or an initialiser."""
    if method.name in ("<init>", "<clinit>"):
        return ()
    if re.search(r"\$lambda[$-]\d+(\$\d+)*$", method.name):
        return LAMBDAS
    return (*FUNCTIONS, *LAMBDAS) if re.search(r"\$\d+$", class_name) else FUNCTIONS


def _may_hold(class_name: str, method: Method, operation: Operation) -> bool:
    kinds, owners = _kinds_of_owner(class_name, method), operation.owners
    if not kinds:
        return not any(each.type in FUNCTIONS for each in owners)
    # An inlined lambda leaves its operations in the method around it, but has no return instruction.
    holders = owners[-1:] if operation.kind == RETURN else owners
    return any(each.type in kinds and _may_be_named(each, method.name) for each in holders)


def _may_be_named(owner: Node, method: str) -> bool:
    """A function can share its line with the class's own accessors."""
    name = owner.child_by_field_name("name")
    return name is None or text_of(name).strip("`") in method or "JvmName" in text_of(owner)


def _are_lambdas(nodes: tuple[Node, ...]) -> bool:
    return all(each.type in LAMBDAS for each in nodes)


def _candidates(method: Method, positions: list[int], position: int, operations: list[Operation]) -> list[Operation]:
    optional = [each.is_optional for each in operations]
    places = possible_places(positions, optional, lambda at, place: method.code[at].line in operations[place].lines)
    return [operations[place] for place in places[positions.index(position)]]
