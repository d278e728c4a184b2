"""The first step of an export. It needs no large library, so those can load while the build tool runs."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from pitbridge.errors import UsageError
from pitbridge.export import gradle
from pitbridge.export.build import Build, on_supported_java
from pitbridge.export.build_tool import RunningBuild
from pitbridge.export.descriptions import read_descriptions
from pitbridge.export.fingerprint import changed_files, inputs, of_scope
from pitbridge.export.gradle_descriptions import read_gradle_descriptions
from pitbridge.export.manifest import MANIFEST_FILE, DamagedStore, Manifest, folder_of, read_manifest
from pitbridge.export.maven import maven_call
from pitbridge.workspace import Workspace


@dataclass
class StartedExport:
    workspace: Workspace
    previous: Manifest | None
    is_up_to_date: bool = False
    _running: RunningBuild | None = None

    def start_build(self) -> None:
        settings = self.workspace.settings
        if self._running is None and settings.described is None:
            self.workspace.progress.begin("Building the project")
            call = (maven_call if uses_maven(settings.project) else gradle.gradle_call)(settings, self._descriptions)
            self._descriptions.mkdir()
            self._running = RunningBuild(self.workspace, call, self.workspace.scratch / f"{call.tool.lower()}.log")

    def await_build(self) -> Build:
        self.start_build()
        if self._running is not None:
            self._running.wait()
        by_gradle = any(self._descriptions.glob("*.gradle.json"))
        return on_supported_java((read_gradle_descriptions if by_gradle else read_descriptions)(self._descriptions))

    @property
    def _descriptions(self) -> Path:
        return self.workspace.settings.described or self.workspace.scratch / "descriptions"


def require_project(project: Path) -> None:
    if not uses_maven(project) and not any((project / name).is_file() for name in gradle.BUILD_FILES):
        cause = f"there is no pom.xml or build.gradle in {project}"
        raise UsageError(cause, "Run pitbridge in a Maven or Gradle project, or give its folder.")


def uses_maven(project: Path) -> bool:
    return (project / "pom.xml").is_file()


def start_export(workspace: Workspace) -> StartedExport:
    settings = workspace.settings
    try:
        previous = None if settings.fresh else read_manifest(settings.out, settings.project)
    except DamagedStore as damage:
        set_aside(workspace, damage, None)
        previous = None
    started = StartedExport(workspace, previous)
    if previous is not None and settings.described is None:
        is_same = previous.inputs == inputs(previous.build, settings.project, of_scope(settings.scope))
        started.is_up_to_date = is_same and not changed_files(previous.files_read, settings.project)
    if not started.is_up_to_date:
        started.start_build()
    return started


def set_aside(workspace: Workspace, damage: DamagedStore, manifest: Manifest | None) -> None:
    """Only the last damaged export is kept, so that the store stays bounded."""
    out, aside = workspace.settings.out, workspace.store / "damaged"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir()
    for path in [out / MANIFEST_FILE, *([folder_of(out, manifest.generation)] if manifest else [])]:
        if path.exists():
            path.rename(aside / path.name)
    workspace.note(f"{damage.cause}. It was moved to {aside}, and nothing is reused.")
