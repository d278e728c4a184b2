"""Notices that the stored export is that of the merge base, before a new export replaces it."""

from hashlib import sha256

from pitbridge.export.start import StartedExport
from pitbridge.since.git import Edits
from pitbridge.store import fingerprint
from pitbridge.store.base import base_commit, write_base
from pitbridge.store.export import COVERAGE_FILE, MUTANTS_FILE
from pitbridge.store.input_files import read_input_files, source_digests
from pitbridge.store.manifest import folder_of


def remember_base(started: StartedExport, edits: Edits) -> None:
    """It is known by its sources, since it may have been made before they were committed."""
    previous, settings, store = started.previous, started.workspace.settings, started.workspace.store
    if previous is None or base_commit(store) == edits.base:
        return
    folder = folder_of(settings.out, previous.generation)
    stored = read_input_files(folder)
    if stored is None or previous.targets != fingerprint.of_targets(settings.targets):
        return
    now = source_digests(previous.build, settings.project)
    at_base = {path: digest for path, digest in now.items() if all(path != edit.path for edit in edits.sources)}
    for edit in edits.sources:
        if edit.old_path and (edit.path in now or edit.old_path in stored.sources):
            at_base[edit.old_path] = sha256(edit.before).hexdigest()
    is_whole = (folder / COVERAGE_FILE).is_file() and (folder / MUTANTS_FILE).is_file()
    if is_whole and at_base == stored.sources and previous.global_inputs.get("pitbridge") == fingerprint.own_code():
        write_base(store, edits.base, folder)
