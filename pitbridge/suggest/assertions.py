"""Writes a check with the assertions that its test file uses."""

import re
from collections.abc import Sequence
from enum import Enum

from msgspec.structs import replace

from pitbridge.model.observation import CALLED, PRIMITIVES, View
from pitbridge.suggest.checks import COMPLETES, MESSAGE, THROWS, Check
from pitbridge.suggest.imports import Imports
from pitbridge.suggest.literals import box_of, literal, quoted

# With its indentation, that fills a line of 120.
LONGEST_STATEMENT = 108
_MATCHERS = "org.hamcrest.CoreMatchers"
_MOCKITO, _MOCKITO_MATCHERS = "org.mockito.Mockito", "org.mockito.ArgumentMatchers"
_TOLERANCES = {"double": "1e-9", "float": "1e-6f"}


class Library(Enum):
    """With the class that holds its assertions."""

    JUPITER = "org.junit.jupiter.api.Assertions"
    JUNIT4 = "org.junit.Assert"
    # Its tests inherit the assertions.
    JUNIT3 = "junit.framework.TestCase"
    TESTNG = "org.testng.Assert"
    ASSERTJ = "org.assertj.core.api.Assertions"
    TRUTH = "com.google.common.truth.Truth"
    HAMCREST = "org.hamcrest.MatcherAssert"


def libraries_of(text: str) -> tuple[Library, Library]:
    """That of the file's test framework, and the one with which it asserts most."""
    frameworks = {"org.junit.jupiter": Library.JUPITER, "org.testng": Library.TESTNG, "org.junit.": Library.JUNIT4}
    framework = next((library for sign, library in frameworks.items() if sign in text), Library.JUNIT3)
    fluent = {"org.assertj": Library.ASSERTJ, "common.truth": Library.TRUTH, "org.hamcrest": Library.HAMCREST}
    other = next((library for sign, library in fluent.items() if sign in text), None)
    plain = len(re.findall(r"assert(?:Equals|True|False|Null|NotNull|Same)\(", text))
    return framework, other if other and text.count("assertThat(") >= plain else framework


