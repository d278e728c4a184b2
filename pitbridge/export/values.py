"""Gets the values that a stored export lacks from the build tool again, for a command that runs its tests."""

from dataclasses import replace

from msgspec import structs

from pitbridge.build_tools.project import ProjectBuild
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.store.fingerprint import global_inputs
from pitbridge.store.last_targets import with_last_targets
from pitbridge.store.manifest import RUN_AGAIN


def with_all_values(workspace: Workspace, export: Export) -> Export:
    if not export.woven.build.lacks_values:
        return export
    settings = workspace.settings
    targets, lacking = with_last_targets(workspace.store, settings.targets)
    if lacking:
        cause = f"the last run had build arguments with values, which are never stored: {'…, '.join(lacking)}…"
        raise UsageError(cause, "Give all build arguments again after --.")
    build = ProjectBuild(workspace, replace(settings, targets=targets)).result()
    then = export.manifest.global_inputs
    if changed := [name for name, digest in global_inputs(build, settings.project).items() if then.get(name) != digest]:
        raise UsageError(f"{' and '.join(changed)} changed since the last run", RUN_AGAIN)
    return export.with_build(structs.replace(build, notes=export.woven.build.notes))
