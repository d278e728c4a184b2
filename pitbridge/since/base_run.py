"""Finds out whether old code's undetected mutants were undetected before the change, on a copy of the project."""

import shutil
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.executors.verdicts import Verdicts
from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.model.plan import Change
from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import OutOfTime, UserError
from pitbridge.runtime.processes import Stopped
from pitbridge.runtime.workspace import Workspace
from pitbridge.since.git import ChangedFile, Edits
from pitbridge.since.old_code import undetected_at_base
from pitbridge.since.twins import twins_at_base
from pitbridge.store.base import read_base, write_base
from pitbridge.store.export import Export
from pitbridge.store.files import SOURCE_SUFFIXES
from pitbridge.store.manifest import MANIFEST_FILE, folder_of
from pitbridge.text.figures import counted


def with_base_verdicts(
    workspace: Workspace, export: Export, change: Change, edits: Edits, keys: Collection[str]
) -> Change:
    """`keys` are of old code that is undetected now. One that stays unknown counts against the change."""
    if base := read_base(workspace.store, edits.base):
        twins = twins_at_base(base.mutants, export.mutants, edits.sources)
        keys = [key for key in keys if key in twins and twins[key] not in base.statuses]
    if not keys:
        return change
    workspace.progress.begin(f"Judging {counted(len(keys), 'undetected mutant')} of old code at the base")
    try:
        with workspace.phase("base"):
            _judge_base(workspace, export, edits, keys)
    except OutOfTime:
        raise Stopped from None
    except UserError as error:
        workspace.note(f"The base could not be judged, so all undetected old code counts as new. There, {error.cause}.")
    undetected = undetected_at_base(read_base(workspace.store, edits.base), export.mutants, edits.sources)
    return replace(change, old_code=change.old_code.assign(was_undetected=change.old_code["key"].isin(undetected)))


def _judge_base(workspace: Workspace, export: Export, edits: Edits, keys: Collection[str]) -> None:
    settings, folder = workspace.settings, workspace.new_scratch_file("base")
    outputs = export.woven.build.output_folders
    files = [each for each in edits.files if not any(map(each.file.is_relative_to, (settings.out, *outputs)))]
    # A build leaves the classes and resources of a file that is gone.
    keeps_outputs = all(each.path == each.old_path and each.path.endswith(SOURCE_SUFFIXES) for each in files)
    with ExitStack() as stack:
        copy = stack.enter_context(
            ProjectCopy(settings.project, settings.out, folder, () if keeps_outputs else outputs)
        )
        _undo(files, copy)
        at_base = replace(settings, project=copy.path_of(settings.project), out=folder / "out", described=None)
        _copy_store(export, settings, at_base)
        inner = stack.enter_context(workspace.for_copy(at_base))
        started = start_export(inner)
        stack.callback(started.standby.end)
        old, jvms = finish_export(started)
        stack.callback(jvms.end_idle)
        twins = twins_at_base(old.mutants, export.mutants, edits.sources)
        rows = old.mutants[old.mutants["key"].isin([twins[key] for key in keys if key in twins])]
        Verdicts(inner, old, jvms).settle(rows.loc[rows["covering_tests"] > 0, "number"].tolist(), "At the base")
        write_base(workspace.store, edits.base, old.woven.folder)


def _undo(files: list[ChangedFile], copy: ProjectCopy) -> None:
    def place_of(file: Path) -> Path | None:
        """None for one that the copy only links to."""
        place = copy.path_of(file) if file.is_relative_to(copy.original) else None
        return place if place and place.resolve().is_relative_to(copy.root) else None

    for each in files:
        if each.path != each.old_path and (place := place_of(each.file)) and place.is_file():
            place.unlink()
    for each in files:
        if each.old_path and (place := place_of(each.folder / each.old_path)) and not place.is_dir():
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(each.old_content())


def _copy_store(export: Export, settings: Settings, at_base: Settings) -> None:
    """Seen from the present export, the base is one more edit. So most of its coverage is reused."""
    shutil.copytree(export.woven.folder, folder_of(at_base.out, export.manifest.generation))
    shutil.copy(settings.out / MANIFEST_FILE, at_base.out)
