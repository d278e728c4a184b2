"""Decides every gate of a run."""

from pitbridge.commands.excused import Excused
from pitbridge.commands.request import Request
from pitbridge.model.mutants import MutantTable, ResultTable
from pitbridge.model.verdict import DETECTED, UNDETECTED
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.scoring.gate import Decision, GateResult
from pitbridge.scoring.ratchet import ratchet
from pitbridge.scoring.thresholds import Thresholds, in_part
from pitbridge.store.accepted import reasons_by_key
from pitbridge.store.export import Export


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


def other_gates(
    request: Request,
    results: ResultTable,
    old_code: ResultTable,
    before: ResultTable | None,
    after: ResultTable,
    excused: Excused,
) -> list[GateResult]:
    """Those that need no rounds. `old_code` holds the mutants of edited tests, and `before` is the baseline.

    `after` holds those of the results that can be compared with it.
    """
    limits, gates = request.limits, []
    if limits.survivors is not None:
        apart = [*excused.accepted, *excused.equivalents]
        counting = (results, old_code[~old_code["was_undetected"]])
        statuses = [status for rows in counting for status in rows.loc[~rows["key"].isin(apart), "status"]]
        gates.append(_survivor_gate(statuses, limits.survivors))
    if limits.ratchet and before is not None:
        accepted = {*reasons_by_key(excused.entries, before), *excused.accepted}
        gates.append(ratchet(before, after, accepted if limits.ignores_accepted else set()))
    return gates


def _survivor_gate(statuses: list[str], most: int) -> GateResult:
    """As in PIT, a mutant that no test covers counts as a survivor."""
    survivors = sum(status in UNDETECTED for status in statuses)
    may_survive = sum(status not in DETECTED for status in statuses)
    decision = Decision.FAILED if survivors > most else Decision.PASSED if may_survive <= most else Decision.UNDECIDED
    return GateResult("survivors", "", most, survivors, decision)
