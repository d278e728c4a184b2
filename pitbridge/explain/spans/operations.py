"""The operations in a piece of source that PIT can mutate, in the order in which javac writes their instructions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.explain.spans.kinds import COMPARISONS, INCREMENT, JUMP, LAMBDA, NEGATION, RETURN, SWITCH, constant_kind
from pitbridge.explain.spans.variables import NUMBERS, Variables, either
from pitbridge.syntax.java import JavaSource, has_modifier, operator_of
from pitbridge.syntax.tree import parent_of, part, parts, text_of, with_parentheses

# Their code is in other methods.
_SKIPPED = frozenset(
    {"class_body", "class_declaration", "enum_declaration", "record_declaration", "interface_declaration", "modifiers"}
)
_SIMPLE_STATEMENTS = frozenset(
    {
        "expression_statement",
        "local_variable_declaration",
        "field_declaration",
        "constant_declaration",
        "explicit_constructor_invocation",
        "return_statement",
        "throw_statement",
        "yield_statement",
        "assert_statement",
        "enum_constant",
        "resource_specification",
        "guard",
    }
)


class Operation(NamedTuple):
    kind: str
    node: Node
    # Its instruction has one of these lines: those of its statement, less any body.
    lines: range
    # The compiler may write no instruction for it, as for a `+` that joins texts.
    is_optional: bool
    # The compiler adds it, as in a for-each loop. No operator of the source stands for it.
    is_implicit: bool
    # The compiler writes it once for each way out of the `try`.
    is_in_finally: bool


def operations_in(pieces: Iterable[Node], source: JavaSource, variables: Variables) -> list[Operation]:
    """A lambda among `pieces` stands for its body."""
    walk = _Walk(source, variables)
    for piece in pieces:
        if piece.type == "lambda_expression":
            walk.lambda_body(piece)
        else:
            walk.visit(piece)
    return walk.found


class _Walk:
    """A method named `on_` and a node's type walks such a node. Any other is walked from left to right."""

    def __init__(self, source: JavaSource, variables: Variables) -> None:
        self._source, self._variables = source, variables
        self._lines = range(0)
        self._is_in_finally = self._may_be_dead = False
        self.found: list[Operation] = []

    def visit(self, node: Node | None) -> None:
        if node is None or node.type in _SKIPPED:
            return
        around = self._lines
        if node.type in _SIMPLE_STATEMENTS:
            self._lines = self._source.lines_of(node)
        if node.type in NUMBERS or node.type in ("true", "false"):
            self._add_constant(node, text_of(node))
        else:
            getattr(self, f"on_{node.type}", self._visit_parts)(node)
        self._lines = around

    def lambda_body(self, node: Node) -> None:
        body = part(node, "body")
        self._lines = self._source.lines_of(node)
        self.visit(body)
        if body.type != "block":
            self._add(RETURN, body, is_optional=True)

    def condition(self, node: Node) -> None:
        """An expression that ends in jumps and leaves no value."""
        operator, is_constant = operator_of(node), self._variables.is_constant(node)
        if is_constant:
            return
        if node.type in ("parenthesized_expression", "ternary_expression") or operator in ("!", "&&", "||"):
            first, *rest = parts(node)
            self.condition(first)
            with self._behind(first):
                for operand in rest:
                    self.condition(operand)
        else:
            if operator in COMPARISONS:
                self._visit_parts(node)
            else:
                self.visit(part(node, "left") if node.type == "instanceof_expression" else node)
            self._add(JUMP, node, is_optional=is_constant is None)
            self.visit(node.child_by_field_name("pattern"))

    def on_if_statement(self, node: Node) -> None:
        self._lines = self._source.lines_of(node, part(node, "condition"))
        self.condition(part(node, "condition"))
        self._visit_branches(node)

    on_while_statement = on_if_statement

    def on_do_statement(self, node: Node) -> None:
        self.visit(part(node, "body"))
        self._lines = self._source.lines_of(part(node, "condition"), node)
        self.condition(part(node, "condition"))

    def on_for_statement(self, node: Node) -> None:
        self._lines = self._head(node)
        for each in node.children_by_field_name("init"):
            self.visit(each)
        if condition := node.child_by_field_name("condition"):
            self.condition(condition)
        for each in (part(node, "body"), *node.children_by_field_name("update")):
            self.visit(each)

    def on_enhanced_for_statement(self, node: Node) -> None:
        self._lines = self._head(node)
        self.visit(part(node, "value"))
        self._add(JUMP, node, is_implicit=True)
        self.visit(part(node, "body"))
        self._add(INCREMENT, node, is_optional=True, is_implicit=True)

    def on_synchronized_statement(self, node: Node) -> None:
        self._lines = self._head(node)
        self._visit_parts(node)

    def on_switch_expression(self, node: Node) -> None:
        head = self._head(node)
        self._lines = range(min(head.start, self._lines.start or head.start), max(head.stop, self._lines.stop))
        selector = parts(part(node, "condition"))[0]
        self.visit(selector)
        labels = [each for case in parts(part(node, "body")) for each in parts(case) if each.type == "switch_label"]
        # A switch on texts begins with one on their hash codes, and a test for equality with each label.
        if texts := [each for label in labels for each in parts(label) if each.type == "string_literal"]:
            self._add(SWITCH, node, is_implicit=True)
            for _ in texts:
                self._add(JUMP, node, is_implicit=True)
        self._add(SWITCH, selector)
        self.visit(part(node, "body"))

    def on_switch_label(self, node: Node) -> None:
        around, self._lines = self._lines, self._source.lines_of(node)
        for each in (each for each in parts(node) if each.type in ("pattern", "guard")):
            self.visit(each)
        self._lines = around

    def on_record_pattern(self, node: Node) -> None:
        """The compiler tests each component, even against a pattern that always matches."""
        for component in parts(parts(node)[-1]):
            self._add(JUMP, node, is_optional=True, is_implicit=True)
            self.visit(component)

    def on_guard(self, node: Node) -> None:
        self.condition(parts(node)[0])

    def on_finally_clause(self, node: Node) -> None:
        around, self._is_in_finally = self._is_in_finally, True
        self._visit_parts(node)
        self._is_in_finally = around

    def on_assert_statement(self, node: Node) -> None:
        self._add(JUMP, node, is_implicit=True)
        condition, *message = parts(node)
        self.condition(condition)
        for each in message:
            self.visit(each)

    def on_return_statement(self, node: Node) -> None:
        for value in parts(node):
            self.visit(value)
            self._add(RETURN, value)

    def on_lambda_expression(self, node: Node) -> None:
        self._add(LAMBDA, node)

    def on_method_reference(self, node: Node) -> None:
        self.visit(parts(node)[0])
        # Some, such as one to an array's constructor, are compiled as lambdas.
        self._add(LAMBDA, node, is_optional=True, is_implicit=True)

    def on_method_invocation(self, node: Node) -> None:
        self._visit_parts(node)
        self._add(f"call {text_of(part(node, 'name'))}", node)

    def on_object_creation_expression(self, node: Node) -> None:
        self._visit_parts(node)
        spelt = text_of(part(node, "type")).partition("<")[0]
        self._add(f"new {spelt.rpartition('.')[2].strip()}", node)

    def on_ternary_expression(self, node: Node) -> None:
        self.condition(part(node, "condition"))
        self._visit_branches(node)

    def on_instanceof_expression(self, node: Node) -> None:
        if node.child_by_field_name("name") or node.child_by_field_name("pattern"):
            self.condition(node)
        else:
            self._visit_parts(node)

    def on_binary_expression(self, node: Node) -> None:
        operator, is_constant = operator_of(node), self._variables.is_constant(node)
        if operator in COMPARISONS or operator in ("&&", "||"):
            self.condition(node)
        elif not is_constant:
            self._visit_parts(node)
            joins_texts = operator == "+" and self._variables.is_text(node)
            if not joins_texts:
                self._add(operator, node, is_optional=is_constant is None or joins_texts is None)

    def on_unary_expression(self, node: Node) -> None:
        operator, is_constant = operator_of(node), self._variables.is_constant(node)
        if operator == "!":
            self.condition(node)
        elif operator == "-" and part(node, "operand").type in NUMBERS:
            self._add_constant(node, text_of(node))
        elif not is_constant:
            self._visit_parts(node)
            if operator != "+":
                self._add(NEGATION if operator == "-" else "^", node, is_optional=is_constant is None)

    def on_update_expression(self, node: Node) -> None:
        self._visit_parts(node)
        self._add_step(node, parts(node)[0], operator_of(node)[0], True, False)

    def on_assignment_expression(self, node: Node) -> None:
        self._visit_parts(node)
        target, value, operator = part(node, "left"), part(node, "right"), operator_of(node)[:-1]
        if operator in ("+", "-"):
            joins_texts = operator == "+" and either(self._variables.is_text(target), self._variables.is_text(value))
            if not joins_texts:
                # Only a small constant fits into an increment, so it is never certain.
                is_step = None if self._variables.is_constant(value) is not False else False
                self._add_step(node, target, operator, is_step, joins_texts is None)
        elif operator:
            self._add(operator, node)
        variable = self._variables.named(target)
        if target.type in ("identifier", "field_access") and not (variable and variable.is_local):
            self._add(f"field {text_of(target).rpartition('.')[2].strip()}", node)

    def on_field_declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            if value := declarator.child_by_field_name("value"):
                self.visit(value)
                self._add(f"field {text_of(part(declarator, 'name'))}", declarator)

    def _add_step(self, node: Node, target: Node, operator: str, is_step: bool | None, is_optional: bool) -> None:
        """A constant step of a local int is one instruction. Any other is an addition or a subtraction."""
        variable = self._variables.named(target)
        if target.type != "identifier" or (variable and not variable.is_local) or is_step is False:
            is_increment: bool | None = False
        elif variable is None or variable.type in ("", "var"):
            is_increment = None
        else:
            is_increment = variable.type == "int" and is_step
        if is_increment is not False:
            self._add(INCREMENT, node, is_optional=is_increment is None)
        if not is_increment:
            self._add(operator, node, is_optional=is_optional or is_increment is None)

    def _add_constant(self, node: Node, spelt: str) -> None:
        with suppress(ValueError):
            kind = constant_kind(spelt)
            self._add(kind, node, is_optional=self._may_be_absorbed(node, kind == constant_kind("0")))

    def _may_be_absorbed(self, constant: Node, is_zero: bool) -> bool:
        """Into a jump on zero, an increment, a joined text or a larger constant."""
        around = parent_of(with_parentheses(constant))
        operator = operator_of(around)
        return (
            (operator in COMPARISONS and is_zero)
            or operator in ("+=", "-=")
            or (operator == "+" and self._variables.is_text(around) is not False)
            or self._variables.is_constant(around) is not False
            or parent_of(around).type == "constant_declaration"
            or (parent_of(around).type == "field_declaration" and has_modifier(parent_of(around), "static"))
        )

    def _visit_branches(self, node: Node) -> None:
        with self._behind(part(node, "condition")):
            for name in ("consequence", "alternative", "body"):
                self.visit(node.child_by_field_name(name))

    @contextmanager
    def _behind(self, guard: Node) -> Iterator[None]:
        """The compiler leaves out code that a constant switches off."""
        around = self._may_be_dead
        self._may_be_dead = around or self._may_be_decided(guard)
        yield
        self._may_be_dead = around

    def _may_be_decided(self, guard: Node) -> bool:
        if guard.type == "parenthesized_expression" or operator_of(guard) in ("!", "&&", "||"):
            return any(map(self._may_be_decided, parts(guard)))
        return self._variables.is_constant(guard) is not False

    def _visit_parts(self, node: Node) -> None:
        for child in node.named_children:
            self.visit(child)

    def _head(self, statement: Node) -> range:
        return self._source.lines_of(statement, part(statement, "body").prev_sibling)

    def _add(self, kind: str, node: Node, *, is_optional: bool = False, is_implicit: bool = False) -> None:
        is_optional |= self._may_be_dead
        self.found.append(Operation(kind, node, self._lines, is_optional, is_implicit, self._is_in_finally))
