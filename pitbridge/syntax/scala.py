"""A Scala file, parsed just far enough to tell written methods from the compiler's."""

import re
from functools import cached_property

import tree_sitter_scala
from tree_sitter import Language, Query

from pitbridge.model.listing import Method
from pitbridge.syntax.tree import Source

_SCALA = Language(tree_sitter_scala.language())
_METHODS = Query(_SCALA, '[(function_definition) (val_definition (modifiers "lazy"))] @method')
# Constructors, lambdas and the bodies of traits and anonymous classes hold code from outside any `def`.
_OUTSIDE_DEFINITIONS = re.compile(r"<(cl)?init>|\$init\$|\$anon|delayedEndpoint\$|lzy")


class ScalaSource(Source):
    def __init__(self, text: str) -> None:
        super().__init__(text, _SCALA)

    def is_written(self, class_name: str, method: Method, position: int) -> bool:
        """The members of a case class, accessors and forwarders lie on no line of a `def`."""
        line = method.code[position].line
        if method.code[position].name == "$init$":
            # The compiler's call of a trait's initialiser.
            return False
        is_unsure = self.root.has_error or _OUTSIDE_DEFINITIONS.search(f"{class_name}.{method.name}")
        return line > 0 and (line in self._lines_of_methods or bool(is_unsure))

    @cached_property
    def _lines_of_methods(self) -> set[int]:
        return {line for node in self.captured(_METHODS).get("method", []) for line in self.lines_of(node)}
