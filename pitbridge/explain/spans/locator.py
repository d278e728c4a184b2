"""From the mutants of an export to their spans."""

from functools import cache
from pathlib import Path

from tree_sitter import Node

from pitbridge.explain.java_source import UNREADABLE, JavaSource, ancestors, text_of
from pitbridge.explain.spans.alignment import Alignment
from pitbridge.explain.spans.bodies import Bodies
from pitbridge.explain.spans.kinds import kind_of
from pitbridge.explain.spans.replacements import edit_for
from pitbridge.explain.spans.variables import Variables
from pitbridge.model.explanation import Location, Span
from pitbridge.model.listing import Method
from pitbridge.model.mutants import Mutant
from pitbridge.store.export import Export
from pitbridge.store.listings import Listings
from pitbridge.store.sources import source_lines


class Locator:
    def __init__(self, export: Export, project: Path) -> None:
        self._export, self._project = export, project
        self._listings = Listings(export.woven, project)
        self._source = cache(self._parsed)
        self._bodies = cache(self._bodies_of)
        self._locations: dict[str, Location] = {}

    def locate(self, mutant: Mutant) -> Location:
        if mutant["key"] not in self._locations:
            self._locations[mutant["key"]] = self._locate(mutant)
        return self._locations[mutant["key"]]

    def _locate(self, mutant: Mutant) -> Location:
        if not (method := self.method_of(mutant)):
            return Location()
        position = method.positions(mutant["indexes"])[0]
        own = method.code[position]
        alike = [at for at, each in enumerate(method.code) if each.line == own.line and kind_of(each) == kind_of(own)]
        return Location(self._span(mutant, method, position), alike.index(position) + 1, len(alike))

    def methods_beside(self, mutant: Mutant) -> list[Method]:
        """All of its class."""
        return self._listings.methods(self._export.module_numbers[mutant["number"]], mutant["class"])

    def method_of(self, mutant: Mutant) -> Method | None:
        wanted = mutant["method"], mutant["descriptor"]
        return next((each for each in self.methods_beside(mutant) if (each.name, each.descriptor) == wanted), None)

    def node_of(self, mutant: Mutant) -> Node | None:
        method, alignment = self.method_of(mutant), self._alignment(mutant)
        if method is None or alignment is None:
            return None
        operation = alignment.operation_at(method.positions(mutant["indexes"])[0])
        return operation.node if operation and not operation.is_implicit else None

    def _alignment(self, mutant: Mutant) -> Alignment | None:
        bodies = self._bodies(self._export.module_numbers[mutant["number"]], mutant["class"], mutant["source_path"])
        method = self.method_of(mutant)
        return bodies.alignment(method) if bodies and method else None

    def _span(self, mutant: Mutant, method: Method, position: int) -> Span | None:
        node, alignment = self.node_of(mutant), self._alignment(mutant)
        parsed = self._source(self._export.module_numbers[mutant["number"]], mutant["source_path"])
        if not (node and alignment and parsed):
            return None
        source, variables = parsed
        try:
            edit = edit_for(mutant, node, method, position, variables)
        except UNREADABLE:
            return None
        if edit.replacement and edit.replacement[0].isalnum() and source.follows_a_word(edit.node):
            edit = edit._replace(replacement=f" {edit.replacement}")
        caveat = edit.caveat
        if len(alignment.copies_of(position)) > len(mutant["indexes"].split()):
            caveat = "The compiler copies a finally block for each way out of its try. The mutant is in one copy only."
        elif method.name == "<init>" and self._is_shared_by_constructors(mutant, node):
            caveat = "The compiler copies this code into each constructor. The mutant is in one of them only."
        start, end = source.position(edit.node.start_byte), source.position(edit.node.end_byte)
        return Span(start, end, text_of(edit.node), edit.replacement, caveat)

    def _is_shared_by_constructors(self, mutant: Mutant, node: Node) -> bool:
        member = next(each for each in ancestors(node) if each.type.endswith("_body"))
        constructors = (each for each in self.methods_beside(mutant) if each.name == "<init>")
        holding = sum(any(each.line == mutant["line"] for each in method.code) for method in constructors)
        return member.type != "constructor_body" and holding > 1

    def _bodies_of(self, module: int, class_name: str, source_path: str) -> Bodies | None:
        parsed = self._source(module, source_path)
        return Bodies(class_name, self._listings.methods(module, class_name), *parsed) if parsed else None

    def _parsed(self, module: int, source_path: str) -> tuple[JavaSource, Variables] | None:
        if not source_path.endswith(".java") or not self._listings.is_as_compiled(source_path):
            return None
        lines = source_lines(self._project / source_path, self._export.woven.build.modules[module].encoding)
        return (JavaSource("\n".join(lines)), Variables()) if lines else None
