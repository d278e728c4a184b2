"""Cuts the body of a test into steps. Of an assertion, only the call whose result it checks is kept."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from tree_sitter import Node

from pitbridge.syntax.java import JavaSource
from pitbridge.syntax.tree import part, parts, text_of, without_parentheses

MOST_STEPS = 60
_ASSERTION = re.compile(
    r"assert((Not)?(Equals|Same|Null)|True|False|(Array|Iterable)Equals|That\w*|Throws\w*|DoesNotThrow|InstanceOf|All"
    r"|WithMessage|LinesMatch)|expectThrows|fail|verify\w*|then|assume\w+"
)
_CALLS = ("method_invocation", "object_creation_expression")
_TRIES = ("try_statement", "try_with_resources_statement")


class Kind(Enum):
    # A parameter of a parameterised test, which a new test declares as a variable.
    PARAMETER = auto()
    DECLARATION = auto()
    RESOURCE = auto()
    # A call that stands as a statement.
    CALL = auto()
    # A call whose result or exception the seed checks.
    CHECKED = auto()
    # A loop, an assignment and so on. It is kept or left out as a whole.
    OTHER = auto()
    # A call that the seed lacks. It comes after the seed's own steps, and runs only where it is asked for.
    MADE_UP = auto()


_WHOLE = (Kind.RESOURCE, Kind.OTHER)


@dataclass(frozen=True)
class Step:
    number: int
    kind: Kind
    # The expression that it works out. For OTHER the whole statement, and for a parameter its declaration.
    node: Node
    statement: Node
    # The `try` statements around it, from the outside in.
    scopes: tuple[Node, ...]
    # Of the variable that it declares, if any.
    name: str = ""
    type: str = ""

    @property
    def has_primitive_type(self) -> bool:
        return self.type.islower() and self.type.isalpha() and self.type != "var"


def steps_of(method: Node, wanted: Collection[str] = ()) -> list[Step]:
    """A call of a `wanted` method gets a step of its own, even where it stands inside another expression."""
    parameters = (each for each in parts(part(method, "parameters")) if each.type == "formal_parameter")
    found = [(Kind.PARAMETER, each, each, (), *_declared(each, each)) for each in parameters]
    steps: list[_Found] = list(found)
    for each in _steps_in(part(method, "body"), ()):
        kind, node, statement, scopes, *_ = each
        known = {step[1].id for step in steps}
        inner = (call for call in _calls_in(node) if call.id not in known and text_of(part(call, "name")) in wanted)
        steps += [(Kind.CHECKED, call, statement, scopes, "", "") for call in inner if kind not in _WHOLE] + [each]
    return [Step(number, *each) for number, each in enumerate(steps[:MOST_STEPS])]


def made_up_steps(calls: Iterable[str], after: Step) -> Iterator[Step]:
    """Those that are no calls in Java's syntax are left out."""
    sources = (JavaSource(f"class Calls {{ void calls() {{ {call}; }} }}") for call in calls)
    bodies = (part(each.methods_named("calls")[0], "body") for each in sources if not each.root.has_error)
    for number, body in enumerate(bodies, start=after.number + 1):
        yield Step(number, Kind.MADE_UP, parts(parts(body)[0])[0], after.statement, after.scopes)


def words_in(node: Node, replaced: Collection[int] = ()) -> set[str]:
    """The names of the variables that it may use, outside the nodes whose ids are `replaced`."""
    if node.id in replaced or node.type == "formal_parameter":
        return set()
    if node.type == "identifier":
        return {text_of(node)}
    named = (node.child_by_field_name("name"), node.child_by_field_name("field"))
    return {word for child in parts(node) if child not in named for word in words_in(child, replaced)}


_Found = tuple[Kind, Node, Node, tuple[Node, ...], str, str]


