"""The files that MutantExport.java writes: each module's mutants, and its classes with those woven in."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec

from pitbridge.model.build import Build, Suite
from pitbridge.model.code import ModuleCode, numbered_classes

# A row holds the bytecode that differs, which for a generated method can be long.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Woven:
    """A build and the folder that holds one part for each of its modules."""

    build: Build
    folder: Path

    @property
    def parts(self) -> list[Path]:
        return [self.folder / f"module-{number}" for number in range(len(self.build.modules))]

    def provided_services(self, suite: Suite) -> list[str]:
        """Folders that make the services of a module-info known on the class path, where PIT runs every suite."""
        parts = [part for module, part in zip(self.build.modules, self.parts, strict=True) if suite.reaches(module)]
        return [str(part / "provided") for part in parts if suite.module_path and (part / "provided").is_dir()]

    @cached_property
    def unprobed(self) -> list[list[str]]:
        """For each module, the classes that had no room for any probe."""
        files = (part / "unprobed.txt" for part in self.parts)
        return [file.read_text(encoding="utf-8").split() if file.exists() else [] for file in files]

    @cached_property
    def code(self) -> list[ModuleCode]:
        return [_read_code(part) for part in self.parts]

    @cached_property
    def method_count(self) -> int:
        return sum(len(record.methods) for _, record in numbered_classes(self.code))

    def archives(self, suite: Suite) -> list[str]:
        """Of the woven classes that the suite can load, in the order of its class path."""
        by_folder: dict[str, Path] = {}
        for module, part in zip(self.build.modules, self.parts, strict=True):
            by_folder |= dict.fromkeys(module.test_classes, part / "tests.zip")
            by_folder |= dict.fromkeys(module.classes, part / "woven.zip")
        return list(dict.fromkeys(str(by_folder[entry]) for entry in suite.class_path if entry in by_folder))

    @cached_property
    def _identities(self) -> list[tuple[int, dict[str, Any]]]:
        """For each mutant, its module and what PIT needs to make it again."""
        identities: list[tuple[int, dict[str, Any]]] = []
        for module, part in enumerate(self.parts):
            with (part / "characteristics.csv").open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file):
                    names = {name: row[name] for name in ("method", "descriptor", "mutator")}
                    place = {"className": row["class"], "indexes": list(map(int, row["indexes"].split()))}
                    identities.append((module, names | place | {"number": len(identities)}))
        return identities

    @property
    def mutant_count(self) -> int:
        return len(self._identities)

    @cached_property
    def copies(self) -> dict[int, list[tuple[int, dict[str, Any]]]]:
        """For each mutant of an inline function that has copies: their identities."""
        copies: dict[int, list[tuple[int, dict[str, Any]]]] = {}
        for module, path in enumerate(part / "copies.json" for part in self.parts):
            for each in msgspec.json.decode(path.read_bytes()) if path.exists() else ():
                copies.setdefault(each["number"], []).append((module, each))
        return copies

    def classes_of(self, mutant: int) -> set[tuple[int, str]]:
        """The classes that it changes, each with its module."""
        return {(module, each["className"]) for module, each in self._places([mutant])}

    def by_module(self, mutants: Iterable[int]) -> list[dict[str, Any]]:
        """As MutantClasses.java and PoolClasses.java read them."""
        groups = groupby(sorted(self._places(sorted(mutants)), key=itemgetter(0)), itemgetter(0))
        return [{"options": self.build.modules[n].pit, "mutants": [each for _, each in own]} for n, own in groups]

    def _places(self, mutants: Iterable[int]) -> list[tuple[int, dict[str, Any]]]:
        return [place for each in mutants for place in (self._identities[each], *self.copies.get(each, ()))]

    def swap_for(self, mutant: int) -> tuple[str, str]:
        """A class's name and the file to put in its place. Empty for a mutant that has a switch."""
        return (
            (self._identities[mutant][1]["className"], str(self.unwoven[mutant]))
            if mutant in self.unwoven
            else ("", "")
        )

    @cached_property
    def unwoven(self) -> dict[int, Path]:
        """The class file to swap in, for each mutant that has no switch. A mutant's own goes before a range's."""
        paths = [path for part in self.parts for path in (part / "unwoven").glob("*.class")]
        ends = {path: path.stem.split("-") for path in sorted(paths, key=lambda path: "-" not in path.stem)}
        return {number: path for path, end in ends.items() for number in range(int(end[0]), int(end[-1]) + 1)}


def _read_code(part: Path) -> ModuleCode:
    return msgspec.json.decode((part / "code.json").read_bytes(), type=ModuleCode)
