"""Patterns for class names, as PIT and Surefire spell them."""

import re
from collections.abc import Callable, Iterable

from pitbridge.runtime.errors import UsageError

NameTest = Callable[[str], bool]


def pit_globs(globs: Iterable[str]) -> NameTest:
    """`*` spans packages, `**.` is any number of them, and a leading `~` makes a regular expression."""
    wildcards = {"**.": r"(?:.*\.)?", "*": ".*", "?": "."}
    return _any_of(glob[1:] if glob.startswith("~") else _translate(glob, wildcards) for glob in globs)


def surefire_patterns(patterns: Iterable[str]) -> NameTest:
    """Surefire matches the path of the class file."""
    matches = _any_of(map(_surefire_expression, patterns))
    return lambda name: matches(name.replace(".", "/") + ".class")


def gradle_filter(includes: list[str], excludes: list[str]) -> NameTest:
    """Which classes pass a test task's `filter`. A class is kept if any of its methods may."""

    def matcher(patterns: Iterable[str]) -> NameTest:
        # A pattern that starts with a capital needs no package, and a class stands for those inside it.
        prefixes = {True: r"(?:.*\.)?", False: ""}
        return _any_of(prefixes[each[:1].isupper()] + _translate(each, {"*": ".*"}) + r"(?:\$.*)?" for each in patterns)

    def without_method(pattern: str) -> str:
        return re.sub(r"((?:^|[.*])[A-Z][^.]*)\.[a-z*][^.]*$", r"\1", pattern)

    included = matcher(map(without_method, includes or ["*"]))
    excluded = matcher(without_method(each) if each.endswith(".*") else each for each in excludes)
    return lambda name: included(name) and not excluded(name)


def _surefire_expression(pattern: str) -> str:
    if pattern.startswith("%regex["):
        return pattern.removeprefix("%regex[").removesuffix("]")
    path = re.sub(r"\.(java|class|\*)$", "", pattern.replace("\\", "/")).replace(".", "/").lstrip("/")
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    return _translate(f"**/{path}**" if path.endswith("/") else f"**/{path}", wildcards) + r"\.class"


def _translate(glob: str, wildcards: dict[str, str]) -> str:
    pieces = re.split(f"({'|'.join(map(re.escape, wildcards))})", glob)
    return "".join(wildcards.get(piece) or re.escape(piece) for piece in pieces)


def _any_of(expressions: Iterable[str]) -> NameTest:
    try:
        compiled = [re.compile(expression) for expression in expressions]
    except re.error as error:
        raise UsageError(f"cannot read the pattern {error.pattern!r}: {error.msg}", "Correct the pattern.") from error
    return lambda name: any(expression.fullmatch(name) for expression in compiled)
