"""Reads from Surefire's configuration which tests run, and how their JVM starts."""

import os
import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import javaproperties
from msgspec import Struct

from pitbridge.build_tools.patterns import surefire_patterns
from pitbridge.runtime.errors import UsageError

DEFAULT_INCLUDES = ["**/Test*", "**/*Test", "**/*Tests", "**/*TestCase"]
DEFAULT_EXCLUDES = ["**/*$*"]


class Element(Struct, frozen=True):
    """An element of a plugin's configuration."""

    name: str = ""
    value: str = ""
    children: list["Element"] = []

    def child(self, name: str) -> "Element":
        return next((child for child in self.children if child.name == name), Element())

    def text(self, name: str) -> str:
        return self.child(name).value.strip()

    def is_on(self, name: str) -> bool:
        return self.text(name).lower() == "true"

    def items(self, name: str) -> list[str]:
        """A list, written as elements, with commas, or both."""
        element = self.child(name)
        texts = [element.value, *(child.value for child in element.children)]
        return [item.strip() for text in texts for item in re.findall(r"\s*%regex\[.*]|[^,]+", text) if item.strip()]

    def pairs(self, name: str) -> dict[str, str]:
        """A map, written as `<key>value</key>` or as `<property>` elements."""
        return dict(
            (child.text("name"), child.text("value")) if child.children else (child.name, child.value)
            for child in self.child(name).children
        )


def classes_in(folder: Path, package: str = "") -> Iterator[str]:
    """In the file system's own order, which is Surefire's unless it is told another."""
    for entry in list(os.scandir(folder)) if folder.is_dir() else ():
        if entry.is_dir():
            yield from classes_in(Path(entry), f"{package}{entry.name}.")
        elif entry.name.endswith(".class"):
            yield package + entry.name.removesuffix(".class")


def in_run_order(surefire: Element, classes: list[str]) -> list[str]:
    """Where the order changes from run to run, any will do."""
    order = surefire.text("runOrder").lower() or "filesystem"
    return classes if order == "filesystem" else sorted(classes, reverse=order == "reversealphabetical")


def chosen_classes(surefire: Element, classes: list[str], folder: str) -> list[str]:
    includes = surefire.items("includes") + _lines_of(surefire, "includesFile", folder)
    excludes = surefire.items("excludes") + _lines_of(surefire, "excludesFile", folder) or DEFAULT_EXCLUDES
    if surefire.items("test"):
        includes, excludes = surefire.items("test"), []
    excludes = excludes + [pattern[1:] for pattern in includes if pattern.startswith("!")]
    includes = [pattern.partition("#")[0] or "*" for pattern in includes if not pattern.startswith("!")]
    included, excluded = surefire_patterns(includes or DEFAULT_INCLUDES), surefire_patterns(excludes)
    return [name for name in classes if included(name) and not excluded(name)]


def system_properties(surefire: Element, folder: str, repository: str, from_user: dict[str, str]) -> dict[str, str]:
    from_file = dict(javaproperties.loads("\n".join(_lines_of(surefire, "systemPropertiesFile", folder))))
    own = from_file | surefire.pairs("systemProperties") | surefire.pairs("systemPropertyVariables")
    handed_on = {name: value for name, value in from_user.items() if name != "maven.ext.class.path"}
    return {"basedir": folder, "localRepository": repository} | own | handed_on


def class_path(surefire: Element, entries: list[str], dependencies: dict[str, str], folder: str) -> list[str]:
    """`dependencies` are files by their coordinates."""
    patterns = surefire.items("classpathDependencyExcludes")
    excluded = {file for name, file in dependencies.items() if any(fnmatchcase(name, f"{each}:*") for each in patterns)}
    added = [str(Path(folder, each)) for each in surefire.items("additionalClasspathElements")]
    return [entry for entry in entries if entry not in excluded] + added


def working_folder(surefire: Element, folder: str) -> str:
    return str(Path(folder, surefire.text("workingDirectory")))


def split_arguments(line: str) -> list[str]:
    """As Maven splits an `argLine`: quotes group, and a backslash is an ordinary character."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError as error:
        raise UsageError("the build's argLine has an unclosed quote", "Close it in the pom.", [line]) from error


def _lines_of(surefire: Element, setting: str, folder: str) -> list[str]:
    path = Path(folder, surefire.text(setting))
    lines = path.read_text(encoding="latin-1").splitlines() if path.is_file() else []
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]
