"""A Java file, parsed. This module alone starts the parser, which is tree-sitter's."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from pitbridge.model.explanation import Position

_JAVA = Language(tree_sitter_java.language())
_DECLARATIONS = Query(
    _JAVA, "(method_declaration) @method [(class_body) (interface_body) (enum_body) (annotation_type_body)] @type"
)


class UnknownSyntax(Exception):
    """A node lacks a part that it has in the Java that this code was written for."""


# Generated code can chain hundreds of operators. Neither may cost a run its reports.
UNREADABLE = (UnknownSyntax, RecursionError)


class JavaSource:
    def __init__(self, text: str) -> None:
        """The lines of `text` end in a line feed alone."""
        self._bytes = text.encode(errors="replace")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._bytes.split(b"\n"))]
        self.root = Parser(_JAVA).parse(self._bytes).root_node

    def line_at(self, byte: int) -> int:
        return bisect_right(self._line_starts, byte)

    def lines_of(self, first: Node, last: Node | None = None) -> range:
        return range(self.line_at(first.start_byte), self.line_at((last or first).end_byte - 1) + 1)

    def position(self, byte: int) -> Position:
        line = self.line_at(byte)
        return Position(line, len(self._bytes[self._line_starts[line - 1] : byte].decode()))

    def follows_a_word(self, node: Node) -> bool:
        """With no space between, as in `return(a)`."""
        return self._bytes[node.start_byte - 1 : node.start_byte].isalnum()

    def on_line(self, line: int) -> Iterator[Node]:
        """Every node that has a part of the line."""
        waiting = [self.root]
        while waiting:
            yield (node := waiting.pop())
            waiting += (child for child in node.named_children if line in self.lines_of(child))

    def methods_named(self, name: str) -> list[Node]:
        return self._methods.get(name, [])

    @property
    def type_bodies(self) -> list[Node]:
        return self._declarations.get("type", [])

    @cached_property
    def _declarations(self) -> dict[str, list[Node]]:
        found = QueryCursor(_DECLARATIONS).captures(self.root)
        return {kind: sorted(nodes, key=lambda node: node.start_byte) for kind, nodes in found.items()}

    @cached_property
    def _methods(self) -> dict[str, list[Node]]:
        methods: dict[str, list[Node]] = {}
        for node in self._declarations.get("method", []):
            methods.setdefault(text_of(part(node, "name")), []).append(node)
        return methods


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def one_line(node: Node) -> str:
    return " ".join(line.strip() for line in text_of(node).split("\n"))


def part(node: Node, name: str) -> Node:
    """One that the grammar requires."""
    found = node.child_by_field_name(name)
    if found is None:
        raise UnknownSyntax(f"{node.type} has no {name}")
    return found


def parts(node: Node) -> list[Node]:
    """Without punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra]


def parent_of(node: Node) -> Node:
    if node.parent is None:
        raise UnknownSyntax(f"{node.type} has no parent")
    return node.parent


def ancestors(node: Node) -> Iterator[Node]:
    while (outer := node.parent) is not None:
        yield (node := outer)


def without_parentheses(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    return node


def with_parentheses(node: Node) -> Node:
    while parent_of(node).type == "parenthesized_expression":
        node = parent_of(node)
    return node


def operator_of(node: Node) -> str:
    """Empty for a node that has none."""
    if node.type == "update_expression":
        return next(child.type for child in node.children if child.type in ("++", "--"))
    found = node.child_by_field_name("operator")
    return found.type if found else ""


def has_modifier(declaration: Node, modifier: str) -> bool:
    lists = (child for child in declaration.children if child.type == "modifiers")
    return any(each.type == modifier for modifiers in lists for each in modifiers.children)


def members_of(type_body: Node) -> list[Node]:
    nested = (parts(each) if each.type == "enum_body_declarations" else [each] for each in parts(type_body))
    return [member for members in nested for member in members]
