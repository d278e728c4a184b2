"""The test files with their additions, as texts and as one patch."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pitbridge.explain.diffs import unified_diff
from pitbridge.reports.findings import repository_path
from pitbridge.suggest.additions import Addition
from pitbridge.suggest.imports import import_lines
from pitbridge.suggest.test_files import TestFile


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
    files = sorted(patched_files(additions).items(), key=lambda each: each[0].path)
    return b"".join(
        file.encoded(unified_diff(file.text, new.text, repository_path(project, file.source_path)))
        for file, new in files
    )
