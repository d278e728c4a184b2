"""For PIT's default operators, the edit of a Kotlin source that does what the mutant does."""

import re

from tree_sitter import Node

from pitbridge.explain.spans.edits import Edit, spliced
from pitbridge.explain.spans.kinds import COMPARISONS, OTHER_BOUNDARY
from pitbridge.model.listing import OTHER_OPERATOR, REAL_COMPARISONS, Method, return_type
from pitbridge.model.mutants import Mutant
from pitbridge.syntax.kotlin.operations import NULL_CHECK, TEST, Operation, operator_of
from pitbridge.syntax.tree import parent_of, parts, text_of
from pitbridge.text.operators import operator_name, returned_instead

_OPPOSITES = COMPARISONS | {"===": "!==", "!==": "===", "is": "!is", "!is": "is"}
_OTHER_ARITHMETIC = {
    **OTHER_OPERATOR,
    **{f"{one}=": f"{other}=" for one, other in OTHER_OPERATOR.items()},
    **{"++": "--", "--": "++", "shl": "shr", "shr": "shl", "ushr": "shl", "and": "or", "or": "and", "xor": "and"},
}
_ZEROS = {"J": "0L", "F": "0f", "D": "0.0", "C": r"'\u0000'", "Long": "0L", "Float": "0f", "Double": "0.0"}
_WITHOUT_EFFECT = re.compile(r"""[\w\s.+*<>=&|!'"-]*""")
_MAY_NOT_COMPILE = "The Kotlin compiler may refuse this edit, since it changes what is known of a type."


def kotlin_edit(mutant: Mutant, operation: Operation, method: Method, position: int) -> Edit:
    operator, node = operator_name(mutant["mutator"]), operation.node
    if operator == "ConditionalsBoundary":
        return Edit(node, _with_operator(node, OTHER_BOUNDARY))
    if operator == "NegateConditionals":
        return _negated(operation, method.code[position - 1].opcode in REAL_COMPARISONS)
    if operator in ("Math", "Increments"):
        return Edit(node, _with_operator(node, _OTHER_ARITHMETIC))
    if operator == "InvertNegs" and operator_of(node) == "-":
        return Edit(node, text_of(parts(node)[0]))
    if value := returned_instead(mutant["description"]):
        return _returning(node, value, return_type(method.descriptor))
    if operator == "VoidMethodCall":
        # The mutant still works out the receiver and the arguments.
        inputs = text_of(node).replace("(", " ", 1).removesuffix(")").replace(",", " ")
        is_statement = parent_of(node).type == "block"
        return Edit(node, "" if is_statement and _WITHOUT_EFFECT.fullmatch(inputs) else None)
    return Edit(node, None)


def _with_operator(node: Node, others: dict[str, str]) -> str | None:
    operator = operator_of(node)
    if operator not in others:
        return None
    return spliced(node, (next(each for each in node.children if text_of(each) == operator), others[operator]))


def _negated(operation: Operation, compares_reals: bool) -> Edit:
    node, operator = operation.node, operator_of(operation.node)
    caveat = _MAY_NOT_COMPILE if operation.kind == NULL_CHECK or operator in ("is", "!is") else ""
    # With NaN, `a >= b` is not the opposite of `a < b`.
    if operator in _OPPOSITES and not (compares_reals and operator in OTHER_BOUNDARY):
        return Edit(node, _with_operator(node, _OPPOSITES), caveat)
    # No edit changes just one jump of `?.`, of `in`, or of a label of `when`.
    is_label = parent_of(node).type == "when_entry" and parts(parent_of(parent_of(node)))[0].type == "when_subject"
    if not compares_reals and (operation.kind != TEST or operator in ("in", "!in", "as?") or is_label):
        return Edit(node, None)
    text = text_of(node)
    is_primary = node.type in ("identifier", "call_expression", "navigation_expression")
    return Edit(node, text[1:] if is_primary and text[0] == "!" else f"!{text}" if is_primary else f"!({text})")


def _returning(node: Node, value: str, returned: str) -> Edit:
    """`value` is PIT's word for the constant."""
    if value[0] == "0":
        constant = _ZEROS.get(returned.removeprefix("Ljava/lang/").removesuffix(";"), "0")
    else:
        constant = f"{value.removeprefix('Collections.')}()" if "." in value else value.lower()
    caveat = _MAY_NOT_COMPILE if constant == "null" else ""
    if _WITHOUT_EFFECT.fullmatch(text := text_of(node)):
        return Edit(node, constant, caveat)
    is_primary = node.type in ("call_expression", "navigation_expression", "index_expression") and text[0] not in "!-"
    return Edit(node, f"{text if is_primary else f'({text})'}.let {{ {constant} }}", caveat)
