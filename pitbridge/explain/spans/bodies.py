"""Finds the source of each of a compiled class's methods."""

from collections.abc import Sequence

from tree_sitter import Node

from pitbridge.explain.spans.alignment import Alignment
from pitbridge.explain.spans.kinds import LAMBDA, kind_of
from pitbridge.explain.spans.operations import operations_in
from pitbridge.explain.spans.variables import Variables
from pitbridge.model.listing import Method, parameter_types
from pitbridge.syntax.java import JavaSource, has_modifier, members_of
from pitbridge.syntax.tree import UNREADABLE, parent_of, part, parts, text_of

_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")


class Bodies:
    def __init__(self, class_name: str, methods: Sequence[Method], source: JavaSource, variables: Variables) -> None:
        self._class_name, self._methods, self._source, self._variables = class_name, methods, source, variables
        self._alignments: dict[tuple[str, str], Alignment | None] = {}

    def alignment(self, method: Method) -> Alignment | None:
        """None unless exactly one piece of source can be the method's."""
        key = method.name, method.descriptor
        if key not in self._alignments:
            self._alignments[key] = None
            try:
                found = [
                    Alignment(method, operations_in(pieces, self._source, self._variables))
                    for pieces in self._candidates(method)
                    if not any(piece.has_error for piece in pieces)
                ]
            except UNREADABLE:
                return None
            if len(found) > 1:
                found = [each for each in found if each.accounts_for_every_call()]
            self._alignments[key] = found[0] if len(found) == 1 else None
        return self._alignments[key]

    def _creation_of(self, lambda_body: Method) -> tuple[Method, int] | None:
        """The method, and the position in it, at which a lambda is made."""
        for method in (each for each in self._methods if each.name != "$deserializeLambda$"):
            for position, instruction in enumerate(method.code):
                if instruction.name == lambda_body.name and kind_of(instruction) == LAMBDA:
                    return method, position
        return None

    def _candidates(self, method: Method) -> list[list[Node]]:
        if method.name.startswith("lambda$"):
            creation = self._creation_of(method)
            around = creation and self.alignment(creation[0])
            operation = creation and around and around.operation_at(creation[1])
            return [[operation.node]] if operation and not operation.is_implicit else []
        lines = {each.line for each in method.code}
        if method.name in ("<init>", "<clinit>"):
            bodies = [each for each in self._source.type_bodies if self._may_be_own(each, lines)]
            if method.name == "<clinit>":
                return [_initialisers(body, is_static=True) for body in bodies]
            return [pieces for body in bodies for pieces in self._constructors(body, method)]
        return [
            [part(node, "body")]
            for node in self._source.methods_named(method.name)
            if node.child_by_field_name("body")
            and lines.issubset(self._source.lines_of(node))
            and _parameter_count(node) == len(parameter_types(method.descriptor))
            and self._may_be_own(_type_body_of(node), lines)
        ]

    def _constructors(self, type_body: Node, method: Method) -> list[list[Node]]:
        initialisers = _initialisers(type_body, is_static=False)
        declared = [each for each in members_of(type_body) if each.type in _CONSTRUCTORS]
        found = [] if declared else [initialisers]
        for constructor in (each for each in declared if method.code[0].line in self._source.lines_of(each)):
            statements = parts(part(constructor, "body"))
            calls = [each for each in statements if each.type == "explicit_constructor_invocation"]
            after = statements.index(calls[0]) + 1 if calls else 0
            delegates = bool(calls) and part(calls[0], "constructor").type == "this"
            found.append([*statements[:after], *([] if delegates else initialisers), *statements[after:]])
        return found

    def _may_be_own(self, type_body: Node, lines: set[int]) -> bool:
        if (declaration := type_body.parent) is None:
            # A compact source file declares no class.
            return True
        if not lines.issubset(self._source.lines_of(declaration)):
            return False
        innermost = self._class_name.rpartition(".")[2]
        if declaration.type in ("object_creation_expression", "enum_constant"):
            return innermost.rpartition("$")[2].isdigit()
        # A local class has a number before its name.
        name = text_of(part(declaration, "name"))
        return innermost.endswith(name) and innermost.removesuffix(name).rstrip("0123456789")[-1:] in ("", "$")


def _initialisers(type_body: Node, is_static: bool) -> list[Node]:
    def runs_once(member: Node) -> bool | None:
        if member.type == "field_declaration":
            return has_modifier(member, "static")
        if member.type in ("static_initializer", "constant_declaration", "enum_constant"):
            return True
        return False if member.type == "block" else None

    return [member for member in members_of(type_body) if runs_once(member) == is_static]


def _parameter_count(method: Node) -> int:
    return sum(each.type != "receiver_parameter" for each in parts(part(method, "parameters")))


def _type_body_of(member: Node) -> Node:
    around = parent_of(member)
    return parent_of(around) if around.type == "enum_body_declarations" else around
