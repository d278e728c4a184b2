"""The mutants that a change is judged by: those of its statements, and apart from them those of edited tests."""

import os
from pathlib import Path

import numpy as np

from pitbridge.model.mutants import MutantTable
from pitbridge.model.plan import Change
from pitbridge.runtime.errors import NothingToJudge, UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.since.git import Edits, FileEdit
from pitbridge.since.old_code import TestFiles, old_code_of, undetected_at_base
from pitbridge.store.base import read_base
from pitbridge.store.export import Export
from pitbridge.store.input_files import start_of
from pitbridge.text.figures import counted


def scope_of(export: Export, edits: Edits, workspace: Workspace) -> tuple[MutantTable, Change]:
    """The table holds the mutants on the lines of changed statements."""
    mutants, project, build = export.mutants, workspace.settings.project, export.woven.build
    main_roots = tuple(start_of(root, project) for module in build.modules for root in module.source_roots)
    tests = TestFiles(export, project)
    sources = [each for each in edits.sources if each.is_real and _is_own(each, export, project)]
    chosen = np.zeros(len(mutants), dtype=bool)
    test_edits, unmapped, groovy = [], [], []
    groovy_roots = tuple(start_of(root, project) for root in build.groovy_roots)
    for edit in sources:
        in_file = (mutants["source_path"] == edit.path).to_numpy()
        if in_file.any() and (mutants["line"][in_file] <= 0).all():
            cause = f"could not map the changes: {edit.path} was compiled without line numbers"
            raise UsageError(cause, "Compile with debug information, as Maven and Gradle do by default.")
        is_test = bool(tests.classes_in(edit.path))
        if edit.path.endswith(".groovy") and edit.path.startswith(groovy_roots) and not is_test:
            groovy += [edit.path] if edit.lines else []
        elif in_file.any() or (not is_test and edit.path.startswith(main_roots)):
            chosen |= in_file & (mutants["line"].isin(edit.lines).to_numpy() | _has_joined(edit, main_roots))
        elif is_test or edit.after is None or tests.were_in(edit):
            test_edits.append(edit)
        else:
            unmapped.append(edit.path)
    if unmapped and len(unmapped) == len(sources):
        cause = "could not map the changes: no changed source file is one that this build compiled"
        raise UsageError(cause, "Check the project's folder, and any -pl or profile after --.", unmapped)
    base = read_base(workspace.store, edits.base) if any(edit.old_path for edit in test_edits) else None
    old_code = old_code_of(export, test_edits, tests, base)
    old_code = old_code[~chosen[old_code["number"]] & (old_code["left_out"] == "")]
    chosen &= (mutants["left_out"] == "").to_numpy()
    old_code = old_code.assign(was_undetected=old_code["key"].isin(undetected_at_base(base, mutants, edits.sources)))
    if not chosen.any() and old_code.empty:
        if groovy:
            raise NothingToJudge(f"Only Groovy has changed, which is not mutated: {', '.join(groovy)}.", is_open=True)
        files = counted(len(sources), "source file")
        left_out = f" This build did not compile {', '.join(unmapped)}." if unmapped else ""
        raise NothingToJudge(f"No mutant is touched by the changes to {files} since {edits.reference}.{left_out}")
    return mutants[chosen].reset_index(drop=True), Change(edits.reference, edits.base, old_code, unmapped + groovy)


def _has_joined(edit: FileEdit, main_roots: tuple[str, ...]) -> bool:
    """A file that has moved into the main code, as from the tests, is all new there. A module may move as a whole."""
    kinds = ("/".join(Path(root).parts[-2:]) for root in main_roots)
    return edit.path != edit.old_path and not any(f"{kind}/" in edit.old_path or not kind for kind in kinds)


def _is_own(edit: FileEdit, export: Export, project: Path) -> bool:
    """It is neither another project's nor generated. Only the build can tell: a module may be named `build` too."""
    build, file = export.woven.build, Path(os.path.normpath(project / edit.path))
    homes = [
        project,
        *(Path(os.path.normpath(each)) for module in build.modules for each in (module.folder, *module.source_roots)),
    ]
    modules = [Path(module.folder) for module in build.modules]
    made = (folder for folder in build.output_folders if not any(each.is_relative_to(folder) for each in modules))
    return any(map(file.is_relative_to, homes)) and bool(edit.old_path or not any(map(file.is_relative_to, made)))
