"""Guesses whether a mutant changes only what few teams test, such as a log line. A wrong guess only moves it down."""

import re

from pitbridge.model import listing
from pitbridge.model.listing import CALLS, CONDITIONAL_JUMPS, Instruction, Method
from pitbridge.model.mutants import Mutant
from pitbridge.text.names import enclosing_method

# How many instructions before and after the mutant's are looked at.
REACH = 12
_LOGGING = re.compile(r"(log|trace|debug|warn(ing)?)([A-Z].*)?|printStackTrace|is(Trace|Debug|Info)Enabled")
_MESSAGE = re.compile(r".*(Message|Msg)")
_HASHING = re.compile(r"(.*H|h)ash(Code)?|smear")
_CACHING = re.compile(r"cache|memo[^r]|\bintern\b|Intern\b", re.IGNORECASE)
_SIZING = re.compile(r"Capacity|^capacity|^grow|^(re)?size[A-Z]|^resize$|^trimToSize$|ExpectedSize")
_NULL_CHECKS = re.compile(r"(require|check|assert|ensure)?No[nt]Null", re.IGNORECASE)
_SIZED = re.compile(r"java/(util/.*(List|Map|Set|Deque|Queue)|lang/StringBu\w+|io/\w+(OutputStream|Writer))")
_REFERENCE_JUMPS = (165, 166)


def side_issue(mutant: Mutant, method: Method | None) -> str:
    """A few words on what the mutant changes. Empty if it looks like behaviour that callers rely on."""
    name = enclosing_method(mutant["method"])
    if name == "toString":
        return "only the text of toString"
    if _HASHING.fullmatch(name):
        return "only how hash codes spread"
    if method is None:
        return ""
    position = method.positions(mutant["indexes"])[0]
    line = method.code[position].line
    on_line = [each for each in method.code[max(position - REACH, 0) : position + REACH] if each.line == line]
    names = [name, *(each.name for each in on_line if each.opcode in CALLS)]
    fields = [each.name for each in on_line if listing.GET_STATIC <= each.opcode <= listing.PUT_FIELD]
    if any(map(_LOGGING.fullmatch, names)) and not any(each.owner.endswith("Math") for each in on_line):
        return "only logging"
    if _MESSAGE.fullmatch(name) or _leads_only_to_a_throw(method, position):
        return "only an error's message"
    if any(map(_CACHING.search, [*names, *fields, mutant["class"]])) or _fills_a_field_once(method, position):
        return "only a cache"
    if any(map(_SIZING.search, names)) or _gives_a_capacity(method, position):
        return "only a capacity"
    if name == "equals" and method.code[position].opcode in _REFERENCE_JUMPS and position == 2:
        return "only a shortcut for the same object"
    return "only a null check that later code repeats" if _is_repeated_null_check(method, position) else ""


def has_logic(method: Method) -> bool:
    """Unlike an accessor, or a method that only passes its arguments on."""
    return any(each.opcode in (*CONDITIONAL_JUMPS, *listing.SWITCHES, *listing.OPERATORS) for each in method.code)


def _leads_only_to_a_throw(method: Method, position: int) -> bool:
    """Between the making of an exception and its throw, all is about its message."""
    made = (each for each in reversed(method.code[:position]) if each.opcode in (listing.NEW, listing.THROW))
    last = next((each for each in made if each.owner != "java/lang/StringBuilder"), None)
    if last is None or not last.owner.endswith(("Exception", "Error")):
        return False
    return not any(_constructs(each, last.owner) for each in method.code[:position] if each.index > last.index)


def _constructs(instruction: Instruction, class_name: str) -> bool:
    return instruction.name == "<init>" and instruction.owner == class_name


def _fills_a_field_once(method: Method, position: int) -> bool:
    """As in `if (names == null) names = load();`."""
    jump, reads = method.code[position], {each.name for each in method.code[max(position - 3, 0) : position]}
    if jump.opcode not in listing.NULL_JUMPS or method.descriptor.endswith("V"):
        return False
    guarded = method.code[position : jump.targets[0]]
    return any(each.opcode in (listing.PUT_FIELD, listing.PUT_STATIC) and each.name in reads for each in guarded)


def _gives_a_capacity(method: Method, position: int) -> bool:
    calls = (each for each in method.code[position : position + REACH] if each.opcode in CALLS)
    call = next((each for each in calls if each.name not in ("length", "size", "max", "min")), None)
    is_sized = call and call.name == "<init>" and call.descriptor in ("(I)V", "(IF)V") and _SIZED.fullmatch(call.owner)
    return bool(is_sized) and method.code[position].opcode in listing.OPERATORS


def _is_repeated_null_check(method: Method, position: int) -> bool:
    """The checked variable is used again, which then throws as well, or is checked again."""
    call = method.code[position]
    if call.opcode not in CALLS or not _NULL_CHECKS.fullmatch(call.name):
        return False
    count = len(listing.parameter_types(call.descriptor))
    checked = method.code[max(position - count, 0)]
    later = zip(method.code[position:], method.code[position + 1 :], strict=False)
    return checked.opcode in listing.LOADS and any(
        load.opcode in listing.LOADS and load.variable == checked.variable and use.opcode != listing.PUT_FIELD
        for load, use in later
    )
