"""A seed: an existing test, as the starting point of new ones."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

from tree_sitter import Node

from pitbridge.suggest.steps import Kind, Step, made_up_steps, steps_of
from pitbridge.suggest.test_files import TestFile
from pitbridge.syntax.java import has_modifier, members_of
from pitbridge.syntax.tree import parent_of, part, parts, text_of

_REPLACEABLE = re.compile(
    r"(?!null_|class_).*_literal|true|false|identifier|field_access|method_invocation|object_creation_expression"
    r"|array_creation_expression|(unary|binary)_expression"
)
_OUT_OF_REACH = ("lambda_expression", "class_body", "switch_expression", "annotation")


class Slot(NamedTuple):
    """A place at which an input can be replaced."""

    number: int
    step: int
    node: Node


class Seed:
    def __init__(self, file: TestFile, method: Node, wanted: Collection[str] = ()) -> None:
        self.file, self.method = file, method
        self.name = text_of(part(method, "name"))
        self.steps = steps_of(method, wanted)
        self.slots = _slots_of(self.steps)

    def with_calls(self, calls: Iterable[str]) -> Self:
        """A copy that has these as further steps."""
        other = copy(self)
        if self.steps and self.steps[-1].kind != Kind.PARAMETER:
            other.steps = [*self.steps, *made_up_steps(calls, self.steps[-1])]
            other.slots = _slots_of(other.steps)
        return other

    @cached_property
    def variables(self) -> list[str]:
        """Those that are in scope after its last step, the latest first."""
        declared = self.visible_at(self.steps[-1]) if self.steps else []
        return [*(each.name for each in reversed(declared)), *self.fields]

    @cached_property
    def annotations(self) -> list[Node]:
        lists = (each for each in self.method.children if each.type == "modifiers")
        return [each for modifiers in lists for each in parts(modifiers)]

    def visible_at(self, focus: Step) -> list[Step]:
        """The declarations whose variables are in scope just after a step."""
        earlier = self.steps[: focus.number + 1]
        return [each for each in earlier if each.name and each.scopes == focus.scopes[: len(each.scopes)]]

    @cached_property
    def fields(self) -> list[str]:
        """Those of its class, and any inherited ones on which it calls a method."""
        declarations = (each for each in members_of(parent_of(self.method)) if each.type == "field_declaration")
        own = [
            text_of(part(each, "name"))
            for declaration in declarations
            if not has_modifier(declaration, "static")
            for each in declaration.children_by_field_name("declarator")
        ]
        calls = (each.node for each in self.steps if each.kind in (Kind.CALL, Kind.CHECKED, Kind.DECLARATION))
        receivers = (each.child_by_field_name("object") for each in calls if each.type == "method_invocation")
        called = [text_of(each) for each in receivers if each and each.type == "identifier"]
        body = text_of(self.method)
        declared = {name for name in called if re.search(rf"[\w>\]] {re.escape(name)} *[=;,:)]", body)}
        names = [name for name in (*called, *own) if name[0].islower() and name not in declared]
        return [name for name in dict.fromkeys(names) if name not in {each.name for each in self.steps}]

    def spelt(self, step: Step, replace: Callable[[Slot, str], str]) -> str:
        """The step's text, in which `replace` gives that of each slot from what the slot holds."""
        return self._spelt(step.node, {each.node.id: each for each in self.slots if each.step == step.number}, replace)

    def _spelt(self, node: Node, slots: dict[int, Slot], replace: Callable[[Slot, str], str]) -> str:
        text, result, done = node.text or b"", "", 0
        for child in node.children:
            result += text[done : child.start_byte - node.start_byte].decode() + self._spelt(child, slots, replace)
            done = child.end_byte - node.start_byte
        result += text[done:].decode()
        slot = slots.get(node.id)
        return replace(slot, result) if slot and slot.node.type != "formal_parameter" else result


def _slots_of(steps: list[Step]) -> list[Slot]:
    places = [(step.number, node) for step in steps for node in _inputs_of(step)]
    return [Slot(number, *each) for number, each in enumerate(places)]


def _inputs_of(step: Step) -> Iterator[Node]:
    # A constant can be assigned to a byte, and a call cannot.
    holds_a_literal = step.kind == Kind.DECLARATION and step.type in (
        "int",
        "long",
        "double",
        "char",
        "boolean",
        "String",
    )
    if step.kind == Kind.PARAMETER or (holds_a_literal and re.search("literal|true|false|unary", step.node.type)):
        yield step.node
    elif step.kind != Kind.OTHER:
        yield from _arguments_in(step.node)


def _arguments_in(node: Node) -> Iterator[Node]:
    for child in (each for each in parts(node) if each.type not in _OUT_OF_REACH):
        if (
            node.type in ("argument_list", "array_initializer")
            and _REPLACEABLE.fullmatch(child.type)
            and not _is_matcher(child)
        ):
            yield child
        yield from _arguments_in(child)


def _is_matcher(node: Node) -> bool:
    return node.type == "method_invocation" and bool(re.match(r"(\w+\.)?(any\w*|eq|argThat|isA)\(", text_of(node)))
