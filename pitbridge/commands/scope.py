"""The first step of `reduce`, sharded or not: the export, and the mutants that the score will be of."""

from pitbridge.export.finish import finish_export
from pitbridge.export.start import StartedExport
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.mutants import MutantTable
from pitbridge.model.plan import Change
from pitbridge.since.base import remember_base
from pitbridge.since.git import Edits
from pitbridge.store.export import Export


def export_and_scope(
    started: StartedExport, edits: Edits | None
) -> tuple[Export, TestJvms, MutantTable, Change | None]:
    if edits is None:
        export, jvms = finish_export(started)
        return export, jvms, export.mutants, None
    # It loads a parser, which other runs can do without until the end.
    from pitbridge.since.scope import scope_of

    remember_base(started, edits)
    export, jvms = finish_export(started)
    return export, jvms, *scope_of(export, edits, started.workspace)
