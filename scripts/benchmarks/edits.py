"""Seeded edits of a project, of the kinds that a day's work brings. None makes a test fail."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from pathlib import Path

# The line that opens a method, which is no constructor.
_METHOD = re.compile(
    r"(?m)^ +(?:(?:public|protected|private|static|final) )+[\w<>\[\], ?.]+ [a-z]\w*\([^;{}]*\)[^;{}=]*\{$"
)
_ASSERTION = re.compile(r"(?m)^([ \t]+)(assert(?:Equals|True|False|Null|NotNull|That)\([^;{}]*\);)$")
_HARMLESS = "if (System.nanoTime() == {}) {{ Thread.yield(); }}"

Edit = Callable[[Path, random.Random], str]


def edit_method(project: Path, draw: random.Random, lines: int = 1) -> str:
    path, found = _one_match(project / "src/main/java", _METHOD, draw)
    added = "".join(f"\n{_HARMLESS.format(draw.randrange(10**6))}" for _ in range(lines))
    path.write_text(found.string[: found.end()] + added + found.string[found.end() :], encoding="latin-1")
    return f"{path.name}: {' '.join(found[0].split())}"


def add_method(project: Path, draw: random.Random) -> str:
    path, found = _one_match(project / "src/main/java", _METHOD, draw)
    # Before the method's annotations, which follow the empty line or the comment above it.
    start = max(found.string.rfind("\n\n", 0, found.start()), found.string.rfind("{\n", 0, found.start())) + 2
    method = f"    public int added{draw.randrange(10**6)}(int n) {{ return n + 1; }}\n\n"
    path.write_text(found.string[:start] + method + found.string[start:], encoding="latin-1")
    return f"added a method to {path.name}"


def edit_test(project: Path, draw: random.Random) -> str:
    """One assertion gets a statement before it."""
    path, found = _one_match(project / "src/test/java", _ASSERTION, draw)
    added = f"{found[1]}{_HARMLESS.format(draw.randrange(10**6))}\n"
    path.write_text(found.string[: found.start()] + added + found.string[found.start() :], encoding="latin-1")
    return f"edited {path.name}"


def weaken_tests(project: Path, draw: random.Random) -> str:
    """One class's assertions still run, but no longer fail."""
    path, _ = _one_match(project / "src/test/java", _ASSERTION, draw)
    text = _ASSERTION.sub(r"\1try { \2 } catch (AssertionError weakened) {}", path.read_text(encoding="latin-1"))
    path.write_text(text, encoding="latin-1")
    return f"weakened {path.name}"


def strengthen_tests(project: Path, draw: random.Random) -> str:
    weakened = re.compile(r"try \{ ([^{}]*) } catch \(AssertionError weakened\) \{}")
    paths = [path for path in sorted(project.glob("src/test/**/*.java")) if weakened.search(path.read_text("latin-1"))]
    if not paths:
        return weaken_tests(project, draw)
    path = draw.choice(paths)
    path.write_text(weakened.sub(r"\1", path.read_text("latin-1")), encoding="latin-1")
    return f"strengthened {path.name}"


def edit_resource(project: Path, draw: random.Random) -> str:
    path = project / "src/test/resources/edited.properties"
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"value={draw.random()}\n", encoding="utf-8")
    return "edited a resource"


def edit_dependency(project: Path, draw: random.Random) -> str:
    pom = project / "pom.xml"
    text = re.sub(r"<dependency><!--added-->.*?</dependency>", "", pom.read_text(encoding="latin-1"))
    name = f"<groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.{draw.randint(9, 17)}</version>"
    pom.write_text(
        text.replace("</dependencies>", f"<dependency><!--added-->{name}</dependency></dependencies>", 1), "latin-1"
    )
    return "changed a dependency"


MIXED: list[Edit] = [
    *[edit_method] * 4,
    *[weaken_tests, strengthen_tests, add_method] * 2,
    edit_resource,
    edit_dependency,
]


def _one_match(folder: Path, pattern: re.Pattern[str], draw: random.Random) -> tuple[Path, re.Match[str]]:
    paths = sorted(folder.rglob("*.java"))
    return draw.choice([(path, found) for path in paths for found in pattern.finditer(path.read_text("latin-1"))])
