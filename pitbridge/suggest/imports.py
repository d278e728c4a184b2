"""The names by which an addition can speak of types and static methods, and the imports that it needs for them."""

import re
from collections.abc import Iterable

from pitbridge.suggest.test_files import Insertion, TestFile
from pitbridge.syntax.tree import parts, text_of


class Imports:
    """One for each addition. An import is spelt without `import` and its semicolon."""

    def __init__(self, file: TestFile) -> None:
        self._text, self._present = "\n".join(file.lines), set(_imports_of(file))
        found = re.search(r"(?m)^\s*package\s+([\w.]+)", self._text)
        self._package = found[1] if found else ""
        self.needed: set[str] = set()

    def type_name(self, name: str) -> str:
        """For a type's canonical name."""
        found = re.fullmatch(r"((?:[a-z_]\w*\.)*)([A-Z][\w$]*)(.*)", name)
        if not found:
            return name
        package, outer, rest = found[1].removesuffix("."), found[2], found[3]
        if name in self._present:
            return name.rpartition(".")[2]
        rivals = [each for each in self._present | self.needed if each.endswith(f".{outer}")]
        if rivals:
            return outer + rest if rivals == [f"{package}.{outer}"] else name
        if package not in ("java.lang", self._package) and f"{package}.*" not in self._present:
            if re.search(rf"(?<![\w.]){outer}[.<\s(]", re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", self._text)):
                # The file means another type by that name.
                return name
            self.needed.add(f"{package}.{outer}")
        return outer + rest

    def method_name(self, owner: str, method: str) -> str:
        """Qualified, if that is how the file calls the methods of this class."""
        simple, own = owner.rpartition(".")[2], {f"static {owner}.{method}", f"static {owner}.*"}
        if own & self._present:
            return method
        if any(each.startswith("static ") and each.endswith(f".{method}") for each in self._present):
            return f"{self.type_name(owner)}.{method}"
        has_static_ones = any(each.startswith(f"static {owner}.") for each in self._present)
        if not has_static_ones and re.search(rf"(?<![\w.]){simple}\.\w+\(", self._text):
            return f"{self.type_name(owner)}.{method}"
        if not has_static_ones and re.search(rf"\b{re.escape(owner)}\.\w+\(", self._text):
            return f"{owner}.{method}"
        self.needed.add(f"static {owner}.{method}")
        return method


def import_lines(file: TestFile, needed: Iterable[str]) -> list[Insertion]:
    """Each goes next to the import that is most like it, in the order of the alphabet."""
    present, insertions = _imports_of(file), []
    headers = [each for each in parts(file.source.root) if each.type == "package_declaration"]
    start = file.source.lines_of(headers[0]).stop - 1 if headers else 0
    for name in sorted(set(needed), key=lambda each: (not each.startswith("static "), each)):
        alike = [each for each in present if each.startswith("static ") == name.startswith("static ")]
        family = [each for each in alike if each[:4] == name[:4]] or alike
        before = [each for each in family if each < name]
        if family:
            after = present[max(before)] if before else present[min(family)] - 1
        else:
            after = min(present.values()) - 1 if present else start
        insertions.append(Insertion(after, [f"import {name};"]))
    if insertions and present and not any(each.startswith("static ") for each in present):
        # The first static imports are set apart from the others.
        count = sum(each.lines[0].startswith("import static ") for each in insertions)
        insertions[count:count] = [Insertion(min(present.values()) - 1, [""])] * bool(count)
    return insertions


def _imports_of(file: TestFile) -> dict[str, int]:
    """With the line of each."""
    declarations = (each for each in parts(file.source.root) if each.type == "import_declaration")
    return {" ".join(text_of(each).rstrip(";").split()[1:]): file.source.lines_of(each).start for each in declarations}
