"""The test files with their additions, as texts and as one patch."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pitbridge.explain.diffs import unified_diff
from pitbridge.reports.findings import repository_path
from pitbridge.suggest.additions import Addition
from pitbridge.suggest.imports import import_lines
from pitbridge.suggest.test_files import TestFile, whole_lines

# A noncharacter, which no source has.
_MARK = "\uffff"


class Patched(NamedTuple):
    text: str
    # The lines that each addition has in it.
    places: dict[Addition, range]


def patched_files(additions: Iterable[Addition]) -> dict[TestFile, Patched]:
    by_file: dict[TestFile, list[Addition]] = {}
    for addition in additions:
        by_file.setdefault(addition.file, []).append(addition)
    patched = {}
    for file, own in by_file.items():
        imports = import_lines(file, (name for each in own for name in each.imports))
        text, places = file.with_lines([*(each.insertion for each in own), *imports])
        patched[file] = Patched(text, dict(zip(own, places, strict=False)))
    return patched


def patch_for(additions: Iterable[Addition], project: Path) -> bytes:
    """Each file's part is in that file's own encoding and line endings."""
    patch = b""
    for file, new in sorted(patched_files(additions).items(), key=lambda each: each[0].path):
        # A mark keeps the diff from taking an added line for an old one, which would split a new method in two.
        added = {line for lines in new.places.values() for line in lines}
        marked = "".join(_MARK * (number in added) + line for number, line in enumerate(whole_lines(new.text), 1))
        diff = unified_diff(file.text, marked, repository_path(project, file.source_path))
        patch += file.encoded(diff.replace(_MARK, ""))
    return patch
