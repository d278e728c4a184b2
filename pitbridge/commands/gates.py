"""Decides every gate of a run."""

from collections.abc import Collection
from pathlib import Path

from pitbridge.commands.request import Request
from pitbridge.model.mutants import MutantTable, ResultTable
from pitbridge.model.verdict import DETECTED, UNDETECTED
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.scoring.gate import Decision, GateResult
from pitbridge.scoring.ratchet import ratchet
from pitbridge.scoring.thresholds import Thresholds, in_part
from pitbridge.store.accepted import read_accepted, reasons_by_key
from pitbridge.store.export import Export
from pitbridge.store.results_file import read_results


def thresholds_for(workspace: Workspace, request: Request, export: Export, mutants: MutantTable) -> Thresholds:
    """Refuses gates that would always pass, such as one for a misspelt name."""
    settings, modules = workspace.settings, [module.name for module in export.woven.build.modules]
    if request.limits.ratchet and request.baseline and request.baseline.resolve() == settings.out:
        cause = "--baseline is this run's own output folder, so a failed ratchet would pass the next time"
        raise UsageError(cause, "Copy that folder, and give --baseline the copy.")
    for name, _ in request.limits.parts:
        if name in modules or in_part(export.scored, name).any():
            continue
        if not (settings.targets.classes or settings.targets.build_arguments):
            next_step = f"Give a package, such as com.acme.billing, or a module: {', '.join(modules)}."
            raise UsageError(
                f"there is a threshold for {name}, and no module or package of that name has mutants", next_step
            )
        workspace.note(f"This run has no module or package named {name}, so its threshold is not checked.")
    return Thresholds(mutants, request.limits, reasons_by_key(export.accepted_entries(settings.project), mutants))


def other_gates(request: Request, results: ResultTable, old_code: ResultTable, project: Path) -> list[GateResult]:
    """Those that need no rounds. `old_code` holds the mutants of edited tests."""
    limits, entries, gates = request.limits, read_accepted(project), []
    if limits.survivors is not None:
        counting = (results, old_code[~old_code["was_undetected"]])
        statuses = [each for rows in counting for each in _unaccepted(rows, reasons_by_key(entries, rows))["status"]]
        gates.append(_survivor_gate(statuses, limits.survivors))
    if limits.ratchet and request.baseline:
        before = read_results(request.baseline)
        accepted = {*reasons_by_key(entries, before), *reasons_by_key(entries, results)}
        gates.append(ratchet(before, results, accepted if limits.ignores_accepted else set()))
    return gates


def _unaccepted(rows: ResultTable, accepted: Collection[str]) -> ResultTable:
    return rows[~rows["key"].isin(list(accepted))]


def _survivor_gate(statuses: list[str], most: int) -> GateResult:
    """As in PIT, a mutant that no test covers counts as a survivor."""
    survivors = sum(status in UNDETECTED for status in statuses)
    may_survive = sum(status not in DETECTED for status in statuses)
    decision = Decision.FAILED if survivors > most else Decision.PASSED if may_survive <= most else Decision.UNDECIDED
    return GateResult("survivors", "", most, survivors, decision)
