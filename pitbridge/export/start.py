"""The first step of an export. It needs no large library, so those can load while the build tool runs."""

import shutil
from dataclasses import dataclass

from pitbridge.build_tools.project import ProjectBuild
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.fingerprint import is_current, of_targets
from pitbridge.store.manifest import MANIFEST_FILE, DamagedStore, Manifest, folder_of, read_manifest


@dataclass(frozen=True)
class StartedExport:
    workspace: Workspace
    build: ProjectBuild
    previous: Manifest | None
    # Nothing has changed since `previous`, so the build has not been started.
    is_up_to_date: bool


def start_export(workspace: Workspace) -> StartedExport:
    settings = workspace.settings
    try:
        previous = None if settings.fresh else read_manifest(settings.out, settings.project)
    except DamagedStore as damage:
        set_aside(workspace, damage, None)
        previous = None
    build = ProjectBuild(workspace)
    is_up_to_date = (
        previous is not None
        and settings.described is None
        and is_current(previous, settings.project, of_targets(settings.targets))
    )
    if not is_up_to_date:
        build.start()
    return StartedExport(workspace, build, previous, is_up_to_date)


def set_aside(workspace: Workspace, damage: DamagedStore, manifest: Manifest | None) -> None:
    """Only the last damaged export is kept, so that the store stays bounded."""
    out, aside = workspace.settings.out, workspace.store / "damaged"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir()
    for path in [out / MANIFEST_FILE, *([folder_of(out, manifest.generation)] if manifest else [])]:
        if path.exists():
            path.rename(aside / path.name)
    workspace.note(f"{damage.cause}. It was moved to {aside}, and nothing is reused.")