def _steps_in(block: Node, scopes: tuple[Node, ...]) -> Iterator[_Found]:
    statements = parts(block)
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        inner = parts(statement)
        if statement.type == "local_variable_declaration" and (declarator := _only_declarator(statement)):
            value = part(declarator, "value")
            if _is_assertion(value):
                yield from _checked_in(value, statement, scopes)
            else:
                yield Kind.DECLARATION, value, statement, scopes, *_declared(statement, declarator)
        elif statement.type == "expression_statement" and _is_assertion(inner[0]):
            yield from _checked_in(inner[0], statement, scopes)
        elif statement.type == "expression_statement" and inner[0].type in _CALLS:
            must_throw = following is not None and text_of(following).startswith(("fail(", "Assert.fail("))
            yield Kind.CHECKED if must_throw else Kind.CALL, inner[0], statement, scopes, "", ""
        elif statement.type in _TRIES and _can_be_opened(statement):
            inside = (*scopes, statement)
            for each in _resources(statement):
                yield Kind.RESOURCE, part(each, "value"), each, inside, *_declared(each, each)
            yield from _steps_in(part(statement, "body"), inside)
        elif len(statement.children_by_field_name("declarator")) == 1:
            yield Kind.OTHER, statement, statement, scopes, *_declared(statement, inner[-1])
        elif statement.type not in ("return_statement", "assert_statement"):
            yield Kind.OTHER, statement, statement, scopes, "", ""


def _checked_in(assertion: Node, statement: Node, scopes: tuple[Node, ...]) -> Iterator[_Found]:
    """The calls among its arguments. Before `a.b(1).c()` comes `a.b(1)`, whose other parts can be checked too."""
    calls = _chain(assertion)
    holder = next((each for each in calls if text_of(part(each, "name")) == "that"), calls[-1])
    name = text_of(part(calls[-1], "name"))
    for argument in [] if name.startswith(("verify", "fail", "assume")) else parts(part(holder, "arguments")):
        value = _call_in(argument)
        if value is not None and not _is_assertion(value):
            receiver = value.child_by_field_name("object")
            if receiver and receiver.type in _CALLS:
                yield Kind.CHECKED, receiver, statement, scopes, "", ""
            yield Kind.CHECKED, value, statement, scopes, "", ""


def _calls_in(node: Node) -> Iterator[Node]:
    """Those inside it that are sure to be made, the innermost first."""
    for child in parts(node) if node.type in (*_CALLS, "argument_list", "parenthesized_expression") else ():
        yield from _calls_in(child)
        yield from [child] * (child.type == "method_invocation")


def _call_in(node: Node) -> Node | None:
    node = without_parentheses(node)
    inner = {"lambda_expression": "body", "unary_expression": "operand", "cast_expression": "value"}.get(node.type)
    if inner or node.type in ("binary_expression", "instanceof_expression"):
        return _call_in(part(node, inner or "left"))
    if node.type in ("block", "expression_statement") and len(parts(node)) == 1:
        return _call_in(parts(node)[0])
    return node if node.type in _CALLS else None


def _chain(call: Node) -> list[Node]:
    """For `a().b().c()`, the calls of c, b and a."""
    receiver = call.child_by_field_name("object")
    return [call, *(_chain(receiver) if receiver and receiver.type == "method_invocation" else [])]


def _is_assertion(node: Node) -> bool:
    if node.type != "method_invocation":
        return False
    first = _chain(node)[-1]
    owner = first.child_by_field_name("object")
    is_static = owner is None or text_of(owner).rpartition(".")[2][:1].isupper()
    return is_static and _ASSERTION.fullmatch(text_of(part(first, "name"))) is not None


def _only_declarator(declaration: Node) -> Node | None:
    declarators = declaration.children_by_field_name("declarator")
    return declarators[0] if len(declarators) == 1 and declarators[0].child_by_field_name("value") else None


def _declared(declaration: Node, declarator: Node) -> tuple[str, str]:
    dimensions = declarator.child_by_field_name("dimensions")
    return text_of(part(declarator, "name")), text_of(part(declaration, "type")) + (
        text_of(dimensions) if dimensions else ""
    )


def _resources(statement: Node) -> list[Node]:
    return [each for listed in statement.children_by_field_name("resources") for each in parts(listed)]


def _can_be_opened(statement: Node) -> bool:
    """A `finally` puts something back, so it must stay with its block."""
    has_finally = any(each.type == "finally_clause" for each in statement.children)
    return not has_finally and all(each.child_by_field_name("value") for each in _resources(statement))
