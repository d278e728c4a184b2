"""Finds the build that a module belongs to, from the poms alone."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def build_for(module: Path) -> Path:
    """The folder of the pom to read. A module's siblings may never have been installed, so it is the reactor's."""
    top = _top_of(module)
    return module if top == module or _stands_alone(module, top) else top


def _top_of(module: Path) -> Path:
    return next((_top_of(folder) for folder in module.parents if module in _modules_of(folder)), module)


def _stands_alone(module: Path, top: Path) -> bool:
    """As in a collection of examples, where another may be broken or slow to read."""
    pom = _pom_of(module)
    if pom.find("{*}parent") is not None or _modules_of(module):
        return False
    siblings = {_pom_of(each).findtext("{*}artifactId", "").strip() for each in _all_modules(top) if each != module}
    used = {(each.text or "").strip() for each in pom.iterfind("./*//{*}artifactId")}
    return siblings.isdisjoint(used) and not any("${" in name for name in _dependencies(pom))


def _dependencies(pom: ElementTree.Element) -> list[str]:
    return [each.text or "" for each in pom.iterfind("{*}dependencies/{*}dependency/{*}artifactId")]


def _all_modules(folder: Path) -> Iterator[Path]:
    seen, pending = set(), [folder]
    while pending:
        if (each := pending.pop()) not in seen:
            seen.add(each)
            pending += _modules_of(each)
            yield each


def _modules_of(folder: Path) -> set[Path]:
    """Those of a profile are left out, since it may be inactive."""
    pom = _pom_of(folder)
    modules = [*pom.iterfind("{*}modules/{*}module"), *pom.iterfind("{*}subprojects/{*}subproject")]
    is_maven4 = "POM/4.0.0" not in pom.tag and pom.findtext("{*}modelVersion", "").strip() != "4.0.0"
    if not modules and is_maven4 and pom.findtext("{*}packaging", "").strip() == "pom":
        # Maven 4 finds them by itself.
        return {each.parent.resolve() for each in folder.glob("*/pom.xml")}
    return {(folder / (module.text or "").strip().removesuffix("pom.xml")).resolve() for module in modules}


def _pom_of(folder: Path) -> ElementTree.Element:
    """Empty if it cannot be read. Maven says why."""
    try:
        return ElementTree.parse(folder / "pom.xml").getroot()
    except (OSError, ElementTree.ParseError):
        return ElementTree.Element("project")
