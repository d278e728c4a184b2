"""What `reduce` does alike, sharded or not: it chooses the mutants of the score, and asks the base about old code."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pitbridge.export.finish import finish_export
from pitbridge.export.start import StartedExport
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.mutants import MutantTable
from pitbridge.model.plan import Change, StoredPlan
from pitbridge.model.verdict import UNDETECTED, Verdict
from pitbridge.runtime.workspace import Workspace
from pitbridge.since.account import old_code_results
from pitbridge.since.base import remember_base
from pitbridge.since.base_run import with_base_verdicts
from pitbridge.since.git import Edits
from pitbridge.since.scope import scope_of
from pitbridge.store.export import Export


def export_and_scope(
    started: StartedExport, edits: Edits | None
) -> tuple[Export, TestJvms, MutantTable, Change | None]:
    if edits is None:
        export, jvms = finish_export(started)
        return export, jvms, export.scored, None
    remember_base(started, edits)
    export, jvms = finish_export(started)
    return export, jvms, *scope_of(export, edits, started.workspace)


def with_old_survivors_known(
    workspace: Workspace,
    export: Export,
    stored: StoredPlan,
    edits: Edits | None,
    verdicts: Mapping[int, Verdict],
    baseline: Path | None,
) -> StoredPlan:
    if edits is None or stored.change is None:
        return stored
    rows = old_code_results(export, stored, verdicts, baseline)
    keys = rows.loc[rows["status"].isin(UNDETECTED) & ~rows["was_undetected"], "key"].tolist()
    return replace(stored, change=with_base_verdicts(workspace, export, stored.change, edits, keys))
