"""The values that are worth trying in place of a test's input."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pitbridge.model.listing import Method
from pitbridge.model.observation import Observation, View

LONGEST_MADE_TEXT = 40
MOST_CONSTANTS, MOST_PARTS = 6, 8
_PART = re.compile(r"\d+|[^\W\d]+|\W")
_BITS = {"byte": 8, "short": 16, "int": 32, "long": 64}
_LARGEST = (2**31 - 1, 2**63 - 1)
# The numbers are those of the JVM specification.
_SMALL_CONSTANTS, _PUSHES = dict(enumerate(range(-1, 6), start=2)), (16, 17, 18)


class Hints(NamedTuple):
    """Numbers that a boundary is likely to lie at."""

    # In the mutant's method, the nearest to it first.
    constants: list[int]
    # The test's other inputs, and the sizes of what it holds.
    nearby: list[int]


def constants_near(method: Method, position: int) -> list[int]:
    found = []
    for _, instruction in sorted(enumerate(method.code), key=lambda each: abs(each[0] - position)):
        if instruction.opcode in _SMALL_CONSTANTS:
            found.append(_SMALL_CONSTANTS[instruction.opcode])
        elif instruction.opcode in _PUSHES and instruction.name.removesuffix(".0").lstrip("-").isdigit():
            found.append(int(instruction.name.removesuffix(".0")))
    return list(dict.fromkeys(found))[:MOST_CONSTANTS]


def numbers_in(observation: Observation) -> list[int]:
    sizes = (view for path, view in observation.views.items() if path.endswith(("size()", "length()", "length")))
    views = [*observation.inputs.values(), *(each for each in sizes if each.kind in _BITS)]
    numbers = (
        len(each.text) if each.kind == "string" else int(each.text) for each in views if each.kind in (*_BITS, "string")
    )
    return list(dict.fromkeys(numbers))[:MOST_CONSTANTS]


def values_for(given: View, hints: Hints) -> list[str | None]:
    """The plainest first. None stands for null."""
    values: Iterable[str | None] = () if given.kind == "null" else [None]
    if given.kind == "string":
        # An address with a letter changed would be somebody else's.
        values = [None, "", *([] if "://" in given.text else _texts(given.text, hints))]
    elif given.kind == "enum":
        values = [*given.choices[:12], None]
    elif not given.is_boxed and given.kind in (*_BITS, "boolean", "char", "float", "double"):
        values = _primitives(given, hints)
    return [each for each in dict.fromkeys(values) if each != given.text or given.kind == "object"]


def _primitives(given: View, hints: Hints) -> Iterator[str]:
    numbers = [0, -1, 1, *hints.constants, *hints.nearby]
    numbers += [each + step for each in (*hints.constants[:3], *hints.nearby[:3]) for step in (1, -1)]
    if given.kind == "boolean":
        yield from ("true", "false")
    elif given.kind == "char":
        yield from (chr(each) for each in (*numbers, *map(ord, " aZ0")) if 0 <= each < 0xD800)
    elif given.kind in _BITS:
        own, end = int(given.text), 2 ** (_BITS[given.kind] - 1)
        yield from (str(each) for each in (*numbers, own + 1, own - 1, -own, end - 1, -end) if -end <= each < end)
    else:
        yield from (f"{each}.0" for each in numbers if abs(each) < 10**7)
        yield from ("0.5", "NaN")


def _texts(text: str, hints: Hints) -> Iterator[str]:
    yield from (text[:1], text[:-1], text[1:], text + text[-1:], f" {text}", f"{text} ", text.swapcase(), " ", "x")
    for number in hints.constants:
        if 0 < number <= LONGEST_MADE_TEXT:
            yield (text + (text[-1:] or "a") * number)[:number]
        if 32 <= number < 127 or number in (9, 10, 13):
            yield from (chr(number) + text, text + chr(number), chr(number) + text[1:], text[:-1] + chr(number))
    # What is parsed has parts, and a boundary often lies in one of them.
    for found in list(_PART.finditer(text))[:MOST_PARTS] if len(text) <= LONGEST_MADE_TEXT else ():
        part = found[0]
        numbers = [0, *hints.constants[:3], *_LARGEST] if part.isdigit() else []
        characters = (chr(each) for each in hints.constants[:2] if 32 <= each < 127 and part.isalnum())
        for other in ("", part[:1], part + part[-1], *map(str, numbers), *(part[:-1] + each for each in characters)):
            yield text[: found.start()] + other + text[found.end() :]
        if not part.isalnum():
            # A search may have its boundary at the first place or the last.
            yield from (text[found.start() :], text[: found.end()])
