"""`run`: gives each of the plan's representatives its verdict."""

from pitbridge.executors.verdicts import Verdicts
from pitbridge.export.values import with_all_values
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.settings import ExecutorKind
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import require_export, require_unchanged
from pitbridge.store.plan_file import read_plan


def run(workspace: Workspace) -> tuple[int, int]:
    """Returns how many representatives the plan has, and how many of them were judged now."""
    settings = workspace.settings
    export = require_export(settings.out, settings.project)
    require_unchanged(export, settings.project)
    if settings.executor == ExecutorKind.BUILD:
        cause = "the build needs the arguments and the uncovered mutants that the stages do not pass on"
        raise UsageError(cause, "Use `pitbridge reduce --executor build`.")
    representatives = read_plan(export, settings.out).to_run
    export = with_all_values(workspace, export)
    verdicts = Verdicts(workspace, export, TestJvms(workspace, export.woven))
    verdicts.settle(representatives, "Running the representatives")
    return len(representatives), len(verdicts.judged_now)
