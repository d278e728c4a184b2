"""A parsed file in any language, and ways to move through its tree."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from pitbridge.model.explanation import Position


class UnknownSyntax(Exception):
    """A node lacks a part that it has in the grammar that this code was written for."""


# Generated code can chain hundreds of operators. Neither may cost a run its reports.
UNREADABLE = (UnknownSyntax, RecursionError)


class Source:
    def __init__(self, text: str, language: Language) -> None:
        """The lines of `text` end in a line feed alone."""
        self._bytes = text.encode(errors="replace")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._bytes.split(b"\n"))]
        self.root = self._parse(Parser(language), self._bytes)

    def _parse(self, parser: Parser, text: bytes) -> Node:
        return parser.parse(text).root_node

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

    def captured(self, query: Query) -> dict[str, list[Node]]:
        """By the query's names, each in the order of the source."""
        found = QueryCursor(query).captures(self.root)
        return {name: sorted(nodes, key=lambda node: node.start_byte) for name, nodes in found.items()}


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
