"""The operations in a Kotlin file that PIT can mutate, in the order in which they are worked out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.syntax.tree import Source, parts, text_of

# Kinds of jump. Besides these, each arithmetic operator and each called name is a kind.
LESS, GREATER, NULL_CHECK, TEST = "less", "greater", "null check", "test"
RETURN, NEGATION = "return", "negation"
# Subtractions are of this kind too, since `count--` can be compiled to an addition of -1.
SUM = "+"
FUNCTIONS = ("function_declaration", "getter", "setter")
LAMBDAS = ("lambda_literal", "anonymous_function")
EQUALITIES = ("==", "!=", "===", "!==")
_ORDERINGS = {"<": LESS, ">=": LESS, ">": GREATER, "<=": GREATER}
# The compiler turns these calls on numbers into single instructions.
_NAMED_OPERATORS = {
    **{"plus": "+", "inc": "+", "minus": "-", "dec": "-", "times": "*", "div": "/", "rem": "%", "unaryMinus": NEGATION},
    **{"shl": "<<", "shr": ">>", "ushr": ">>>", "and": "&", "or": "|", "xor": "^", "inv": "^"},
}
_POSTFIXES = ("navigation_expression", "call_expression", "index_expression")
_STATEMENT_LISTS = ("block", "lambda_literal", "class_body", "enum_class_body", "source_file")


class Operation(NamedTuple):
    kind: str
    node: Node
    # Its instruction has one of these lines.
    lines: range
    # The compiler may write no instruction for it, as for a `+` that joins texts.
    is_optional: bool
    # The function, if any, and the lambdas around it, from the outside in.
    owners: tuple[Node, ...]


def operations_in(source: Source) -> list[Operation]:
    walk = _Walk(source)
    walk.visit(source.root)
    return walk.found


def operator_of(node: Node) -> str:
    """Empty for a node that has none."""
    if node.type == "infix_expression":
        return text_of(parts(node)[1])
    if node.type.removesuffix("_expression") in ("binary", "unary", "assignment", "navigation", "is", "in", "as"):
        return next((each.type for each in node.children if not each.is_named), "")
    return ""


class _Walk:
    """A method named `on_` and a node's type walks such a node. Any other is walked from left to right."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._owners: tuple[Node, ...] = ()
        # The compiler can credit an instruction to the line on which its statement begins.
        self._first_line = 1
        self.found: list[Operation] = []

    def visit(self, node: Node) -> None:
        getattr(self, f"on_{node.type}", self._visit_parts)(node)
        if node.type in _POSTFIXES and text_of(node).startswith("!") and not _begins_a_postfix(node):
            self._add(TEST, node)

    def condition(self, node: Node) -> None:
        """An expression that ends in jumps and leaves no value."""
        operator = operator_of(node)
        if node.type == "parenthesized_expression" or operator in ("!", "&&", "||"):
            for operand in parts(node):
                self.condition(operand)
        elif (
            operator in _ORDERINGS or operator in ("in", "!in") or (node.type in _POSTFIXES and text_of(node)[0] == "!")
        ):
            self.visit(node)
        elif operator in EQUALITIES:
            self._equality(node, is_optional=False)
        elif text_of(node) not in ("true", "false"):
            self.visit(node)
            self._add(TEST, node)

    def on_if_expression(self, node: Node) -> None:
        condition, *branches = parts(node)
        with self._statement(node):
            self.condition(condition)
        for branch in branches:
            with self._statement(branch):
                self.visit(branch)

    on_while_statement = on_if_expression

    def on_do_while_statement(self, node: Node) -> None:
        *body, condition = parts(node)
        for each in body:
            self.visit(each)
        with self._statement(condition):
            self.condition(condition)

    def on_when_expression(self, node: Node) -> None:
        has_subject = parts(node)[0].type == "when_subject"
        for entry in parts(node):
            labels = entry.children_by_field_name("condition")
            with self._statement(entry):
                for each in parts(entry):
                    if each not in labels:
                        self.visit(each)
                    elif has_subject:
                        self._label(each)
                    else:
                        self.condition(each)

    def on_binary_expression(self, node: Node) -> None:
        operator = operator_of(node)
        if operator in ("&&", "||"):
            self.condition(node)
        elif operator in EQUALITIES:
            self._equality(node, is_optional=True)
        elif operator == "?:":
            left, right = parts(node)
            self.visit(left)
            self._add(NULL_CHECK, node, is_optional=True)
            self.visit(right)
        else:
            self._visit_parts(node)
            if not _joins_texts(node):
                self._add(_ORDERINGS.get(operator, operator), node, is_optional=operator not in _ORDERINGS)

    def on_unary_expression(self, node: Node) -> None:
        operator = operator_of(node)
        if operator == "!" and not _begins_a_postfix(node):
            self.condition(node)
            return
        self._visit_parts(node)
        if operator in ("++", "--"):
            self._add(operator[0], node)
        elif operator == "-" and parts(node)[0].type not in ("number_literal", "float_literal"):
            self._add(NEGATION, node, is_optional=True)

    def on_in_expression(self, node: Node) -> None:
        """A range is tested by two comparisons, and a collection by a call."""
        self._visit_parts(node)
        # The compiler turns `x <= 9` into `x < 10`, but cannot do so for an end that it does not know.
        has_known_end = re.search(r"(\.\.\s*(\d+|'.+')|\buntil\b.*)$", text_of(node))
        for kind in (GREATER, *([] if has_known_end else [GREATER]), LESS, TEST):
            self._add(kind, node, is_optional=True)

    def on_as_expression(self, node: Node) -> None:
        self._visit_parts(node)
        if operator_of(node) == "as?":
            self._add(TEST, node, is_optional=True)

    def on_navigation_expression(self, node: Node) -> None:
        self._visit_parts(node)
        if operator_of(node) == "?.":
            self._add(NULL_CHECK, node, is_optional=True)

    def on_call_expression(self, node: Node) -> None:
        self._visit_parts(node)
        callee = parts(node)[0]
        while callee.type in ("navigation_expression", "unary_expression"):
            callee = parts(callee)[-1]
        if callee.type == "identifier":
            self._add_call(text_of(callee).strip("`"), node)

    def on_infix_expression(self, node: Node) -> None:
        self._visit_parts(node)
        self._add_call(operator_of(node), node)

    def on_assignment(self, node: Node) -> None:
        self._visit_parts(node)
        target, operator = parts(node)[0], operator_of(node)[:-1]
        if operator:
            self._add(operator, node, is_optional=True)
        name = text_of(target).rpartition(".")[2].strip().removeprefix("is")
        setter = "set" if target.type == "index_expression" else f"set{name[:1].upper()}{name[1:]}"
        self._add(f"call {setter}", node, is_optional=True)

    def on_return_expression(self, node: Node) -> None:
        self._visit_parts(node)
        label = node.child_by_field_name("label")
        for value in (each for each in parts(node) if each != label):
            owners = self._owners
            # Without a label, it leaves the function around any lambdas.
            while label is None and owners and owners[-1].type == "lambda_literal":
                owners = owners[:-1]
            self.found.append(Operation(RETURN, value, self._source.lines_of(node), True, owners))

    def on_function_body(self, node: Node) -> None:
        with self._statement(node):
            self._visit_parts(node)
        if (value := parts(node)[0]).type != "block":
            self._add_result(value, node.parent or node)

    def on_function_declaration(self, node: Node) -> None:
        with self._inside((node,)):
            self._visit_parts(node)

    on_getter = on_setter = on_function_declaration

    def on_function_value_parameters(self, node: Node) -> None:
        """Default values are compiled into a method of their own."""
        with self._inside((node,)):
            self._visit_parts(node)

    on_class_parameters = on_function_value_parameters

    def on_class_body(self, node: Node) -> None:
        with self._inside(()):
            self._visit_parts(node)

    def on_lambda_literal(self, node: Node) -> None:
        with self._inside((*self._owners, node)):
            self._visit_parts(node)
            for last in parts(node)[-1:] if node.type == "lambda_literal" else ():
                if last.type not in ("return_expression", "lambda_parameters"):
                    self._add_result(last, node)

    on_anonymous_function = on_lambda_literal

    def _label(self, label: Node) -> None:
        """Constant labels may be compiled into one switch."""
        if label.type == "range_test":
            self.on_in_expression(label)
        else:
            self.visit(label)
            self._add(NULL_CHECK if text_of(label) == "null" else TEST, label, is_optional=label.type != "type_test")

    def _equality(self, node: Node, is_optional: bool) -> None:
        self._visit_parts(node)
        is_null_check = "null" in map(text_of, parts(node))
        self._add(NULL_CHECK if is_null_check else TEST, node, is_optional=is_optional and not is_null_check)

    def _visit_parts(self, node: Node) -> None:
        for child in parts(node):
            with self._statement(child if node.type in _STATEMENT_LISTS else None):
                self.visit(child)

    @contextmanager
    def _statement(self, node: Node | None) -> Iterator[None]:
        around = self._first_line
        self._first_line = self._source.lines_of(node).start if node else around
        yield
        self._first_line = around

    @contextmanager
    def _inside(self, owners: tuple[Node, ...]) -> Iterator[None]:
        around, self._owners = self._owners, owners
        yield
        self._owners = around

    def _add_result(self, value: Node, owner: Node) -> None:
        self.found.append(Operation(RETURN, value, self._source.lines_of(owner), True, self._owners))

    def _add_call(self, name: str, node: Node) -> None:
        self._add(f"call {name}", node, is_optional=True)
        if name in _NAMED_OPERATORS:
            self._add(_NAMED_OPERATORS[name], node, is_optional=True)

    def _add(self, kind: str, node: Node, *, is_optional: bool = False) -> None:
        own = self._source.lines_of(node)
        lines = range(min(own.start, self._first_line), own.stop)
        self.found.append(Operation(SUM if kind == "-" else kind, node, lines, is_optional, self._owners))


def _begins_a_postfix(node: Node) -> bool:
    """The grammar reads `!a.b()` as `(!a).b()`, so a `!` counts for the whole chain that begins with it."""
    return node.parent is not None and node.parent.type in _POSTFIXES and node.parent.start_byte == node.start_byte


def _joins_texts(node: Node) -> bool:
    while node.type == "binary_expression" and operator_of(node) == "+":
        node = parts(node)[0]
    return node.type.endswith("string_literal")
