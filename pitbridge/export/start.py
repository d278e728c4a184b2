"""The first step of an export. It needs no large library, so those can load while the build tool runs."""

import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property

from pitbridge.build_tools.project import ProjectBuild
from pitbridge.export.short_build import ShortBuild
from pitbridge.jvms.standby import Standby
from pitbridge.model.build import Build, NeedsBuildTool
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.fingerprint import of_targets
from pitbridge.store.input_files import InputFiles, input_files, is_made_from
from pitbridge.store.manifest import EXPORT_FORMAT, MANIFEST_FILE, DamagedStore, Manifest, folder_of, read_manifest


class StartedExport:
    """The project is being compiled in the background, unless nothing has changed since `previous`."""

    def __init__(self, workspace: Workspace, previous: Manifest | None, standby: Standby | None) -> None:
        settings = workspace.settings
        self.workspace, self.previous = workspace, previous
        self.standby = standby or Standby(workspace.children, workspace.scratch)
        # It is the caller's, who keeps it for further exports.
        self.keeps_standby = standby is not None
        self.time = time.time()
        self.inputs_before: InputFiles | None = None
        self.is_up_to_date = False
        # Why javac alone would not do. None if it did, or if nothing was compiled.
        self.why_build_tool: str | None = None
        # After a short build, the digests of the classes that it meant to leave.
        self.classes: dict[str, str] | None = None
        self._by_tool = ProjectBuild(workspace)
        self._short: Future[Build] | None = None
        if previous is None or settings.described is not None:
            self._start_tool("no earlier run has described the build")
            return
        self.inputs_before = now = input_files(previous.build, settings.project, of_targets(settings.targets))
        if previous.build.lacks_values:
            self._start_tool("the tests get values that are not stored")
        elif is_made_from(previous, settings.project, now):
            self.is_up_to_date = True
        else:
            self._start_short(previous, now)

    def wait(self) -> Build | None:
        return None if self.is_up_to_date else self.build

    @cached_property
    def build(self) -> Build:
        """Waits for it."""
        if self._short is not None:
            with suppress(NeedsBuildTool):
                return self._short.result()
        self._start_tool("the last export is damaged")
        return self._by_tool.result()

    def _start_short(self, previous: Manifest, now: InputFiles) -> None:
        try:
            short = ShortBuild(self.workspace, previous, now)
        except NeedsBuildTool as reason:
            self._start_tool(str(reason))
            return
        self.workspace.progress.begin("Compiling the changed files")
        background = ThreadPoolExecutor(1)
        self._short = background.submit(self._run_short, short)
        background.shutdown(wait=False)

    def _run_short(self, short: ShortBuild) -> Build:
        try:
            build = short.run(self.standby)
        except NeedsBuildTool as reason:
            self._start_tool(str(reason))
            raise
        self.classes = short.classes
        if not self.keeps_standby:
            self.standby.prepare(build.suites if len(build.suites) == 1 else [])
        return build

    def _start_tool(self, reason: str) -> None:
        if self.why_build_tool is None:
            self.why_build_tool = reason
            # The build may change the jars and settings that these have read.
            self.standby.prepare([])
            self._by_tool.start()


def start_export(workspace: Workspace, standby: Standby | None = None, last: Manifest | None = None) -> StartedExport:
    """`last` is a manifest that is still in memory, and so has the values that the stored one lacks."""
    settings = workspace.settings
    try:
        previous = None if settings.fresh else read_manifest(settings.out, settings.project)
    except DamagedStore as damage:
        set_aside(workspace, damage, None)
        previous = None
    is_last = last and previous and (last.checksum, last.inputs) == (previous.checksum, previous.inputs)
    return StartedExport(workspace, last if is_last else previous, standby)


def set_aside(workspace: Workspace, damage: DamagedStore, manifest: Manifest | None) -> None:
    """Only the last damaged export is kept, so that the store stays bounded."""
    out, aside = workspace.settings.out, workspace.store / "damaged"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir()
    for path in [out / MANIFEST_FILE, *([folder_of(out, manifest.generation)] if manifest else [])]:
        if path.exists():
            path.rename(aside / path.name)
    if not manifest and not (aside / MANIFEST_FILE).read_bytes().startswith(b'{"format":%d,' % EXPORT_FORMAT):
        # It may be of a version that stored secrets.
        (aside / MANIFEST_FILE).write_bytes(b"")
    workspace.note(f"{damage.cause}. It was moved to {aside}, and nothing is reused.")
