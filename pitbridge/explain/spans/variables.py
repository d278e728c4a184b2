"""What one file's declarations tell of an expression. The compiler knows more, so the answer can be "maybe"."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.syntax.java import has_modifier, members_of, operator_of
from pitbridge.syntax.tree import ancestors, part, parts, text_of, without_parentheses

NUMBERS = frozenset(
    {
        "decimal_integer_literal",
        "hex_integer_literal",
        "octal_integer_literal",
        "binary_integer_literal",
        "decimal_floating_point_literal",
        "hex_floating_point_literal",
        "character_literal",
    }
)
LITERALS = NUMBERS | {"true", "false", "string_literal"}
_NUMBER_TYPES = frozenset({"byte", "short", "char", "int", "long", "float", "double"})
# With the descriptors of their primitives.
BOXES = {"Byte": "B", "Short": "S", "Character": "C", "Integer": "I", "Long": "J", "Float": "F", "Double": "D"}
_TYPE_BODIES = ("class_body", "interface_body", "enum_body")
_VARIABLE_LISTS = ("local_variable_declaration", "field_declaration", "constant_declaration")


class Variable(NamedTuple):
    # As it is spelt. Empty for a lambda's parameter without one.
    type: str
    is_local: bool
    # Of a final variable, which may make it a constant.
    initialiser: Node | None
    # It is in scope from this byte on.
    start: int


class Variables:
    def __init__(self) -> None:
        self._scopes: dict[int, dict[str, list[Variable]]] = {}

    def named(self, node: Node) -> Variable | None:
        """None for any other expression, and for a variable that this file does not declare."""
        is_own_field = node.type == "field_access" and part(node, "object").type == "this"
        if node.type != "identifier" and not is_own_field:
            return None
        name = text_of(part(node, "field") if is_own_field else node)
        for scope in ancestors(node):
            if scope.id not in self._scopes:
                self._scopes[scope.id] = {}
                for declared, variable in _declared_in(scope):
                    self._scopes[scope.id].setdefault(declared, []).append(variable)
            for variable in self._scopes[scope.id].get(name, ()):
                if variable.start <= node.start_byte and not (is_own_field and variable.is_local):
                    return variable
        return None

    def is_constant(self, node: Node, depth: int = 0) -> bool | None:
        """Whether the compiler works out its value, and writes no instructions for its parts. None is maybe."""
        if node.type in LITERALS:
            return True
        if node.type in ("identifier", "field_access"):
            return self._names_constant(node, depth)
        if node.type == "cast_expression":
            has_constants = text_of(part(node, "type")) in (*_NUMBER_TYPES, "boolean", "String")
            return has_constants and self.is_constant(part(node, "value"), depth)
        if node.type not in ("parenthesized_expression", "unary_expression", "binary_expression", "ternary_expression"):
            return False
        answer: bool | None = True
        # From the right, which in a long chain is the shallow side.
        for operand in reversed(parts(node)):
            if (of_operand := self.is_constant(operand, depth)) is False:
                return False
            answer = answer and of_operand
        return answer

    def is_text(self, node: Node) -> bool | None:
        """For an operand of `+`: whether it is something other than a number. None is maybe."""
        node = without_parentheses(node)
        if node.type == "binary_expression" and operator_of(node) == "+":
            right = self.is_text(part(node, "right"))
            return right or either(self.is_text(part(node, "left")), right)
        if node.type in NUMBERS or node.type in ("binary_expression", "unary_expression", "update_expression"):
            return False
        if node.type == "string_literal":
            return True
        variable = self.named(node)
        declared = text_of(part(node, "type")) if node.type == "cast_expression" else variable and variable.type
        return False if declared in _NUMBER_TYPES else True if declared == "String" else None

    def is_boxed(self, node: Node) -> bool:
        variable = self.named(node)
        return variable is not None and variable.type in (*BOXES, "Boolean")

    def _names_constant(self, node: Node, depth: int) -> bool | None:
        if variable := self.named(node):
            if variable.initialiser is None or variable.type not in (*_NUMBER_TYPES, "boolean", "String", "var"):
                return False
            # Two fields can be defined by each other.
            answer = self.is_constant(variable.initialiser, depth + 1) if depth < 5 else None
            return answer and (None if node.type == "field_access" else True)
        return None


def either(one: bool | None, other: bool | None) -> bool | None:
    return True if one or other else None if one is None or other is None else False


def _declared_in(scope: Node) -> Iterator[tuple[str, Variable]]:
    is_type = scope.type in _TYPE_BODIES
    children = members_of(scope) if is_type else parts(scope)
    if scope.type == "lambda_expression" and children[0].type == "identifier":
        yield text_of(children[0]), Variable("", True, None, 0)
    if scope.type == "enhanced_for_statement":
        yield text_of(part(scope, "name")), Variable(_type_of(scope, scope), True, None, part(scope, "value").end_byte)
    for child in children:
        if child.type in _VARIABLE_LISTS:
            is_final = child.type == "constant_declaration" or has_modifier(child, "final")
            for each in child.children_by_field_name("declarator"):
                value = each.child_by_field_name("value") if is_final else None
                variable = Variable(_type_of(child, each), not is_type, value, 0 if is_type else each.start_byte)
                yield text_of(part(each, "name")), variable
        elif child.type in ("formal_parameters", "inferred_parameters"):
            for each in parts(child):
                # A record's components are local only in its compact constructor.
                is_local = scope.type != "record_declaration"
                if each.type == "formal_parameter":
                    yield text_of(part(each, "name")), Variable(_type_of(each, each), is_local, None, 0)
                elif each.type == "identifier":
                    yield text_of(each), Variable("", True, None, 0)


def _type_of(declaration: Node, declarator: Node) -> str:
    return text_of(part(declaration, "type")) + ("[]" if declarator.child_by_field_name("dimensions") else "")