class Assertions:
    def __init__(self, text: str, imports: Imports, has_assert_throws: bool, indent: str) -> None:
        """`text` is the file's, and `indent` one level of its indentation."""
        self._text, self._imports, self._has_assert_throws, self._indent = text, imports, has_assert_throws, indent
        self._framework, self._library = libraries_of(text)

    def lines(self, check: Check, subject: str) -> list[str]:
        """`subject` is the expression of the focus."""
        expected = check.expected
        if expected.kind in (THROWS, MESSAGE):
            return self._throws(subject, expected)
        if expected.kind == COMPLETES:
            is_checked = self._library == Library.JUPITER and not subject.startswith(("assert", "check", "verify"))
            return [f"{self._call('assertDoesNotThrow', f'() -> {subject}') if is_checked else subject};"]
        if expected.kind == "calls":
            mock, method = check.path.split(CALLED)
            return [self._verification(mock, method, expected.text, expected.items)]
        return [self._value(check.path if check.variable else subject + check.path, expected)]

    def _value(self, actual: str, expected: View) -> str:
        wanted = expected.text if expected.kind == "same" else literal(expected, self._imports.type_name)
        if self._library in (Library.ASSERTJ, Library.TRUTH):
            return f"{self._fluent(actual, expected, wanted)};"
        if self._library == Library.HAMCREST:
            name = {"null": "nullValue", "object": "notNullValue", "same": "sameInstance"}.get(expected.kind, "is")
            owner = "org.hamcrest.Matchers" if "org.hamcrest.Matchers" in self._text else _MATCHERS
            matcher = f"{self._imports.method_name(owner, name)}({'' if name.endswith('Value') else wanted})"
            return f"{self._call('assertThat', actual, matcher)};"
        return f"{self._plain(actual, expected, wanted)};"

    def _plain(self, actual: str, expected: View, wanted: str) -> str:
        kind = expected.kind
        if kind in ("null", "object"):
            return self._call("assertNull" if kind == "null" else "assertNotNull", actual)
        if kind == "boolean" and not expected.is_boxed:
            return self._call(f"assert{expected.text.capitalize()}", actual)
        if kind in PRIMITIVES and expected.is_boxed:
            wanted = f"Boolean.{wanted.upper()}" if kind == "boolean" else f"{box_of(kind)}.valueOf({wanted})"
        is_testng = self._library == Library.TESTNG
        name = (
            "assertSame"
            if kind == "same"
            else "assertArrayEquals"
            if kind == "array" and not is_testng
            else "assertEquals"
        )
        tolerance = None if expected.is_boxed else _TOLERANCES.get(expected.type if kind == "array" else kind)
        return self._call(name, *((actual, wanted) if is_testng else (wanted, actual)), *filter(None, [tolerance]))

    def _fluent(self, actual: str, expected: View, wanted: str) -> str:
        kind, is_assertj = expected.kind, self._library == Library.ASSERTJ
        start = self._call("assertThat", actual)
        if kind == "list" or (kind == "array" and is_assertj):
            items = ", ".join(literal(each, self._imports.type_name) for each in expected.items)
            return f"{start}.containsExactly({items}){'' if is_assertj else '.inOrder()'}"
        ending = {
            "null": "isNull()",
            "object": "isNotNull()",
            "same": f"{'isSameAs' if is_assertj else 'isSameInstanceAs'}({wanted})",
            "boolean": f"is{expected.text.capitalize()}()",
        }
        return f"{start}.{ending.get(kind, f'isEqualTo({wanted})')}"

    def _throws(self, subject: str, expected: View) -> list[str]:
        thrown, has_message = self._imports.type_name(expected.type), expected.kind == MESSAGE
        if self._library == Library.ASSERTJ:
            start = f"{self._call('assertThatThrownBy', f'() -> {subject}')}.isInstanceOf({thrown}.class)"
            return [f"{start}.hasMessage({quoted(expected.text)});" if has_message else f"{start};"]
        name = "expected" if not self._has_assert_throws and not has_message else "thrown"
        message = [self._value(f"{name}.getMessage()", replace(expected, kind="string"))] if has_message else []
        if self._has_assert_throws:
            method = "expectThrows" if has_message and self._framework == Library.TESTNG else "assertThrows"
            start = f"{thrown} {name} = " * has_message + self._name(self._framework, method)
            return [self._wrapped(start, [f"{thrown}.class", f"() -> {subject}"]) + ";", *message]
        failure = f"{self._name(self._framework, 'fail')}({quoted(f'Expected {thrown}')});"
        tried, caught = (
            [self._indent + line for line in lines] for lines in ([f"{subject};", failure], message or ["// expected"])
        )
        return ["try {", *tried, f"}} catch ({thrown} {name}) {{", *caught, "}"]

    def _verification(self, mock: str, method: str, count: str, arguments: Sequence[View]) -> str:
        def matcher(name: str, inside: str = "") -> str:
            return f"{self._imports.method_name(_MOCKITO_MATCHERS, name)}({inside})"

        if count == "1" and all(each.kind != "object" for each in arguments):
            spelt = [literal(each, self._imports.type_name) for each in arguments]
        else:
            spelt = [
                matcher("eq", literal(each, self._imports.type_name))
                if count == "1" and each.kind not in ("object", "null")
                else matcher(f"any{each.kind.capitalize()}" if each.kind in PRIMITIVES and not each.is_boxed else "any")
                for each in arguments
            ]
        times = "" if count == "1" else f", {self._imports.method_name(_MOCKITO, 'times')}({count})"
        return f"{self._imports.method_name(_MOCKITO, 'verify')}({mock}{times}).{method}({', '.join(spelt)});"

    def _call(self, method: str, *arguments: str) -> str:
        return self._wrapped(self._name(self._library, method), arguments)

    def _wrapped(self, start: str, arguments: Sequence[str]) -> str:
        # An argument that has several lines is indented against the statement's first, and so must begin there.
        is_long = len(start) + len(joined := ", ".join(arguments)) > LONGEST_STATEMENT and "\n" not in joined
        separator = f",\n{self._indent * 2}" if is_long else ", "
        return f"{start}({separator.join(arguments)})"

    def _name(self, library: Library, method: str) -> str:
        # Several libraries have an `assertThat`, and the file has chosen one.
        is_there = method == "assertThat" and re.search(r"(?<![\w.])assertThat\(", self._text)
        return method if library == Library.JUNIT3 or is_there else self._imports.method_name(library.value, method)
