"""`--since`: the mutants that a change touches."""

import re
from pathlib import Path, PurePosixPath

import numpy as np

from pitbridge.model.mutants import MutantTable
from pitbridge.reuse.changes import with_dependants
from pitbridge.reuse.git import Edits, FileEdit
from pitbridge.runtime.errors import NothingToJudge, UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.text.figures import counted


def touched_mutants(export: Export, edits: Edits, workspace: Workspace) -> MutantTable:
    """Those on changed lines, those that a changed test covers, and those in classes that removed test code named."""
    mutants, project = export.mutants, workspace.settings.project
    roots = [Path(root) for module in export.woven.build.modules for root in module.source_roots]
    test_files = _test_classes_by_file(export)
    chosen = np.zeros(len(mutants), dtype=bool)
    edited_tests: set[str] = set()
    unmapped = []
    for edit in edits.sources:
        in_file = (mutants["source_path"] == edit.path).to_numpy()
        tests = _test_classes_in(edit, test_files)
        if in_file.any() and (mutants["line"][in_file] <= 0).all():
            cause = f"could not map the changes: {edit.path} was compiled without line numbers"
            raise UsageError(cause, "Compile with debug information, as Maven and Gradle do by default.")
        if in_file.any() or (not tests and any((project / edit.path).is_relative_to(root) for root in roots)):
            chosen |= in_file & mutants["line"].isin(edit.lines).to_numpy()
        elif tests or edit.is_deleted:
            edited_tests |= tests
            chosen |= _named_in(edit, mutants)
        else:
            unmapped.append(edit.path)
    if len(unmapped) == len(edits.sources):
        cause = "could not map the changes: no changed source file is one that this build compiled"
        raise UsageError(cause, "Check the project's folder, and any -pl or profile after --.", unmapped)
    if unmapped:
        workspace.note(f"Left out, because this build did not compile them: {', '.join(unmapped)}")
    chosen[_covered_by(with_dependants(edited_tests, export.woven.code), export)] = True
    if not chosen.any():
        files = counted(len(edits.sources), "source file")
        raise NothingToJudge(f"No mutant is touched by the changes to {files} since {edits.reference}.")
    return mutants[chosen].reset_index(drop=True)


def _test_classes_by_file(export: Export) -> dict[str, set[str]]:
    """Keyed by the end of the source file's path, without its suffix."""
    files: dict[str, set[str]] = {}
    for record in (record for module in export.woven.code for record in module.test):
        files.setdefault(record.name.partition("$")[0].replace(".", "/"), set()).add(record.name)
    return files


def _test_classes_in(edit: FileEdit, test_files: dict[str, set[str]]) -> set[str]:
    parts = PurePosixPath(edit.path).with_suffix("").parts
    return {name for start in range(len(parts)) for name in test_files.get("/".join(parts[start:]), ())}


def _named_in(edit: FileEdit, mutants: MutantTable) -> np.ndarray:
    """Removed test code cannot be run to see what it covered. The classes that it named stand in for that."""
    if not edit.removed_text:
        return np.zeros(len(mutants), dtype=bool)
    subject = re.sub(r"^Test|(Tests?|TestCase|IT)$", "", PurePosixPath(edit.path).stem)
    names = {subject, *re.findall(r"\w+", edit.removed_text)}
    return mutants["class"].str.replace(r"^.*\.|\$.*$", "", regex=True).isin(names).to_numpy()


def _covered_by(test_classes: set[str], export: Export) -> np.ndarray:
    is_edited = np.array([test.test_class in test_classes for test in export.coverage.tests], dtype=bool)
    hits = export.coverage.hits
    return hits[is_edited[hits.tests]].mutants
