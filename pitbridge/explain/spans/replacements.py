"""For each of PIT's operators, the edit of the source that does what its mutant does.

A mutant changes one instruction. So it still works out the arguments of a call that it removes, and a result that it
replaces. The edits keep those.
"""

import re

from tree_sitter import Node

from pitbridge.explain.spans import conditions
from pitbridge.explain.spans.edits import (
    Edit,
    as_operand,
    block,
    evaluations,
    has_effect,
    in_place_of,
    spare_name,
    spliced,
    within_its_parent,
)
from pitbridge.explain.spans.variables import BOXES, Variables
from pitbridge.model.listing import OTHER_OPERATOR, REAL_COMPARISONS, Method, parameter_types, return_type
from pitbridge.model.mutants import Mutant
from pitbridge.syntax.java import operator_of
from pitbridge.syntax.tree import ancestors, parent_of, part, parts, text_of
from pitbridge.text.operators import operator_name, returned_instead

_BITWISE = ("&", "|", "^")
_ZEROS = {"Z": "false", "B": "(byte) 0", "S": "(short) 0", "C": "'\\0'", "I": "0", "J": "0L", "F": "0f", "D": "0d"}
# Methods whose own result has a type that comes from a lambda's.
_TRANSFORMERS = re.compile(r"(flatM|m)ap(ToObj|ping)?|then(Apply|Compose)(Async)?|supplyAsync|toMap|groupingBy")
_SUFFIXES = {9: "L", 10: "L", 11: "f", 12: "f", 13: "f"}


def edit_for(mutant: Mutant, node: Node, method: Method, position: int, variables: Variables) -> Edit:
    operator, instruction = operator_name(mutant["mutator"]), method.code[position]
    if operator == "NegateConditionals":
        return conditions.negated(node, method.code[position - 1].opcode in REAL_COMPARISONS)
    if operator == "ConditionalsBoundary":
        return conditions.moved_boundary(node)
    if operator == "RemoveConditional":
        always_jumps = mutant["mutator"].endswith("_ELSE")
        return conditions.forced(node, always_jumps == conditions.jumps_when_true(node, instruction), variables)
    if operator in ("Math", "Increments"):
        return Edit(node, _with_other_arithmetic(node))
    if operator == "RemoveIncrements":
        is_value = parent_of(node).type not in ("expression_statement", "for_statement")
        return Edit(node, text_of(parts(node)[0]) + ("" if is_value else " += 0"))
    if operator == "InvertNegs":
        return Edit(node, text_of(part(node, "operand")))
    if operator == "InlineConstant":
        return Edit(node, _other_constant(node, mutant["description"], instruction.opcode))
    if value := returned_instead(mutant["description"]):
        returned = return_type(method.descriptor)
        return _returning(node, _java_for(value, returned), returned == "Z", variables)
    if operator == "VoidMethodCall":
        return _without_call(node, variables)
    if node.type in ("method_invocation", "object_creation_expression"):
        return _with_call_replaced(node, operator, mutant["description"], instruction.descriptor, variables)
    return Edit(node, None)


def _with_other_arithmetic(node: Node) -> str:
    operator = operator_of(node)
    if node.type == "update_expression":
        token = next(each for each in node.children if each.type == operator)
        return spliced(node, (token, OTHER_OPERATOR[operator[0]] * 2))
    if operator == "~":
        # javac writes it as an exclusive or with -1.
        return f"({text_of(part(node, 'operand'))} & -1)"
    token, left, right = part(node, "operator"), part(node, "left"), part(node, "right")
    if node.type == "assignment_expression":
        return spliced(node, (token, OTHER_OPERATOR[operator[:-1]] + "="))
    if operator not in _BITWISE:
        # `a+-b` must not become `a--b`.
        touches = token.end_byte == right.start_byte and text_of(right)[0] in "+-"
        return spliced(node, (token, OTHER_OPERATOR[operator] + " " * touches))
    # Unlike the others, these three bind with different strengths.
    one, other = (as_operand(each) if operator_of(each) in _BITWISE else text_of(each) for each in (left, right))
    changed = spliced(node, (left, one), (token, OTHER_OPERATOR[operator]), (right, other))
    return f"({changed})" if operator_of(parent_of(node)) in _BITWISE else changed


def _other_constant(node: Node, description: str, opcode: int) -> str | None:
    if node.type in ("true", "false"):
        return str(node.type == "false").lower()
    value, spelt = description.rpartition(" ")[2], text_of(node)
    suffix = _SUFFIXES.get(opcode) or (spelt[-1] if re.fullmatch(r"(?!-?0[xX]).*[fF]|.*[lL]", spelt) else "")
    literal = f"(char) {value}" if node.type == "character_literal" else value + suffix
    return within_its_parent(node, literal) if value.startswith("-") else literal


