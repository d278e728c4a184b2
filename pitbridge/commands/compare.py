"""`compare`: sets each method's estimates beside the full score."""

from collections.abc import Sequence
from pathlib import Path

from pitbridge import comparison
from pitbridge.commands.request import Request
from pitbridge.comparison import Comparison
from pitbridge.executors.verdicts import Verdicts
from pitbridge.export.finish import finish_export
from pitbridge.export.start import StartedExport
from pitbridge.model.mutants import is_covered, statuses_of
from pitbridge.selection.options import Method


def compare(
    started: StartedExport, pit_report: Path | None, methods: Sequence[Method], request: Request, repeats: int
) -> tuple[Comparison, list[Path]]:
    """Also returns the plots. The full verdicts are those in PIT's report, or else every mutant is run."""
    workspace = started.workspace
    export, pool = finish_export(started)
    mutants = export.scored
    if pit_report is not None:
        statuses = comparison.read_full_statuses(pit_report, mutants)
    else:
        verdicts = Verdicts(workspace, export, pool)
        verdicts.settle(mutants["number"][is_covered(mutants)].tolist(), "Running all")
        statuses = statuses_of(mutants, verdicts.known)
    pool.end_idle()
    workspace.progress.begin(f"Replaying {repeats:,} draws for each method")
    result = comparison.compare(mutants, statuses, methods, request.selection, request.goal, repeats)
    return result, comparison.draw(result, workspace.settings.out)
