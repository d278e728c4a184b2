"""A Java file, parsed."""

import re
from functools import cached_property

import tree_sitter_java
from tree_sitter import Language, Node, Query

from pitbridge.model.listing import Method
from pitbridge.syntax.tree import Source, parent_of, part, parts, text_of

_JAVA = Language(tree_sitter_java.language())
_DECLARATIONS = Query(
    _JAVA,
    """(method_declaration) @method [(class_body) (interface_body) (enum_body) (annotation_type_body)] @type
    (modifiers [(annotation) (marker_annotation)] @annotation)""",
)
_GENERATED = re.compile(r"@([\w.]+\.)?Generated\b")


class JavaSource(Source):
    def __init__(self, text: str) -> None:
        super().__init__(text, _JAVA)

    def methods_named(self, name: str) -> list[Node]:
        return self._methods.get(name, [])

    @property
    def type_bodies(self) -> list[Node]:
        return self._declarations.get("type", [])

    def is_written(self, class_name: str, method: Method, position: int) -> bool:
        """False under `@Generated`, and in a method that the source does not have, such as one of Lombok's."""
        if method.code[position].line in self._generated_lines:
            return False
        is_nameless = method.name.startswith(("<", "lambda$"))
        return is_nameless or bool(self.methods_named(method.name)) or self.root.has_error

    @cached_property
    def _generated_lines(self) -> set[int]:
        marks = self._declarations.get("annotation", [])
        marked = (parent_of(parent_of(each)) for each in marks if _GENERATED.match(text_of(each)))
        return {line for declaration in marked for line in self.lines_of(declaration)}

    @cached_property
    def _declarations(self) -> dict[str, list[Node]]:
        return self.captured(_DECLARATIONS)

    @cached_property
    def _methods(self) -> dict[str, list[Node]]:
        methods: dict[str, list[Node]] = {}
        for node in self._declarations.get("method", []):
            methods.setdefault(text_of(part(node, "name")), []).append(node)
        return methods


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
