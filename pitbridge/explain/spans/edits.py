"""Small tools for writing Java that takes the place of other Java."""

import re
from itertools import count, islice
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.explain.spans.variables import LITERALS, Variables
from pitbridge.syntax.java import operator_of
from pitbridge.syntax.tree import ancestors, parent_of, part, parts, text_of, without_parentheses

_STATEMENT_EXPRESSIONS = (
    "method_invocation",
    "object_creation_expression",
    "assignment_expression",
    "update_expression",
)
_PRIMARIES = LITERALS | {"identifier", "field_access", "array_access", "method_invocation", "parenthesized_expression"}
_WITHOUT_EFFECT = LITERALS | {"identifier", "this", "super", "null_literal", "class_literal", "lambda_expression"}
_CLASS_NAME = re.compile(r"(\w+\.)*[A-Z]\w*[a-z]\w*")
# These only wrap their arguments, and do not compile without a type to aim at.
_LAMBDA_FACTORY = re.compile(r"(java\.util\.(stream\.)?)?(Comparator|Collectors)\.")
_STATEMENT_LISTS = ("block", "constructor_body", "switch_block_statement_group")


class Edit(NamedTuple):
    node: Node
    # None where no edit of the node does what the mutant does.
    replacement: str | None
    caveat: str = ""


def spliced(node: Node, *changes: tuple[Node, str]) -> str:
    """The node's text, with some nodes inside it replaced. They come in the order of the source."""
    text, result, done = node.text or b"", "", 0
    for inner, replacement in changes:
        result += text[done : inner.start_byte - node.start_byte].decode() + replacement
        done = inner.end_byte - node.start_byte
    return result + text[done:].decode()


def as_operand(node: Node) -> str:
    return text_of(node) if node.type in _PRIMARIES else f"({text_of(node)})"


def within_its_parent(node: Node, expression: str) -> str:
    """In parentheses, where an operator around the node could bind more tightly."""
    is_operand = parent_of(node).type in ("binary_expression", "unary_expression", "cast_expression")
    return f"({expression})" if is_operand else expression


def has_effect(node: Node, variables: Variables) -> bool:
    """Whether working it out may change something, or throw."""
    if node.type in _WITHOUT_EFFECT:
        return False
    if node.type == "cast_expression" and part(node, "type").type in ("integral_type", "floating_point_type"):
        return has_effect(part(node, "value"), variables)
    if node.type == "field_access":
        # Only a class's name, by convention a capital, is sure not to be null.
        holder = part(node, "object")
        is_class = variables.named(holder) is None and _CLASS_NAME.fullmatch(text_of(holder))
        return holder.type not in ("this", "super") and not is_class
    if node.type in ("method_reference", "instanceof_expression"):
        subject = parts(node)[0]
        is_type = subject.type.endswith(("_type", "type_identifier")) or _CLASS_NAME.fullmatch(text_of(subject))
        return (not is_type and has_effect(subject, variables)) or node.child_by_field_name("name") is not None
    if node.type == "method_invocation" and _LAMBDA_FACTORY.match(text_of(node)):
        inputs = [*filter(None, [node.child_by_field_name("object")]), *parts(part(node, "arguments"))]
        return any(has_effect(each, variables) for each in inputs)
    if node.type.removesuffix("_expression") not in ("parenthesized", "unary", "binary", "ternary"):
        return True
    operands = parts(node)
    is_null_check = any(each.type == "null_literal" for each in operands)
    unboxes = not is_null_check and bool(operator_of(node)) and any(map(variables.is_boxed, operands))
    return unboxes or operator_of(node) in ("/", "%") or any(has_effect(each, variables) for each in operands)


def evaluations(nodes: list[Node], variables: Variables) -> list[str]:
    """Statements that work out those of the expressions that have an effect, and drop their values."""
    needed = [without_parentheses(node) for node in nodes if has_effect(node, variables)]
    return [
        f"{text_of(node)};"
        if node.type in _STATEMENT_EXPRESSIONS
        else f"Object {spare_name(node, place)} = {text_of(node)};"
        for place, node in enumerate(needed)
    ]


def spare_name(beside: Node, place: int = 0) -> str:
    """For a new variable. Each `place` gets another."""
    *_, root = ancestors(beside)
    names = (f"unused{number or ''}" for number in count())
    return next(islice((name for name in names if not re.search(rf"\b{name}\b *[=,)-]", text_of(root))), place, None))


def in_place_of(statement: Node, statements: list[str]) -> str:
    """With braces, where only one statement can stand."""
    return " ".join(statements) if parent_of(statement).type in _STATEMENT_LISTS else block(statements)


def block(statements: list[str]) -> str:
    return " ".join(["{", *statements, "}"])
