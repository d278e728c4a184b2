"""TestNG's suite files. The worker has TestNG itself read them, so here they only give the order of the classes."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path


def in_suite_order(classes: Iterable[str], suite_files: list[str]) -> list[str]:
    """Those that no file names come last. They may be in one of its packages."""
    texts = (Path(file).read_text(encoding="utf-8", errors="replace") for file in suite_files if Path(file).is_file())
    named = [name for text in texts for name in re.findall(r"""<class\s+name\s*=\s*["']([^"']+)""", text)]
    places = {name: place for place, name in enumerate(dict.fromkeys(named))}
    return sorted(classes, key=lambda name: places.get(name, len(places)))


def classes_in(folder: Path, package: str = "") -> Iterator[str]:
    """With suite files, any of these may hold tests."""
    for entry in list(os.scandir(folder)) if folder.is_dir() else ():
        if entry.is_dir():
            yield from classes_in(Path(entry), f"{package}{entry.name}.")
        elif entry.name.endswith(".class") and "-" not in package + entry.name:
            yield package + entry.name.removesuffix(".class")