def _java_for(value: str, returned: str) -> str:
    """`value` is PIT's word for it."""
    if value[0] == "0":
        return _ZEROS[BOXES.get(returned.removeprefix("Ljava/lang/").removesuffix(";"), returned)]
    if "." in value:
        return f"java.util.{'stream.' * value.startswith('Stream')}{value}()"
    return value.lower()


def _returning(value: Node, constant: str, is_primitive_boolean: bool, variables: Variables) -> Edit:
    around = parent_of(value)
    owner = next(each for each in ancestors(value) if each.type in ("lambda_expression", "method_declaration"))
    declared = text_of(part(owner, "type")) if owner.type == "method_declaration" else ""
    if (constant == "null" or "." in constant) and _decides_a_type(owner):
        kept = f"java.util.Optional.ofNullable({text_of(value)}).filter({spare_name(value)} -> false)"
        return Edit(value, f"{kept}.orElse({constant})")
    unboxes = declared.islower() and variables.is_boxed(value)
    if not unboxes and not has_effect(value, variables):
        return Edit(value, constant)
    if is_primitive_boolean:
        return Edit(value, conditions.fixed(value, constant == "true"))
    # A lambda inside may need the type that is aimed at.
    if unboxes or (declared and "->" in text_of(value)):
        statements = [f"{declared} {spare_name(value)} = {text_of(value)};", f"return {constant};"]
    else:
        statements = [*evaluations([value], variables), f"return {constant};"]
    if around.type == "lambda_expression":
        return Edit(value, block(statements))
    return Edit(around, in_place_of(around, statements))


def _decides_a_type(owner: Node) -> bool:
    """In `stream.map(x -> ...).toList()`, only the lambda's result tells the compiler the type of the elements."""
    if owner.type != "lambda_expression" or parent_of(owner).type != "argument_list":
        return False
    call = parent_of(parent_of(owner))
    is_transformer = call.type == "method_invocation" and _TRANSFORMERS.fullmatch(text_of(part(call, "name")))
    return bool(is_transformer) and parent_of(call).type in ("method_invocation", "argument_list")


def _without_call(call: Node, variables: Variables) -> Edit:
    statements, around = evaluations(_inputs(call), variables), parent_of(call)
    tries = (each for each in ancestors(call) if each.type in ("try_statement", "try_with_resources_statement"))
    if any(clause.type == "catch_clause" for each in tries for clause in each.children):
        # A catch clause does not compile unless something in its try can throw that exception.
        statements.append(f"if (false) {text_of(call)};")
    if around.type == "expression_statement":
        return Edit(around, in_place_of(around, statements))
    return Edit(call, block(statements) if around.type == "lambda_expression" else None)


def _with_call_replaced(call: Node, operator: str, description: str, descriptor: str, variables: Variables) -> Edit:
    if operator in ("BigInteger", "BigDecimal") and (found := re.search(r"with \w+#(\w+)\.$", description)):
        return Edit(call, spliced(call, (part(call, "name"), found[1])))
    if parent_of(call).type == "expression_statement":
        return _without_call(call, variables)
    arguments, result, kept = parts(part(call, "arguments")), return_type(descriptor), None
    if operator == "NakedReceiver":
        kept = call.child_by_field_name("object")
    elif operator == "ArgumentPropagation" and len(arguments) == len(types := parameter_types(descriptor)):
        kept = [each for each, kind in zip(arguments, types, strict=True) if kind == result][-1]
    if any(has_effect(each, variables) for each in _inputs(call) if each != kept):
        return Edit(call, None)
    if kept is not None:
        # With generics, the source may need a type that what is kept lacks.
        is_erased = operator == "ArgumentPropagation" and result == "Ljava/lang/Object;"
        is_erased |= any(each.type in ("lambda_expression", "method_reference") for each in arguments)
        return Edit(call, None if is_erased or kept.type == "super" else as_operand(kept))
    is_assigned = parent_of(call).type in ("return_statement", "variable_declarator", "assignment_expression")
    if operator in ("NonVoidMethodCall", "ConstructorCall") and (result in _ZEROS or is_assigned):
        return Edit(call, _ZEROS.get(result, "null"))
    return Edit(call, None)


def _inputs(call: Node) -> list[Node]:
    return [*filter(None, [call.child_by_field_name("object")]), *parts(part(call, "arguments"))]
