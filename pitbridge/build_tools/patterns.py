"""Patterns for names, as PIT spells them."""

import re
from collections.abc import Callable, Iterable

from pitbridge.runtime.errors import UsageError

_WILDCARDS = {"**.": r"(?:.*\.)?", "*": ".*", "?": "."}
# An escape, a class of characters, or a quantifier with its possessive mark.
_TOKEN = re.compile(r"(?s)\\.|\[\^?]?(?:\\.|[^]])*]|[*+?}]\+?")


def pit_globs(globs: Iterable[str]) -> Callable[[str], bool]:
    """`*` spans packages, `**.` is any number of them, and a leading `~` makes a regular expression."""
    compiled = [_compiled(glob) for glob in globs]
    return lambda name: any(expression.fullmatch(name) for expression in compiled)


def with_nested(globs: Iterable[str]) -> list[str]:
    """Whoever names a class means the classes inside it too."""
    return [each for glob in globs for each in _with_nested(glob)]


def for_pit(glob: str) -> str:
    """PIT takes every `+` of a regular expression for a plain character, so it must be given none."""
    return _TOKEN.sub(lambda token: _without_plus(token[0]), glob) if glob.startswith("~") else glob


def _without_plus(token: str) -> str:
    if token[0] not in "\\[":
        # A possessive mark only makes matching quicker.
        return token[0].replace("+", "{1,}")
    return re.sub(r"(\\\\)|\\?\+", lambda found: found[1] or r"\x2B", token)


def translated(glob: str, wildcards: dict[str, str]) -> str:
    """As a regular expression."""
    pieces = re.split(f"({'|'.join(map(re.escape, wildcards))})", glob)
    return "".join(wildcards.get(piece) or re.escape(piece) for piece in pieces)


def _with_nested(glob: str) -> list[str]:
    if glob.startswith("~"):
        # Flags must stay at the start.
        flags, rest = re.split(r"^(~(?:\(\?[a-z]+\))?)", glob)[1:]
        return [glob, rf"{flags}(?:{rest.removesuffix('$')})\$.*"]
    return [glob] if glob.endswith("*") else [glob, f"{glob}$*"]


def _compiled(glob: str) -> re.Pattern[str]:
    if not glob.startswith("~"):
        return re.compile(translated(glob, _WILDCARDS))
    try:
        if re.search(r"\(\?[P#(]|\{,", glob):
            raise re.error("Java lacks that syntax")
        return re.compile(glob[1:])
    except re.error as error:
        raise UsageError(f"cannot read the pattern {glob}: {error.msg}", "Correct the pattern.") from error
