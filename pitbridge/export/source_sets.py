"""Which class files belong to which source of a compilation, and which sources an edit can affect."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from pitbridge.model.build import Compilation, NeedsBuildTool
from pitbridge.store.input_files import InputFiles, start_of

_WORDS_ONLY = re.sub(rb"[^\w$]", b" ", bytes(range(256)))


class SourceSet:
    """A source is known by its stem, such as `com/acme/Cart`, which its class files share."""

    def __init__(self, compilation: Compilation, project: Path, before: InputFiles, now: InputFiles) -> None:
        self.compilation = compilation
        self._project = project
        roots = [start_of(root, project) for root in compilation.source_roots]
        output = start_of(compilation.output, project)
        # By stem, the paths from the project's folder.
        self.sources = {
            name.removeprefix(root).removesuffix(".java"): name
            for root in roots
            for name in now.sources
            if name.startswith(root)
        }
        old, new = (
            {name.removeprefix(output): digest for name, digest in side.classes.items() if name.startswith(output)}
            for side in (before, now)
        )
        # By stem, the paths from the output folder: as they were exported, and as they are now.
        self.exported, self.classes = by_stem(old), by_stem(new)
        # Something else has compiled these since the export.
        self.overwritten = {stem_of(name) for name in old.keys() | new.keys() if old.get(name) != new.get(name)}
        self.edited = {stem for stem, name in self.sources.items() if before.sources[name] != now.sources[name]}
        self.class_files = {output + name for name in old.keys() | new.keys()}

    def path_of(self, stem: str) -> Path:
        return self._project / self.sources[stem]

    def require_plain(self, stems: Iterable[str]) -> None:
        """Each must be a source that the build compiles into classes of its own name, and does not copy."""
        strays = {stem.rpartition("/")[0] for stem in self.classes.keys() - self.sources.keys()}
        for stem in stems:
            built = self.exported.get(stem, set()) & self.classes.get(stem, set())
            if stem not in self.sources or f"{stem}.class" not in built:
                raise NeedsBuildTool(f"{stem} has no source, or no class")
            if stem.rpartition("/")[0] in strays:
                raise NeedsBuildTool(f"a class in the package of {stem} has no source of its name")
            if Path(self.compilation.output, f"{stem}.java").exists() or stem.endswith("-info"):
                raise NeedsBuildTool(f"the build does more with {stem}.java than to compile it")

    def users_of(self, names: set[str]) -> set[str]:
        """The stems that name one of these classes, or name a source that does. `names` gains those.

        A source can use a type that it never names, but only through a chain of sources that each name the next.
        """
        found: set[str] = set()
        wanted = set(names)
        while wanted:
            if not "".join(wanted).isascii():
                raise NeedsBuildTool("a class has a name outside ASCII")
            new = {stem for stem, words in self._words.items() if not words.isdisjoint(wanted)} - found
            found |= new
            wanted = {stem.rpartition("/")[2] for stem in new} - names
            names |= wanted
        return found

    def witness(self, unlike: set[str]) -> str | None:
        """A short source with some code, whose classes show whether javac is called as the build calls it."""
        stems = self.sources.keys() & self.classes.keys() - unlike - {"module-info"}
        sizes = {
            stem: sum(Path(self.compilation.output, name).stat().st_size for name in self.classes[stem])
            for stem in stems
        }
        return min(sizes, key=lambda stem: (sizes[stem] < 1500, abs(sizes[stem] - 1500), stem), default=None)

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        compiled = (stem for stem in self.sources if stem in self.exported and not stem.endswith("-info"))
        return {stem: set(self.path_of(stem).read_bytes().translate(_WORDS_ONLY).decode().split()) for stem in compiled}


def stem_of(class_file: str) -> str:
    return class_file.removesuffix(".class").partition("$")[0]


def by_stem(class_files: Iterable[str]) -> defaultdict[str, set[str]]:
    files = defaultdict(set)
    for name in class_files:
        files[stem_of(name)].add(name)
    return files
