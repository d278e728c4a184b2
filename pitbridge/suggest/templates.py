"""Writes a seed again as a method that Observer.java can steer."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import groupby

from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.steps import Kind, Step
from pitbridge.suggest.test_files import Insertion
from pitbridge.syntax.tree import part, text_of

_OBSERVER = "java.pitbridge.tracer.Observer"
_RUNS_ONCE = re.compile(r"@([\w.]+\.)?(Test|RepeatedTest)\b(?!.*dataProvider)", re.DOTALL)
_BY_ITS_NAME = re.compile(r"@([\w.]+\.)?(Method|Field)Source(\(\))?")


class Caution(Enum):
    """What is given up for a step that does not compile."""

    # It is a call that has no value.
    NO_VALUE = auto()
    NO_INPUTS = auto()
    # The variables are not looked at, and the step cannot be left out.
    NO_VIEWS = auto()
    LEFT_OUT = auto()


class Template:
    def __init__(self, seed: Seed, number: int, has_value: Callable[[str], bool]) -> None:
        """`has_value` says whether any method of a name returns something."""
        self.seed, self.name = seed, f"pitbridgeTemplate{number}"
        calls = (each for each in seed.steps if each.node.type == "method_invocation")
        unchecked = (each for each in calls if each.kind in (Kind.CALL, Kind.MADE_UP))
        void = (each for each in unchecked if not has_value(text_of(part(each.node, "name"))))
        self._cautions: set[tuple[int, Caution]] = {(each.number, Caution.NO_VALUE) for each in void}
        # For each line, the step that it belongs to.
        self._owners: list[Step | None] = []

    def insertion(self) -> Insertion:
        pieces = [(None, self._header()), *self._block(self.seed.steps, 0)]
        pieces.append((None, f"}} catch (Throwable pitbridgeThrown) {{ {_OBSERVER}.threw(pitbridgeThrown); }} }}"))
        self._owners = [step for step, text in pieces for _ in text.split("\n")]
        lines = [line for _, text in pieces for line in text.split("\n")]
        return Insertion(self.seed.file.source.lines_of(self.seed.method).stop - 1, lines)

    def mend(self, errors: list[tuple[int, str]]) -> bool:
        """Each error has its place among the template's lines, from 0. False if nothing more can be given up."""
        for step, message in {self._owners[line]: message for line, message in errors}.items():
            if step is None:
                return False
            open_cautions = [each for each in Caution if (step.number, each) not in self._cautions]
            fitting = [each for each in open_cautions if each != Caution.NO_VALUE or "void" in message]
            if not fitting:
                return False
            is_wrong = "cannot find symbol" in message or (step.kind == Kind.MADE_UP and fitting[0] != Caution.NO_VALUE)
            self._cautions.add((step.number, Caution.LEFT_OUT if is_wrong else fitting[0]))
        return True

    def runs(self, step: Step) -> bool:
        return not self._has(step, Caution.LEFT_OUT)

    def _header(self) -> str:
        annotations = [text_of(each) for each in self.seed.annotations]
        kept = [_for_a_template(each, self.seed.name) for each in annotations]
        parameters = [each for each in self.seed.steps if each.kind == Kind.PARAMETER]
        declared = ", ".join(
            re.sub(rf"{re.escape(each.name)}(?=[\s\[\]]*$)", f"{each.name}$given", text_of(each.node))
            for each in parameters
        )
        # JUnit 3 knows a test by its name.
        self.name = f"test{self.name}" if not annotations and not self.name.startswith("test") else self.name
        return f"{' '.join(kept)} public void {self.name}({declared}) {{ try {{"

    def _block(self, steps: list[Step], depth: int) -> Iterator[tuple[Step | None, str]]:
        for scope, grouped in groupby(steps, lambda step: step.scopes[depth : depth + 1]):
            own = list(filter(self.runs, grouped))
            if not scope:
                yield from ((step, self._step(step)) for step in own)
                continue
            resources = [each for each in own if each.kind == Kind.RESOURCE and len(each.scopes) == depth + 1]
            # Each gets a `try` of its own, so that it can be looked at before the next is made.
            yield None, "{"
            yield from ((each, f"try ({self._declaration(each)}) {{ {self._at_focus(each)}") for each in resources)
            yield from self._block(own[len(resources) :], depth + 1)
            yield None, "}" * (len(resources) + 1)

    def _step(self, step: Step) -> str:
        runs, code = f"if ({_OBSERVER}.runs({step.number}))", self._with_inputs(step)
        if step.kind == Kind.PARAMETER:
            slot = next(each.number for each in self.seed.slots if each.step == step.number)
            return f"{step.type} {step.name} = {_OBSERVER}.input({slot}, {step.name}$given);"
        if step.kind == Kind.DECLARATION:
            return f"{self._declaration(step)}; {self._at_focus(step)}"
        if step.kind == Kind.OTHER and step.name and not self._has(step, Caution.NO_INPUTS):
            # The step that gives it its value may be left out.
            return f"{step.type} {step.name} = {_nothing(step)};"
        if step.kind == Kind.OTHER:
            is_bare = step.node.type in ("local_variable_declaration", "class_declaration", "record_declaration")
            return code if is_bare else f"{runs} {{ {code}\n{self._at_focus(step)} }}"
        if self._has(step, Caution.NO_VALUE):
            return f"{runs} {{ {code}; {self._at_focus(step)} }}"
        return f"{runs} {{ var pitbridgeValue = {code}; {self._at_focus(step, _seen('', 'pitbridgeValue'))} }}"

    def _declaration(self, step: Step) -> str:
        code = self._with_inputs(step)
        if step.node.type == "array_initializer":
            code = f"new {step.type} {code}"
        if self._has(step, Caution.NO_VIEWS):
            return f"{step.type} {step.name} = {code}"
        return f"{step.type} {step.name} = {_OBSERVER}.runs({step.number}) ? {code} : {_nothing(step)}"

    def _at_focus(self, step: Step, value: str = "") -> str:
        visible = filter(self.runs, self.seed.visible_at(step))
        names = [each.name for each in visible if each is step or not each.has_primitive_type]
        seen = [] if self._has(step, Caution.NO_VIEWS) else [*reversed(names), *self.seed.fields]
        views = value + "".join(_seen(name, name) for name in seen)
        return f"if ({_OBSERVER}.isFocus({step.number})) {{ {views}{_OBSERVER}.arrived(); return; }}"

    def _with_inputs(self, step: Step) -> str:
        if self._has(step, Caution.NO_INPUTS):
            return text_of(step.node)
        return self.seed.spelt(step, lambda slot, text: f"{_OBSERVER}.input({slot.number}, {text})")

    def _has(self, step: Step, caution: Caution) -> bool:
        return (step.number, caution) in self._cautions


def _nothing(step: Step) -> str:
    return "null" if not step.has_primitive_type else "false" if step.type == "boolean" else f"({step.type}) 0"


def _seen(name: str, variable: str) -> str:
    return f'{_OBSERVER}.see("{name}", {_OBSERVER}.isPrimitive({variable}), {variable}); '


def _for_a_template(annotation: str, seed_name: str) -> str:
    """A template expects no exception, and still takes its cases from where the seed does."""
    if found := _RUNS_ONCE.match(annotation):
        return found[0] if found[2] == "Test" else "@org.junit.jupiter.api.Test"
    if _BY_ITS_NAME.fullmatch(annotation):
        return f'{annotation.removesuffix("()")}("{seed_name}")'
    return "" if annotation == "@Override" else re.sub(r"expectedExceptions\w*\s*=[^,)]*,?", "", annotation)
