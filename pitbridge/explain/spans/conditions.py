"""The source edits that stand for mutants of conditional jumps."""

from tree_sitter import Node

from pitbridge.explain.spans.edits import Edit, as_operand, has_effect, spliced, within_its_parent
from pitbridge.explain.spans.kinds import COMPARISONS, OTHER_BOUNDARY
from pitbridge.explain.spans.variables import Variables
from pitbridge.model.listing import Instruction
from pitbridge.syntax.java import operator_of
from pitbridge.syntax.tree import ancestors, parent_of, part, text_of, with_parentheses

_LOOPS = ("while_statement", "for_statement", "do_statement")


def jumps_when_true(condition: Node, jump: Instruction) -> bool:
    """A boolean is compared with 0, which is false."""
    operator = operator_of(condition)
    return jump.jump_condition == (operator if operator in COMPARISONS else "!=")


def moved_boundary(condition: Node) -> Edit:
    return Edit(condition, _with_operator(condition, OTHER_BOUNDARY[operator_of(condition)]))


def negated(condition: Node, compares_reals: bool) -> Edit:
    operator, outermost = operator_of(condition), with_parentheses(condition)
    if _binds_a_name(condition):
        return _with_binding(condition, "!({test}) && {cast}")
    # With NaN, `a >= b` is not the opposite of `a < b`.
    if operator in ("==", "!=") or (operator in COMPARISONS and not compares_reals):
        return Edit(condition, _with_operator(condition, COMPARISONS[operator]))
    if operator_of(parent_of(outermost)) == "!":
        return Edit(parent_of(outermost), text_of(outermost))
    return Edit(condition, f"!{as_operand(condition)}")


def forced(condition: Node, outcome: bool, variables: Variables) -> Edit:
    """The operands are still worked out."""
    if _binds_a_name(condition):
        return _with_binding(condition, "{cast}" if outcome else "{pattern} && false")
    statement = next(each for each in ancestors(condition) if not each.type.endswith("_expression"))
    # A constant there would make code unreachable, which does not compile.
    if has_effect(condition, variables) or statement.type in _LOOPS:
        return Edit(condition, within_its_parent(condition, fixed(condition, outcome)))
    return Edit(condition, str(outcome).lower())


def fixed(expression: Node, outcome: bool) -> str:
    """A boolean that works the expression out, and then has this value."""
    binds_loosely = expression.type in ("ternary_expression", "assignment_expression") or (
        operator_of(expression) == "||" and not outcome
    )
    operand = as_operand(expression) if binds_loosely else text_of(expression)
    return f"{operand} || true" if outcome else f"{operand} && false"


def _with_operator(condition: Node, operator: str) -> str:
    return spliced(condition, (part(condition, "operator"), operator))


def _binds_a_name(condition: Node) -> bool:
    return condition.type == "instanceof_expression" and any(map(condition.child_by_field_name, ("name", "pattern")))


def _with_binding(condition: Node, form: str) -> Edit:
    """The name must stay in scope, and the mutant still makes the cast that the pattern stands for."""
    if part(condition, "left").type != "identifier" or condition.child_by_field_name("pattern"):
        return Edit(condition, None)
    subject, kind, name = (text_of(part(condition, each)) for each in ("left", "right", "name"))
    cast = f"(Object) ({kind}) {subject} instanceof {kind} {name}"
    replacement = form.format(test=f"{subject} instanceof {kind}", cast=cast, pattern=text_of(condition))
    caveat = f"Where {subject} is null, the mutant goes on with {name} null." if "{cast}" in form else ""
    return Edit(condition, within_its_parent(condition, replacement), caveat)
