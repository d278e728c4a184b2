"""What a mutant changes, in plain words.

PIT mutates bytecode, and javac compiles `a < b` to a jump on `a >= b` or on `a < b`, depending on where the test
stands. So an opcode tells the kind of a condition, but never which operator the source spells.
"""

import re

# Conditional jumps, by their numbers in the JVM specification.
_EQUALITY = frozenset({159, 160, 165, 166})  # if_icmpeq, if_icmpne, if_acmpeq, if_acmpne
_LESS_OR_ITS_OPPOSITE = frozenset({155, 156, 161, 162})  # iflt, ifge, if_icmplt, if_icmpge
_GREATER_OR_ITS_OPPOSITE = frozenset({157, 158, 163, 164})  # ifgt, ifle, if_icmpgt, if_icmple
_NULL_CHECK = frozenset({198, 199})  # ifnull, ifnonnull

_CALLED = r"(?:\S*/)?([^/]+?)::(.+)"

# For each operator: the pattern of PIT's description, and the wording that its groups go into.
_REWORDINGS = {
    "VoidMethodCall": (rf"removed call to {_CALLED}", r"removed the call to \1.\2()"),
    "NonVoidMethodCall": (rf"removed call to {_CALLED}", r"replaced the call to \1.\2() with 0, false or null"),
    "ConstructorCall": (rf"removed call to {_CALLED}", r"replaced new \1() with null"),
    "ArgumentPropagation": (
        rf"replaced call to {_CALLED} with argument",
        r"replaced the call to \1.\2() with one of its arguments",
    ),
    "NakedReceiver": (
        rf"replaced call to {_CALLED} with receiver",
        r"replaced the call to \1.\2() with the object it is called on",
    ),
    "BigInteger": (r"Replaced (\w+)#(\w+) with \w+#(\w+)\.", r"replaced \1.\2() with \3()"),
    "BigDecimal": (r"Replaced (\w+)#(\w+) with \w+#(\w+)\.", r"replaced \1.\2() with \3()"),
    "InlineConstant": (r"Substituted (.+) with (.+)", r"replaced the constant \1 with \2"),
    "MemberVariable": (r"Removed assignment to member variable (.+)", r"removed the assignment to the field \1"),
    "Increments": (r"Changed increment from (\S+) to (\S+)", r"changed a variable's step from \1 to \2"),
    "RemoveIncrements": (r"Removed increment (\S+)", r"removed a variable's step of \1"),
    "InvertNegs": (r"removed negation", "removed a minus sign"),
    "Switch": (r"Changed switch.*", "sent a switch's default to its first case, and its cases to the default"),
    # For a switch on strings or enums the value is the compiler's own, so it is not called a label.
    "RemoveSwitch": (r"RemoveSwitch \d+ \(case value (.+)\)", r"sent a switch's case to the default (compiled as \1)"),
}

_RETURNED = re.compile(r"replaced (?:\w+ )?return (?:value )?with (\S+)(?: for .*)?", re.DOTALL)
_RETURNED_VALUES = {
    "True": "true",
    "False": "false",
    "0L": "0",
    "0.0f": "0",
    "0.0d": "0",
    '""': "an empty string",
    "Collections.emptyList": "an empty list",
    "Collections.emptyMap": "an empty map",
    "Collections.emptySet": "an empty set",
    "Optional.empty": "an empty Optional",
    "Stream.empty": "an empty stream",
}

_ARITHMETIC = re.compile(r"Replaced (?:(?:integer|long|float|double) )?(.+) with (.+)")
_OPERATIONS = {
    "modulus": "remainder",
    "AND": "bitwise AND",
    "OR": "bitwise OR",
    "Shift Left": "a left shift",
    "Shift Right": "a right shift",
    "Unsigned Shift Right": "an unsigned right shift",
}


def operator_name(mutator: str) -> str:
    """`Math` for `org.pitest...MathMutator`. Variants of one operator, such as `..._EQUAL_IF`, share a name."""
    return re.sub(r"(?<=.)Mutator(_.*)?$", "", mutator.rpartition(".")[2])


def returned_instead(description: str) -> str:
    """PIT's word for the constant that a mutant returns, such as `Optional.empty`. Empty for other mutants."""
    found = _RETURNED.fullmatch(description)
    return found[1] if found else ""


def value_in_words(value: str) -> str:
    return _RETURNED_VALUES.get(value, value)


def replaced_call(description: str) -> str:
    """The class, with its package, and the method whose call a mutant removes or replaces. Empty for other mutants."""
    found = re.fullmatch(r"(?:removed|replaced) call to (\S+?)::(.+)", description.partition(" with ")[0])
    return f"{found[1].replace('/', '.')}.{found[2]}" if found else ""


def plain_change(mutator: str, description: str, opcode: int) -> str:
    """A phrase such as `negated a null check`. An operator that is not PIT's own keeps its description."""
    operator = operator_name(mutator)
    if operator == "NegateConditionals":
        return f"negated {_condition(opcode)}"
    if operator == "ConditionalsBoundary":
        return _moved_boundary(opcode)
    if operator == "RemoveConditional":
        jump, body = ("never", "always") if mutator.endswith("_IF") else ("always", "never")
        return f"made {_condition(opcode)} {jump} jump (in a plain if, the body {body} runs)"
    if operator == "Math" and (found := _ARITHMETIC.fullmatch(description)):
        before, after = (_OPERATIONS.get(operation, operation) for operation in found.groups())
        return f"replaced {before} with {after}"
    if value := returned_instead(description):
        return f"replaced the returned value with {value_in_words(value)}"
    if operator in _REWORDINGS:
        pattern, wording = _REWORDINGS[operator]
        if found := re.fullmatch(pattern, description):
            return found.expand(wording)
    return description or f"applied {operator}"


def _condition(opcode: int) -> str:
    if opcode in _NULL_CHECK:
        return "a null check"
    if opcode in _EQUALITY:
        return "an equality check"
    if opcode in _LESS_OR_ITS_OPPOSITE | _GREATER_OR_ITS_OPPOSITE:
        return "a comparison"
    # ifeq and ifne serve booleans and comparisons with zero alike.
    return "a condition"


def _moved_boundary(opcode: int) -> str:
    if opcode in _LESS_OR_ITS_OPPOSITE:
        return "moved a boundary (< to <=, or >= to >)"
    if opcode in _GREATER_OR_ITS_OPPOSITE:
        return "moved a boundary (> to >=, or <= to <)"
    return "moved the boundary of a comparison"
