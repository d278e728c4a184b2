"""Makes up calls that a seed lacks: of a survivor's method itself, and of actions on that method's object.

Types are known only by their names here. A call that is wrong does not compile, and its template then leaves it out.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pitbridge.model.listing import GET_FIELD, PUT_FIELD, Access, Method, parameter_types
from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.steps import Kind
from pitbridge.syntax.tree import one_line, part, text_of

MOST_RECEIVERS, MOST_SETTERS, MOST_ACTIONS, MOST_REPEATS = 2, 3, 6, 2
_LITERALS = {"Z": "true", "C": "'a'", "I": "1", "J": "1L", "F": "1.0f", "D": "1.0", "B": "(byte) 1", "S": "(short) 1"}
_PRIMITIVES = {"Z": "boolean", "C": "char", "I": "int", "J": "long", "F": "float", "D": "double", "B": "byte"}
_TEXTS = ("String", "CharSequence", "Object")
_SIMPLE_TEXT = r'"[^"\\\n]{1,30}"'
# Arguments that name no variable, and so mean the same anywhere in the file.
_FIXED_ARGUMENTS = rf"\((?:{_SIMPLE_TEXT}|true|false|null|[A-Z\d][\w.]*+|[-, ])*+\)"


class Subject(NamedTuple):
    """The method that holds a survivor."""

    method: Method
    # As Java spells it, without its package.
    class_name: str
    # The simple names of its class and of the types above that.
    types: Collection[str]
    # All that its class has.
    methods: Sequence[Method]


class Calls(NamedTuple):
    """As Java. An action prepares an object: a setter, or a call such as `close()`."""

    actions: list[str]
    # Each is tried by itself, and after each action.
    others: list[str]


def made_up_calls(seed: Seed, subject: Subject) -> Calls:
    receivers = _receivers(seed, subject)
    setters = [f"{each.name}({_arguments(seed, each)})" for each in _setters(subject)]
    # `close` is often inherited.
    plain = ["close()", *(f"{each.name}()" for each in subject.methods if _is_action(each))]
    actions = [f"{receiver}.{call}" for receiver in receivers[:1] for call in dict.fromkeys([*setters, *plain])]
    repeats = [call for receiver in receivers for call in _calls_on(seed, receiver, subject.method.name)]
    return Calls(actions[:MOST_ACTIONS], [*_direct_calls(seed, subject, receivers), *repeats])


def _direct_calls(seed: Seed, subject: Subject, receivers: list[str]) -> Iterator[str]:
    method = subject.method
    if not _can_be_called(method) or re.search(r"\.\d", subject.class_name):
        return
    arguments = _arguments(seed, method)
    if method.name == "<init>":
        yield f"new {subject.class_name}({arguments})"
    elif method.has(Access.STATIC):
        yield f"{subject.class_name}.{method.name}({arguments})"
    else:
        objects = [*(receivers or [_made_in_file(seed, subject.class_name)]), *_constructed(seed, subject)]
        yield from (f"{each}.{method.name}({arguments})" for each in dict.fromkeys(filter(None, objects)))


def _constructed(seed: Seed, subject: Subject) -> list[str]:
    """The constructor with the fewest parameters makes the plainest test, and that with the most sets every field."""
    usable = (each for each in subject.methods if each.name == "<init>" and _can_be_called(each))
    lists = sorted((_arguments(seed, each) for each in usable), key=lambda each: len(each.split(",")) * bool(each))
    lists = [each for each in lists if "null" not in each.split(", ")]
    return [f"new {subject.class_name}({each})" for each in lists[:1] + lists[1:][-1:]]


def _setters(subject: Subject) -> list[Method]:
    """The methods that write a field which the subject reads."""
    read = subject.method.fields(GET_FIELD)
    others = (each for each in subject.methods if each.name not in ("<init>", subject.method.name))
    usable = (each for each in others if _can_be_called(each) and not each.has(Access.STATIC))
    writing = (each for each in usable if read & each.fields(PUT_FIELD))
    return sorted(writing, key=lambda each: len(each.code))[:MOST_SETTERS]


def _can_be_called(method: Method) -> bool:
    is_known = method.access is not None and method.name != "<clinit>"
    return is_known and not method.has(Access.PRIVATE | Access.SYNTHETIC)


def _is_action(method: Method) -> bool:
    is_of_an_object = not method.has(Access.STATIC) and method.name not in ("<init>", "finalize")
    return method.descriptor == "()V" and is_of_an_object and _can_be_called(method)


def _receivers(seed: Seed, subject: Subject) -> list[str]:
    """The variables that may hold the subject's object. Those on which the seed calls its method come first."""
    called = [each for each in seed.variables if f"{each}.{subject.method.name}(" in text_of(seed.method)]
    typed = [each for each in seed.variables if _type_of(seed, each) in subject.types]
    return list(dict.fromkeys([*called, *typed]))[:MOST_RECEIVERS]


def _calls_on(seed: Seed, receiver: str, name: str) -> list[str]:
    nodes = (each.node for each in seed.steps if each.kind != Kind.OTHER and each.node.type == "method_invocation")
    own = {text_of(part(each, "name")): one_line(each) for each in nodes if text_of(each).startswith(f"{receiver}.")}
    return [own[name]] if name in own else list(own.values())[-MOST_REPEATS:]


def _arguments(seed: Seed, method: Method) -> str:
    return ", ".join(_argument(seed, each) for each in parameter_types(method.descriptor))


def _argument(seed: Seed, descriptor: str) -> str:
    if descriptor in _LITERALS:
        return _LITERALS[descriptor]
    if descriptor[1:] in _PRIMITIVES:
        return f"new {_PRIMITIVES[descriptor[1:]]}[] {{{_LITERALS[descriptor[1:]]}}}"
    name = re.split(r"[/$]", descriptor.lstrip("[")[1:-1])[-1]
    if descriptor.startswith("["):
        return f"new {name}[0]" if descriptor.startswith("[L") else "null"
    if name in _TEXTS:
        # A variable may hold a whole document, where the parameter is a key.
        texts = (text_of(each.node) for each in seed.slots)
        return next((each for each in texts if re.fullmatch(_SIMPLE_TEXT, each)), '"a"')
    variables = (each for each in seed.variables if _type_of(seed, each) == name)
    return next(variables, "") or _made_in_file(seed, name) or "null"


def _type_of(seed: Seed, variable: str) -> str:
    declaration = re.compile(rf"(\w+)(?:<[^;=()]*>)? {re.escape(variable)} *[=;,)]")
    found = declaration.search(text_of(seed.method)) or declaration.search(seed.file.text)
    return found[1] if found else ""


def _made_in_file(seed: Seed, type_name: str) -> str:
    """How another test of the file comes by such an object: from a constructor, a constant or a factory."""
    name = re.escape(type_name)
    ways = (
        rf"\bnew {name}(<>)?{_FIXED_ARGUMENTS}",
        rf"\b{name}\.[A-Z][A-Z_\d]*\b",
        rf"\b{name}\.\w+{_FIXED_ARGUMENTS}",
    )
    return next((found[0] for way in ways if (found := re.search(way, seed.file.text))), "")
