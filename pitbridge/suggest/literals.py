"""Values as Java spells them. Only ASCII is written, so a text stays that text in any encoding."""

from collections.abc import Callable

from pitbridge.model.observation import View

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f"}
BOXES = {"char": "Character", "int": "Integer"}
_LIMITS = {"int": 31, "long": 63}
_UNUSUAL_REALS = {"NaN": "NaN", "Infinity": "POSITIVE_INFINITY", "-Infinity": "NEGATIVE_INFINITY"}


def literal(value: View, name_of: Callable[[str], str]) -> str:
    """`name_of` gives the name by which the file can speak of a type."""
    kind, text = value.kind, value.text
    items = ", ".join(literal(each, name_of) for each in value.items)
    if kind in ("string", "char"):
        return quoted(text, '"' if kind == "string" else "'")
    if kind in ("enum", "class", "parsed", "constructed", "array"):
        owner = name_of(value.type)
        return {
            "enum": f"{owner}.{text}",
            "class": f"{owner}.class",
            "parsed": f"{owner}.parse({quoted(text)})",
            "constructed": f"new {owner}({quoted(text)})",
            "array": f"new {owner}[] {{{items}}}",
        }[kind]
    if kind == "list":
        return f"{name_of('java.util.Arrays')}.asList({items})"
    return "null" if kind == "null" else _primitive(kind, text)


def box_of(kind: str) -> str:
    return BOXES.get(kind, kind.capitalize())


def quoted(text: str, quote: str = '"') -> str:
    # A Unicode escape of a quote or a line break would end the literal, since Java reads those first.
    escapes = _ESCAPES | {quote: f"\\{quote}"}
    return quote + "".join(escapes.get(each) or _as_ascii(each) for each in text) + quote


def _as_ascii(character: str) -> str:
    if " " <= character <= "~":
        return character
    units = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{units[start : start + 4]}" for start in range(0, len(units), 4))


def _primitive(kind: str, text: str) -> str:
    if kind in _LIMITS and int(text) in (2 ** _LIMITS[kind] - 1, -(2 ** _LIMITS[kind])):
        return f"{box_of(kind)}.{'MIN' if text[0] == '-' else 'MAX'}_VALUE"
    if text in _UNUSUAL_REALS:
        return f"{box_of(kind)}.{_UNUSUAL_REALS[text]}"
    return f"({kind}) {text}" if kind in ("byte", "short") else text + {"long": "L", "float": "f"}.get(kind, "")
