"""From the mutants of an export to their spans."""

from functools import cache
from pathlib import Path

from tree_sitter import Node

from pitbridge.explain.spans.alignment import Alignment
from pitbridge.explain.spans.bodies import Bodies
from pitbridge.explain.spans.edits import Edit
from pitbridge.explain.spans.kinds import kind_of
from pitbridge.explain.spans.kotlin import kotlin_edit
from pitbridge.explain.spans.replacements import edit_for
from pitbridge.explain.spans.variables import Variables
from pitbridge.model.explanation import Location, Span
from pitbridge.model.listing import Method
from pitbridge.model.mutants import Mutant
from pitbridge.store.export import Export
from pitbridge.store.sources import source_lines
from pitbridge.syntax.java import JavaSource
from pitbridge.syntax.kotlin.source import KotlinSource
from pitbridge.syntax.languages import Parsed, parsed
from pitbridge.syntax.tree import UNREADABLE, Source, ancestors, text_of


class Locator:
    def __init__(self, export: Export, project: Path) -> None:
        self._export, self._project = export, project
        self._listings = export.listings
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
        return self._export.method_of(mutant)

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
        source, variables = self._source(self._export.module_numbers[mutant["number"]], mutant["source_path"])
        if isinstance(source, KotlinSource):
            operation = source.operation_at(mutant["class"], method, position)
            return _as_span(kotlin_edit(mutant, operation, method, position), source) if operation else None
        node, alignment = self.node_of(mutant), self._alignment(mutant)
        if not (node and alignment and source):
            return None
        try:
            edit = edit_for(mutant, node, method, position, variables)
        except UNREADABLE:
            return None
        caveat = edit.caveat
        if len(alignment.copies_of(position)) > len(mutant["indexes"].split()):
            caveat = "The compiler copies a finally block for each way out of its try. The mutant is in one copy only."
        elif method.name == "<init>" and self._is_shared_by_constructors(mutant, node):
            caveat = "The compiler copies this code into each constructor. The mutant is in one of them only."
        return _as_span(edit._replace(caveat=caveat), source)

    def _is_shared_by_constructors(self, mutant: Mutant, node: Node) -> bool:
        member = next(each for each in ancestors(node) if each.type.endswith("_body"))
        constructors = (each for each in self.methods_beside(mutant) if each.name == "<init>")
        holding = sum(any(each.line == mutant["line"] for each in method.code) for method in constructors)
        return member.type != "constructor_body" and holding > 1

    def _bodies_of(self, module: int, class_name: str, source_path: str) -> Bodies | None:
        source, variables = self._source(module, source_path)
        methods = self._listings.methods(module, class_name)
        return Bodies(class_name, methods, source, variables) if isinstance(source, JavaSource) else None

    def _parsed(self, module: int, source_path: str) -> tuple[Parsed | None, Variables]:
        """A source that has changed since it was compiled is of no use."""
        encoding = self._export.woven.build.modules[module].encoding
        is_usable = self._listings.is_as_compiled(self._project, source_path)
        lines = source_lines(self._project / source_path, encoding) if is_usable else None
        return parsed(source_path, lines) if lines else None, Variables()


def _as_span(edit: Edit, source: Source) -> Span:
    replacement = edit.replacement
    if replacement and replacement[0].isalnum() and source.follows_a_word(edit.node):
        replacement = f" {replacement}"
    start, end = source.position(edit.node.start_byte), source.position(edit.node.end_byte)
    return Span(start, end, text_of(edit.node), replacement, edit.caveat)
