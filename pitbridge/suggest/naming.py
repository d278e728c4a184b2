"""Names a new test for the behaviour that it checks, in the manner of its seed."""

import re
from collections.abc import Collection
from itertools import count

from pitbridge.model.observation import CALLED, View
from pitbridge.suggest.checks import COMPLETES, MESSAGE, THROWS, Check

LONGEST_TEXT_IN_A_NAME = 12
_NUMBER_WORDS = {"0": "zero", "1": "one", "-1": "minusOne", "0.0": "zero", "1.0": "one", "-1.0": "minusOne"}
_LIMITS = {str(sign * 2**bits - (sign > 0)): "max" if sign > 0 else "min" for bits in (31, 63) for sign in (1, -1)}


def name_for(seed_name: str, call: str, check: Check, changed: View | None, after: str, taken: Collection[str]) -> str:
    """`call` is the method that is tested, with any variable that it is called on.

    `changed` is any new input, and `after` the name of any method that the test calls to prepare it.
    """
    receiver, _, called = call.rpartition(".")
    given = _input_in_words(changed) if changed else ""
    outcome = {
        THROWS: f"rejects {given}" if given else f"throws {_simple(check.expected.type)}",
        MESSAGE: _message_in_words(check.expected.text)
        or (f"explains rejection of {given}" if given else "failure message"),
        COMPLETES: f"accepts {given}" if given else "completes",
    }.get(check.expected.kind) or _outcome_in_words(check, receiver) + (f" for {given}" if given else "")
    prefix = re.match(r"(test|should)?_?", seed_name)
    words = [called, *outcome.split(), *(["after", after] if after else [])]
    if "_" in seed_name.removeprefix("test_") and seed_name.islower():
        name = "_".join(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", each).lower() for each in words)
    else:
        rest = "".join(each[0].upper() + each[1:] for each in words[1:])
        name = f"{called}_{rest[0].lower()}{rest[1:]}" if "_" in seed_name else called + rest
    start = prefix[0] if prefix and prefix[1] == "test" else ""
    name = start + (name[0].upper() if start == "test" else name[0].lower()) + name[1:]
    return next(each for number in count(1) if (each := f"{name}{number if number > 1 else ''}") not in taken)


def _message_in_words(message: str) -> str:
    """Its opening words mostly say what was wrong."""
    opening = re.match(r"[A-Za-z]+\b(?: [A-Za-z]+\b){1,4}", message)
    words = re.sub(r"( (a|an|the|of|to|in|for|but|is|be|at|on|with|got))+$", "", opening[0]) if opening else ""
    return words and f"reports {words}"


def _outcome_in_words(check: Check, receiver: str) -> str:
    expected = check.expected
    if expected.kind == "calls":
        return f"calls {check.path.partition(CALLED)[2]}"
    names = [re.sub(r"^(get|is)(?=[A-Z])", "", each) for each in re.findall(r"\.(\w+)", check.path)]
    if part := [each for each in names if each != "get"][:1]:
        return f"{'determines' if check.variable else 'gives'} {'text' if part == ['toString'] else part[0]}"
    if expected.kind == "same":
        return "returns itself" if receiver == expected.text else "returns same instance"
    words = {"null": "null", "object": "non null", "boolean": expected.text, "enum": _camel(expected.text)}
    if expected.kind in ("list", "array"):
        return "returns elements" if expected.items else "returns no elements"
    plain = "empty" if expected.text == "" and expected.kind == "string" else _NUMBER_WORDS.get(expected.text)
    other = "text" if expected.kind == "string" else "value"
    return f"returns {words.get(expected.kind) or plain or _short_words(expected.text.removesuffix('.0')) or other}"


def _input_in_words(value: View) -> str:
    if value.kind == "string":
        text = value.text
        spaced = (
            "blank"
            if text.isspace()
            else "padded"
            if text != text.strip()
            else "single character"
            if len(text) == 1
            else ""
        )
        return "empty string" if not text else f"{spaced} string" if spaced else _short_words(text) or "other text"
    if value.kind == "char":
        return f"character {value.text if value.text.isalnum() and value.text.isascii() else ord(value.text)}"
    if value.text in _LIMITS:
        return f"{_LIMITS[value.text]} value"
    spelt = _NUMBER_WORDS.get(value.text) or re.sub(r"\W", "", value.text.removesuffix(".0").replace("-", "minus"))
    return "null" if value.kind == "null" else _camel(spelt) if value.kind == "enum" else spelt


def _short_words(text: str) -> str:
    """Empty for a text that would not read well in a name."""
    is_plain = len(text) <= LONGEST_TEXT_IN_A_NAME and re.fullmatch(r"[A-Za-z0-9]+([ _-][A-Za-z0-9]+)*", text)
    return re.sub("[_-]", " ", text.lower()) if is_plain else ""


def _camel(constant: str) -> str:
    return constant.title().replace("_", "")


def _simple(type_name: str) -> str:
    return type_name.rpartition(".")[2]
