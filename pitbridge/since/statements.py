"""The statements of a source file, in a form that layout and comments do not change."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.syntax.java import JavaSource, members_of
from pitbridge.syntax.tree import UNREADABLE, parts, text_of

_BLOCKS = {"block", "constructor_body", "switch_block", "switch_block_statement_group", "class_body"}
_CLAUSES = {"catch_clause", "finally_clause", "local_variable_declaration"}
# Parentheses around a whole value in one of these are layout.
_HOLDERS_OF_A_VALUE = {"return_statement", "argument_list", "variable_declarator"}
_TYPE_BODIES = {"class_body", "interface_body", "enum_body", "annotation_type_body"}
_TOKEN = re.compile(
    r'''(?P<comment>/\*.*?\*/|//[^\n]*)|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|->|\+\+|--|\S''',
    re.DOTALL,
)
_ENDS_A_WRAPPED_LINE, _BEGINS_A_WRAPPED_LINE = set("([,=+-*/%&|?.^"), set(")].?:&|*/%^")


class Statement(NamedTuple):
    """A statement that holds others, such as an `if`, has only its own tokens. A mark of its end follows them."""

    tokens: tuple[str, ...]
    lines: frozenset[int] = frozenset()


class Declaration(NamedTuple):
    # The simple names of the classes around it.
    owners: tuple[str, ...]
    name: str
    # The first is its header.
    statements: list[Statement]


def declarations_of_both(old: bytes, new: bytes, is_java: bool) -> tuple[list[Declaration], list[Declaration]]:
    """Both are read in the same way: by the parser, or else by their layout."""
    old_text, new_text = (re.sub(r"\r\n?", "\n", each.decode("utf-8-sig", "backslashreplace")) for each in (old, new))
    if is_java and (before := _parsed(old_text)) is not None and (after := _parsed(new_text)) is not None:
        return before, after
    return [Declaration((), "", _by_layout(old_text))], [Declaration((), "", _by_layout(new_text))]


def _parsed(text: str) -> list[Declaration] | None:
    try:
        source = JavaSource(text)
        return None if source.root.has_error else list(_declarations(source, parts(source.root), ()))
    except UNREADABLE:
        return None


def _declarations(source: JavaSource, nodes: list[Node], owners: tuple[str, ...]) -> Iterator[Declaration]:
    for node in nodes:
        named = (node.child_by_field_name("declarator") or node).child_by_field_name("name")
        name, body = text_of(named) if named else "", node.child_by_field_name("body")
        if body is not None and body.type in _TYPE_BODIES:
            header = [token for child in node.children if child != body for token in _own_parts(child)[0]]
            yield Declaration(owners, name, [_statement(source, header, source.lines_of(node)[-1:])])
            yield from _declarations(source, members_of(body), (*owners, name))
        else:
            yield Declaration(owners, name, list(_statements(source, node)))


def _statements(source: JavaSource, node: Node) -> Iterator[Statement]:
    tokens, inner = _own_parts(node)
    # javac can credit what is done with the value of a switch to the line of its last case.
    switches = (each.parent for each in tokens if each.type == "switch" and each.parent and each.parent != node)
    yield (own := _statement(source, tokens, *map(source.lines_of, switches)))
    for each in inner:
        yield from _statements(source, each) if each.is_named else [Statement((each.type,))]
    if inner:
        # Without this mark, a new statement could be taken for an old one like it that stands elsewhere.
        has_brace = text_of(node).endswith("}")
        yield Statement(("end of", *own.tokens), frozenset(source.lines_of(node)[-1:] if has_brace else ()))


def _own_parts(node: Node) -> tuple[list[Node], list[Node]]:
    """Its tokens, and the statements directly inside it. An `else` stands among those, and braces are layout."""
    tokens, inner, waiting = [], [], [(node, "")]
    while waiting:
        each, around = waiting.pop()
        if each.is_extra or (around in _BLOCKS and not each.is_named):
            continue
        is_statement = around in _BLOCKS or each.type.endswith("_statement") or each.type in {*_CLAUSES, "else"}
        if is_statement and each != node and each.type not in _BLOCKS and not _begins_a_loop(each, around):
            inner.append(each)
        elif each.type == "parenthesized_expression" and around in _HOLDERS_OF_A_VALUE:
            waiting += ((child, around) for child in parts(each))
        elif each.child_count and each.type != "string_literal":
            waiting += ((child, each.type) for child in reversed(each.children))
        else:
            tokens.append(each)
    return tokens, inner


def _begins_a_loop(node: Node, around: str) -> bool:
    return around == "for_statement" and node.type == "local_variable_declaration"


def _statement(source: JavaSource, tokens: list[Node], *more_lines: range) -> Statement:
    lines = frozenset(line for each in (*map(source.lines_of, tokens), *more_lines) for line in each)
    return Statement(tuple(_without_margin(text_of(each)) for each in tokens), lines)


def _without_margin(token: str) -> str:
    return textwrap.dedent(token[3:]) if token.startswith('"""') else token


def _by_layout(text: str) -> list[Statement]:
    """A line goes on with the statement above it if it is indented further, or if an operator joins the two."""
    indents = [len(line) - len(line.lstrip()) for line in text.expandtabs(4).split("\n")]
    groups: list[list[tuple[str, range]]] = []
    line, place = 1, 0
    for found in _TOKEN.finditer(text):
        line, place = line + text.count("\n", place, found.start()), found.start()
        if found["comment"]:
            continue
        if not groups or not _goes_on(groups[-1], found[0], line, indents):
            groups.append([])
        groups[-1].append((_without_margin(found[0]), range(line, line + found[0].count("\n") + 1)))
    return [
        Statement(tuple(token for token, _ in each), frozenset(line for _, lines in each for line in lines))
        for each in groups
    ]


def _goes_on(statement: list[tuple[str, range]], token: str, line: int, indents: list[int]) -> bool:
    (_, first_lines), (last, last_lines) = statement[0], statement[-1]
    if line == last_lines[-1] or last in _ENDS_A_WRAPPED_LINE or token in _BEGINS_A_WRAPPED_LINE:
        return True
    return indents[line - 1] > indents[first_lines[0] - 1] and last not in ("{", "->")
