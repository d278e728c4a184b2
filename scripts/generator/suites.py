"""Test classes for a subject, in the lifecycles that each framework offers."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from subjects import Subject


class Framework(StrEnum):
    JUNIT4 = "junit4"
    JUPITER = "jupiter"
    # JUnit 4 and Jupiter classes side by side.
    VINTAGE = "vintage"
    TESTNG = "testng"


class Strength(StrEnum):
    EXACT = "exact"
    LOOSE = "loose"
    NONE = "none"


@dataclass
class Check:
    """An assertion. What it expects is recorded from a run on the original."""

    expression: str
    strength: Strength
    expected: frozenset[int] | None = None

    def learn(self, values: frozenset[int]) -> None:
        """An assertion that still holds stays as it is, since a real edit would leave it too."""
        if self.expected is None or not all(map(self._accepts, values)):
            self.expected = values

    def statement(self) -> str:
        if self.strength == Strength.NONE:
            return f"Math.abs({self.expression});"
        expected = sorted(self.expected or ())
        test = " || ".join(f"got == {each}" for each in expected) or "false"
        if self.strength == Strength.LOOSE and expected:
            test = f"got >= {expected[0] - 3}"
        return f"{{ int got = {self.expression}; if (!({test})) throw new AssertionError(got); }}"

    def _accepts(self, value: int) -> bool:
        if self.strength == Strength.LOOSE and self.expected:
            return value >= min(self.expected) - 3
        return self.strength == Strength.NONE or value in (self.expected or ())


_IMPORTS = {
    Framework.JUNIT4: ("org.junit.*", "org.junit.rules.*", "org.junit.runner.*", "org.junit.runners.*"),
    Framework.JUPITER: ("org.junit.jupiter.api.*", "org.junit.jupiter.params.*", "org.junit.jupiter.params.provider.*"),
    Framework.TESTNG: ("org.testng.annotations.*",),
}
_HOOKS = {
    Framework.JUNIT4: ("BeforeClass", "AfterClass", "Before", "After"),
    Framework.JUPITER: ("BeforeAll", "AfterAll", "BeforeEach", "AfterEach"),
    Framework.TESTNG: ("BeforeClass", "AfterClass", "BeforeMethod", "AfterMethod"),
}


@dataclass
class TestClass:
    name: str
    framework: Framework
    subject: Subject
    # All of the project's. In the texts below, `<<n>>` stands for the nth.
    checks: list[Check]
    head: str = ""
    set_up: list[str] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    _names: int = 0

    def fill(self, draw: random.Random) -> None:
        self._add_lifecycle(draw)
        for _ in range(draw.randint(1, 3)):
            self.add_test(draw)
        if draw.random() < 0.5:
            self._add_special(draw)

    def add_test(self, draw: random.Random) -> None:
        self.tests.append(f"@Test public void {self._name()}() {{ {self._body(draw)} }}")

    def check_numbers(self) -> list[int]:
        return [int(each) for each in re.findall(r"<<(\d+)>>", " ".join([*self.set_up, *self.tests]))]

    def source(self, statements: Mapping[int, str]) -> str:
        imports = "".join(f"import {each};\n" for each in ("java.util.*", *_IMPORTS[self.framework]))
        text = f"{imports}\n{self.head} public class {self.name} {{\n" + "\n".join([*self.set_up, *self.tests])
        return re.sub(r"<<(\d+)>>", lambda found: statements[int(found[1])], text) + "\n}\n"

    def _add_lifecycle(self, draw: random.Random) -> None:
        before_all, after_all, before_each, after_each = _HOOKS[self.framework]
        kept = self.subject.value(draw, steady=True)
        style = draw.choice(["each", "field", "class", "constant", "one instance"])
        if style == "each":
            make = f"s = new Subject(); kept = {kept}; {self.subject.action(draw)}"
            self.set_up.append(f"Subject s; int kept; @{before_each} public void open() {{ {make} }}")
        elif style == "class":
            make = f"s = new Subject(); kept = {kept}; {self.subject.action(draw)}"
            self.set_up.append(
                f"static Subject s; static int kept; @{before_all} public static void open() {{ {make} }}"
            )
        else:
            static = "static " if style == "constant" else ""
            self.set_up.append(f"{static}final Subject s = new Subject(); {static}final int kept = {kept};")
        if style == "one instance" and self.framework == Framework.JUPITER:
            self.head += "@TestInstance(TestInstance.Lifecycle.PER_CLASS) "
        if style in ("class", "constant") and draw.random() < 0.5:
            self.set_up.append(f"@{after_all} public static void close() {{ {self._check(draw)} }}")
        if draw.random() < 0.2:
            self.set_up.append(f"@{after_each} public void tidy() {{ {self._body(draw)} }}")
        orders = {
            Framework.JUNIT4: "@FixMethodOrder(MethodSorters.NAME_ASCENDING) ",
            Framework.JUPITER: "@TestMethodOrder(MethodOrderer.MethodName.class) ",
        }
        self.head += orders.get(self.framework, "") if draw.random() < 0.4 else ""

    def _add_special(self, draw: random.Random) -> None:
        name = self._name()
        rows = ", ".join(self.subject.value(draw, steady=True) for _ in range(2))
        of_case = f"{self.subject.action(draw)} {self._check(draw, 'n')}"
        if self.framework == Framework.TESTNG:
            self.tests.append(
                f"@DataProvider public Object[] rows() {{ return new Object[] {{{rows}}}; }}\n"
                f'@Test(dataProvider = "rows") public void {name}(int n) {{ {of_case} }}'
            )
        elif self.framework == Framework.JUNIT4:
            # The cases' names differ from run to run.
            self.head += "@RunWith(Parameterized.class) "
            self.set_up.append(
                '@Parameterized.Parameters(name = "{1}") public static List<Object[]> rows() { '
                f"return List.of({rows}).stream().map(n -> new Object[] {{n, UUID.randomUUID()}}).toList(); }}\n"
                "@Parameterized.Parameter(0) public int n; @Parameterized.Parameter(1) public UUID id;"
            )
            self.tests.append(f"@Test public void {name}() {{ {of_case} }}")
        else:
            self.tests.append(self._jupiter_special(draw, name, rows, of_case))

    def _jupiter_special(self, draw: random.Random, name: str, rows: str, of_case: str) -> str:
        kind = draw.choice(["provider", "factory", "nested", "condition", "repeated"])
        if kind == "provider":
            return (
                f"static List<Integer> rows() {{ return List.of({rows}); }}\n"
                f'@ParameterizedTest @MethodSource("rows") void {name}(int n) {{ {of_case} }}'
            )
        if kind == "factory":
            case = f'DynamicTest.dynamicTest("case", () -> {{ {of_case} {self._check(draw)} }})'
            cases = f"List.of({rows}).stream().map(n -> {case}).toList()"
            return f"@TestFactory List<DynamicTest> {name}() {{ Subject s = new Subject(); return {cases}; }}"
        if kind == "nested":
            tests = " ".join(f"@Test void {self._name()}() {{ {self._body(draw)} }}" for _ in range(2))
            return f"@Nested class Inner {{ {tests} }}"
        if kind == "repeated":
            return f"@RepeatedTest(2) void {name}() {{ {self._body(draw)} }}"
        return (
            f"static boolean wanted() {{ return {self.subject.value(draw, steady=True)} > 4; }}\n"
            f'@Test @org.junit.jupiter.api.condition.EnabledIf("wanted") void {name}() {{ {self._body(draw)} }}'
        )

    def _body(self, draw: random.Random) -> str:
        steps = (self.subject.action(draw) if draw.random() < 0.45 else self._check(draw) for _ in range(2))
        return " ".join(steps)

    def _check(self, draw: random.Random, expression: str = "") -> str:
        expression = expression or ("kept" if draw.random() < 0.2 else self.subject.value(draw))
        self.checks.append(Check(expression, draw.choices(list(Strength), [5, 3, 2])[0]))
        return f"<<{len(self.checks) - 1}>>"

    def _name(self) -> str:
        self._names += 1
        return f"step{self._names}"
