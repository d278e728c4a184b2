"""Writes a finding out as lines for its seed's file: an assertion in the seed, or a new test after it."""

import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from pitbridge.model.observation import CALLED, View
from pitbridge.suggest.assertions import Assertions, Library, libraries_of
from pitbridge.suggest.checks import COMPLETES, MESSAGE, THROWS
from pitbridge.suggest.imports import Imports
from pitbridge.suggest.literals import literal, quoted
from pitbridge.suggest.naming import name_for
from pitbridge.suggest.search import Finding, declarations_needed
from pitbridge.suggest.seeds import Slot
from pitbridge.suggest.steps import Kind, Step
from pitbridge.suggest.test_files import Insertion, TestFile
from pitbridge.syntax.java import has_modifier
from pitbridge.syntax.tree import one_line, parts, text_of

_MARKS_A_TEST = re.compile(r"@([\w.]+\.)?(Parameterized|Repeated)?Test\b")
_ONLY_FOR_THE_SEED = re.compile(r"@([\w.]+\.)?(\w*Source|DisplayName|Order|Parameters|UseDataProvider|Override)\b")


@dataclass(eq=False)
class Addition:
    finding: Finding
    # The method that is added, or that gets the assertion.
    method: str
    is_new_test: bool
    insertion: Insertion
    imports: set[str]
    # What it says of today's code.
    expected: str
    # The numbers of the mutants that it is meant to detect.
    kills: list[int] = field(default_factory=list)
    # It is written in the form that is surest to compile.
    is_cautious: bool = False

    @property
    def file(self) -> TestFile:
        return self.finding.file

    @property
    def code(self) -> str:
        return textwrap.dedent("\n".join(self.insertion.lines)).strip("\n")


