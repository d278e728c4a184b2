"""`select`: clusters the exported mutants, and draws their representatives."""

from pitbridge.commands.request import Request
from pitbridge.model.mutants import MutantTable
from pitbridge.model.plan import Plan, StoredPlan
from pitbridge.model.settings import ExecutorKind
from pitbridge.runtime.workspace import Workspace
from pitbridge.selection.rounds import Rounds
from pitbridge.store.export import Export, require_export
from pitbridge.store.plan_file import write_plan


def first_plan(workspace: Workspace, export: Export, mutants: MutantTable, request: Request) -> StoredPlan:
    if mutants.empty:
        return StoredPlan(mutants, Plan.of_nothing(), request.selection.method, request.selection.seed)
    rounds = rounds_for(export, mutants, workspace.settings.executor, request)
    for note in rounds.notes:
        workspace.note(note)
    plan = rounds.next_plan(None)
    assert plan is not None
    return StoredPlan(mutants, plan, request.selection.method, request.selection.seed)


def select(workspace: Workspace, request: Request) -> StoredPlan:
    settings = workspace.settings
    export = require_export(settings.out, settings.project)
    stored = first_plan(workspace, export, export.scored, request)
    write_plan(stored, settings.out)
    return stored


def rounds_for(export: Export, mutants: MutantTable, executor: ExecutorKind, request: Request) -> Rounds:
    # An application context does its work in libraries, where no turns are counted, and each pool must start it.
    counts_show_cost = executor == ExecutorKind.WARM and not export.coverage.context_seconds
    return Rounds(as_planned(mutants, executor), request.selection, request.goal, counts_show_cost=counts_show_cost)


def as_planned(mutants: MutantTable, executor: ExecutorKind) -> MutantTable:
    """The `build` executor does not rely on coverage, so for it every mutant counts as covered."""
    if executor != ExecutorKind.BUILD:
        return mutants
    return mutants.assign(covering_tests=mutants["covering_tests"].clip(lower=1))
