"""Where tests stand in their source files."""

import os
import re
from functools import cache, cached_property
from pathlib import Path

from pitbridge.explain.reasons.site import code
from pitbridge.model.coverage import Test
from pitbridge.model.explanation import TestPlace
from pitbridge.model.trace import Exit
from pitbridge.store.files import SOURCE_SUFFIXES
from pitbridge.store.sources import source_lines
from pitbridge.store.woven import Woven
from pitbridge.syntax.java import JavaSource
from pitbridge.syntax.tree import ancestors, part, text_of
from pitbridge.text.names import simple_class_name, test_method_name


class TestSources:
    def __init__(self, woven: Woven, project: Path) -> None:
        self._woven, self._project = woven, project
        self._file = cache(self._find_file)
        self._parsed = cache(lambda path: JavaSource("\n".join(self._lines(path))))

    def place_of(self, test: Test) -> TestPlace:
        """A test that is inherited stands in its superclass's file."""
        name, module = test_method_name(test.full_name), self._woven.build.suites[test.suite].module
        *classes, method = name.split(".")
        owners = [test.test_class]
        for owner in owners:
            if (path := self._file(module, owner)) and (line := self._line_of(path, method, classes[-1:])):
                return TestPlace(name, self._relative(path), line)
            owners += [each for each in self._supertypes.get(owner, ()) if each not in owners]
        path = self._file(module, test.test_class)
        return TestPlace(name, self._relative(path) if path else "")

    def spelt(self, test: Test, call: Exit) -> str:
        """The call as the test's source has it. Empty unless its line has just one that fits."""
        path = call.caller and self._file(self._woven.build.suites[test.suite].module, call.caller.class_name)
        if not (call.caller and path and path.suffix == ".java"):
            return ""
        source, (owner, _, method) = self._parsed(path), call.method.rpartition(".")
        kind, field, name = "method_invocation", "name", method
        if method == "<init>":
            kind, field, name = "object_creation_expression", "type", re.split("[.$]", owner)[-1]
        found = {
            code(node)
            for node in source.on_line(call.caller.line)
            if node.type == kind
            and text_of(part(node, field)).partition("<")[0].rpartition(".")[2] == name
            and call.caller.line in source.lines_of(part(node, field), part(node, "arguments"))
        }
        return found.pop() if len(found) == 1 else ""

    def _line_of(self, path: Path, method: str, innermost_class: list[str]) -> int:
        if path.suffix != ".java":
            declaration = re.compile(rf"\b(fun|def|void)\s+[`\"']?{re.escape(method)}[`\"']?\s*\(")
            return next((number for number, line in enumerate(self._lines(path), 1) if declaration.search(line)), 0)
        source = self._parsed(path)
        declared = source.methods_named(method)
        # Nested test classes often repeat a method's name.
        own = [
            each
            for each in declared
            if [text_of(part(outer, "name")) for outer in ancestors(each) if outer.type == "class_declaration"][:1]
            == innermost_class
        ]
        return next((source.lines_of(part(each, "name")).start for each in own or declared), 0)

    def _find_file(self, module: int, class_name: str) -> Path | None:
        build = self._woven.build
        outermost = class_name.removesuffix(simple_class_name(class_name)) + simple_class_name(class_name).split("$")[0]
        own = Path(build.modules[module].folder)
        roots = [*sorted(own.glob("src/*/*")), *map(Path, build.input_folders)]
        roots.sort(key=lambda root: not root.is_relative_to(own))
        paths = (root / (outermost.replace(".", "/") + suffix) for root in roots for suffix in SOURCE_SUFFIXES)
        return next((path for path in paths if path.is_file()), None)

    def _lines(self, path: Path) -> list[str]:
        return source_lines(path, self._woven.build.modules[0].encoding) or []

    def _relative(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._project)).as_posix()

    @cached_property
    def _supertypes(self) -> dict[str, list[str]]:
        return {record.name: record.supertypes for module in self._woven.code for record in module.test}