class Writer:
    def __init__(
        self, finding: Finding, own_methods: Collection[str], has_assert_throws: bool, is_cautious: bool = False
    ) -> None:
        """A writer that `is_cautious` casts a null, declares `throws Exception`, and needs no lambda."""
        self._finding, self._seed, self._is_cautious = finding, finding.case.template.seed, is_cautious
        file, self._focus = self._seed.file, self._seed.steps[finding.variation.focus]
        self._own_methods = own_methods
        self._text, self._imports = "\n".join(file.lines), Imports(file)
        self._margin = file.indent_of(self._seed.method)
        first = next((each for each in self._seed.steps if each.kind != Kind.PARAMETER), self._focus)
        inner = file.indent_of(first.scopes[0] if first.scopes else first.statement)
        self._indent = inner.removeprefix(self._margin) or self._margin or "    "
        self._assertions = Assertions(self._text, self._imports, has_assert_throws and not is_cautious, self._indent)
        inputs = finding.observation.inputs
        self._changed = {
            slot: View("null") if text is None else replace(inputs[slot], text=text)
            for slot, text in finding.variation.inputs
        }

    def addition(self, taken_names: Collection[str]) -> Addition:
        finding, seed, focus = self._finding, self._seed, self._focus
        later = (each for each in seed.steps[focus.number + 1 :] if each.kind != Kind.MADE_UP)
        is_last = not any(each.statement == focus.statement for each in later)
        is_once = not any(each.kind == Kind.PARAMETER for each in seed.steps) and focus.kind != Kind.RESOURCE
        if (
            finding.fits_the_seed
            and is_once
            and is_last
            and seed.file.ends_its_line(focus.statement)
            and not self._is_cautious
        ):
            margin = seed.file.indent_of(focus.statement)
            lines = [margin + line for line in self._checks()]
            name, after = seed.name, focus.statement
        else:
            changed = next(iter(self._changed.values()), None)
            name = name_for(seed.name, self._called(), finding.check, changed, self._action(), taken_names)
            lines, after = ["", *self._method(name)], seed.method
        insertion = Insertion(seed.file.source.lines_of(after).stop - 1, lines)
        expected, imports = self._expected(), set(self._imports.needed)
        return Addition(finding, name, name != seed.name, insertion, imports, expected, is_cautious=self._is_cautious)

    def _method(self, name: str) -> list[str]:
        method, variation, check = self._seed.method, self._finding.variation, self._finding.check
        words = {check.variable, check.expected.text if check.expected.kind == "same" else ""}
        needed = declarations_needed(self._seed, variation, words)
        running = (each for each in self._seed.steps[: variation.focus + 1] if each.number not in variation.skipped)
        steps = [each for each in running if each.kind != Kind.PARAMETER or each.number in needed]
        body = self._block(steps, 0)
        # What the seed may throw says nothing of calls that it does not make.
        clauses = method.children if any(each.kind != Kind.MADE_UP for each in steps) else ()
        clause = next((f" {one_line(each)}" for each in clauses if each.type == "throws"), "")
        start = f"{'public ' * has_modifier(method, 'public')}void {name}()"
        opening = start + (" throws Exception" if self._is_cautious and not clause else clause)
        brace_line = self._seed.file.lines[self._seed.file.source.lines_of(parts(method)[-1]).start - 1]
        header = [opening, "{"] if brace_line.strip() == "{" else [f"{opening} {{"]
        lines = [*self._annotations(), *header, *(self._indent + line for line in body), "}"]
        return [(self._margin + line).rstrip() for line in lines]

    def _annotations(self) -> Iterator[str]:
        for annotation in map(one_line, self._seed.annotations):
            if found := _MARKS_A_TEST.match(annotation):
                is_jupiter = libraries_of(self._text)[0] == Library.JUPITER
                yield (
                    f"@{self._imports.type_name('org.junit.jupiter.api.Test')}" if found[2] and is_jupiter else found[0]
                )
            elif not _ONLY_FOR_THE_SEED.match(annotation):
                yield annotation

    def _block(self, steps: list[Step], depth: int) -> Iterator[str]:
        for scope, grouped in groupby(steps, lambda step: step.scopes[depth : depth + 1]):
            own = list(grouped)
            if not scope:
                yield from (line for step in own for line in self._statements(step))
                continue
            resources = [each for each in own if each.kind == Kind.RESOURCE and len(each.scopes) == depth + 1]
            if self._focus in resources and self._is_only_subject():
                resources.pop()
            inner = self._block([each for each in own if each not in resources], depth + 1)
            if not resources:
                yield from inner
                continue
            yield from f"try ({'; '.join(map(self._declaration, resources))}) {{".split("\n")
            checks = self._checks() if self._focus in resources else []
            yield from (self._indent + line for line in (*inner, *checks))
            yield "}"

    def _statements(self, step: Step) -> list[str]:
        if step is self._focus and self._is_only_subject():
            return self._checks()
        text = (
            f"{self._declaration(step)};"
            if step.name and step.kind != Kind.OTHER
            else self._code(step) + ";" * (step.kind != Kind.OTHER)
        )
        return [*text.split("\n"), *(self._checks() if step is self._focus else [])]

    def _is_only_subject(self) -> bool:
        """The check works the focus out itself."""
        return self._focus.kind != Kind.OTHER and not self._finding.check.variable

    def _checks(self) -> list[str]:
        if self._focus.kind == Kind.OTHER and not self._finding.check.variable:
            return []
        lines = self._assertions.lines(self._finding.check, self._code(self._focus))
        return [line for each in lines for line in each.split("\n")]

    def _declaration(self, step: Step) -> str:
        if step.kind != Kind.PARAMETER:
            return f"{'final ' * has_modifier(step.statement, 'final')}{step.type} {step.name} = {self._code(step)}"
        slot = next(each.number for each in self._seed.slots if each.step == step.number)
        value = self._changed.get(slot) or self._finding.observation.inputs[slot]
        return f"{step.type} {step.name} = {literal(value, self._imports.type_name)}"

    def _code(self, step: Step) -> str:
        """Its further lines keep their indentation against its first."""
        return self._seed.spelt(step, self._input).replace(f"\n{self._seed.file.indent_of(step.statement)}", "\n")

    def _input(self, slot: Slot, text: str) -> str:
        if slot.number not in self._changed:
            return text
        value = literal(self._changed[slot.number], self._imports.type_name)
        cast = self._type_of(slot) if value == "null" and self._is_cautious else ""
        return f"({cast}) {value}" if cast else value

    def _type_of(self, slot: Slot) -> str:
        declared = {each.name: each.type for each in self._seed.steps}.get(text_of(slot.node))
        given, made = self._finding.observation.inputs[slot.number], slot.node.child_by_field_name("type")
        by_value = "String" if given.kind == "string" else self._imports.type_name(given.type)
        dimensions = "[]" * (slot.node.type == "array_creation_expression")
        return declared or (text_of(made).replace("<>", "") + dimensions if made else by_value)

    def _called(self) -> str:
        """The project's method that the focus calls, or else the one that holds the mutant."""
        node, method = self._focus.node, self._finding.method
        name, receiver = node.child_by_field_name("name"), node.child_by_field_name("object")
        if node.type == "method_invocation" and name and text_of(name) in self._own_methods:
            return f"{text_of(receiver) if receiver and receiver.type == 'identifier' else ''}.{text_of(name)}"
        return "constructor" if node.type == "object_creation_expression" or method.startswith("<") else method

    def _action(self) -> str:
        """The name of any call that was made up to come before the focus."""
        earlier = (each for each in self._seed.steps[: self._focus.number] if each.kind == Kind.MADE_UP)
        names = (
            each.node.child_by_field_name("name")
            for each in earlier
            if each.number not in self._finding.variation.skipped
        )
        return next((text_of(each) for each in names if each), "")

    def _expected(self) -> str:
        check, subject = self._finding.check, " ".join(self._code(self._focus).split())
        value, actual = check.expected, f"`{check.path if check.variable else subject + check.path}`"
        words = {
            THROWS: f"throws {value.type.rpartition('.')[2]}",
            MESSAGE: f"throws {value.type.rpartition('.')[2]} with the message {quoted(value.text)}",
            COMPLETES: "throws nothing",
            "object": "is not null",
            "same": f"is the same object as `{value.text}`",
            "calls": f"is called {'once' if value.text == '1' else f'{value.text} times'}",
        }.get(value.kind) or f"is {literal(value, lambda name: name.rpartition('.')[2])}"
        return f"{actual.replace(CALLED, '.') if value.kind == 'calls' else actual} {words}"
