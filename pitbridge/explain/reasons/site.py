"""A mutant's instruction with its source, and words for what was seen there."""

from dataclasses import dataclass

from tree_sitter import Node

from pitbridge.explain.spans.kinds import COMPARISONS
from pitbridge.model.listing import CONDITIONAL_JUMPS, NULL_JUMPS, Instruction, Method
from pitbridge.model.mutants import Mutant
from pitbridge.syntax.java import operator_of
from pitbridge.syntax.tree import one_line, part, without_parentheses
from pitbridge.text.names import short_method_name
from pitbridge.text.operators import operator_name, replaced_call
from pitbridge.text.printable import shortened

LONGEST_CODE = 70
LONGEST_VALUE = 60
_LEAD = 20


@dataclass(frozen=True)
class Site:
    mutant: Mutant
    method: Method
    position: int
    # None where the span is not certain.
    node: Node | None

    @property
    def instruction(self) -> Instruction:
        return self.method.code[self.position]

    @property
    def operator(self) -> str:
        return operator_name(self.mutant["mutator"])

    @property
    def method_name(self) -> str:
        return short_method_name(self.mutant["class"], self.mutant["method"])

    @property
    def callee(self) -> str:
        return self.instruction.name if replaced_call(self.mutant["description"]) else ""

    @property
    def is_jump(self) -> bool:
        return self.instruction.opcode in CONDITIONAL_JUMPS

    def code(self, otherwise: str) -> str:
        return code(self.node) if self.node else otherwise

    @property
    def sides(self) -> tuple[Node, Node] | None:
        if not self.node or not self.node.child_by_field_name("right") or not operator_of(self.node):
            return None
        return part(self.node, "left"), part(self.node, "right")

    def shown(self, operands: tuple[str, str]) -> tuple[str, str]:
        """To the JVM a character is a number."""
        is_character = any(without_parentheses(each).type == "character_literal" for each in self.sides or ())
        left, right = (_character(each) if is_character else cut(each) for each in operands)
        return left, right

    def at_infection(self, operands: tuple[str, str] | None) -> str:
        """A clause such as "`count < 10` compares 10 with 10". Empty if nothing is known."""
        if operands is None:
            return ""
        left, right = self.shown(operands)
        if not self.is_jump:
            return (
                f"{self.code('the operation')} has the operands {left} and {right}" if self.operator == "Math" else ""
            )
        if self.instruction.opcode in NULL_JUMPS:
            return f"{code(self.sides[0]) if self.sides else 'the value that is checked'} is {left}"
        if self.node and operator_of(self.node) not in COMPARISONS:
            return f"{code(self.node)} is {'false' if left == '0' else 'true'}"
        return f"{self.code('the condition')} compares {left} with {right}"


def code(node: Node) -> str:
    text = one_line(node)
    return f"`{shortened(text, LONGEST_CODE)}`"


def cut(value: str, unlike: str = "") -> str:
    """Short, and with the first place at which it differs from `unlike`."""
    if len(value) <= LONGEST_VALUE:
        return value
    pairs = enumerate(zip(value, unlike, strict=False))
    differs_at = next((place for place, (one, other) in pairs if one != other), min(len(value), len(unlike)))
    # An exception's name stays.
    opening = value[: value.find('"') + 1][:LONGEST_VALUE]
    start = differs_at - _LEAD if differs_at > len(opening) + 2 * _LEAD else len(opening)
    kept = value[start : start + LONGEST_VALUE]
    closing = "" if start + LONGEST_VALUE >= len(value) else "…" + (value[value.rfind('"') :] if opening else "")
    return opening + "…" * (start > len(opening)) + kept + closing


def _character(number: str) -> str:
    if not number.isdigit() or int(number) > 0xFFFF:
        return number
    character = chr(int(number))
    return f"'{character}'" if character.isprintable() else f"'\\u{int(number):04x}'"
