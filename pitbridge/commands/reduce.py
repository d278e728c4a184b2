"""`reduce`: export, then select, run and score in rounds until the answer is good enough."""

from pitbridge.commands.explain import explain
from pitbridge.commands.gates import thresholds_for
from pitbridge.commands.outputs import Measurements, ScoredRun, write_outputs
from pitbridge.commands.request import Request
from pitbridge.commands.rounds import RoundRunner
from pitbridge.commands.scope import export_and_scope, with_old_survivors_known
from pitbridge.executors.audit import audit
from pitbridge.executors.verdicts import Verdicts
from pitbridge.explain.spans.locator import Locator
from pitbridge.export.start import StartedExport
from pitbridge.model.explanation import Explanation
from pitbridge.model.mutants import MutantTable, is_covered, mutant_rows, statuses_of
from pitbridge.model.plan import StoredPlan
from pitbridge.model.verdict import UNCOVERED, UNDETECTED
from pitbridge.runtime.workspace import Workspace, cut_short_by_a_stop
from pitbridge.selection.survivors import likeliest_survivors
from pitbridge.since.git import Edits
from pitbridge.store.accepted import reasons_by_key
from pitbridge.store.export import Export

# The search for survivors learns from its verdicts this many times.
SEARCH_STEPS = 10


def reduce(started: StartedExport, request: Request, edits: Edits | None = None) -> ScoredRun:
    workspace = started.workspace
    export, jvms, mutants, change = export_and_scope(started, edits)
    verdicts = Verdicts(workspace, export, jvms)
    thresholds = thresholds_for(workspace, request, export, mutants)
    searched = round(request.find_survivors * is_covered(mutants).sum())
    verdicts.settle(mutants.loc[thresholds.needed_first, "number"].tolist(), "Accepted mutants")
    plan = RoundRunner(workspace, export, mutants, thresholds, verdicts).run(request, searched)
    stored = StoredPlan(mutants, plan, request.selection.method, request.selection.seed, change)
    audited = None
    explanations: dict[str, Explanation] = {}
    # A budget or the user who ends the run here takes nothing from the estimate.
    with cut_short_by_a_stop(workspace):
        workspace.children.raise_if_stopped()
        verdicts.settle(stored.old_code_to_run, "Old code of edited tests")
        search_for_survivors(workspace, mutants, verdicts, searched)
        jvms.end_idle()
        stored = with_old_survivors_known(workspace, export, stored, edits, verdicts.known, request.baseline)
        if request.audit:
            numbers = mutants["number"].to_numpy()
            measured = dict.fromkeys(numbers[~plan.covered].tolist(), UNCOVERED) | {
                number: verdicts.known[number] for number in numbers.tolist() if number in verdicts.known
            }
            audited = audit(workspace, export, measured, request.audit, request.selection.seed)
        if request.explain:
            explanations = explain_undetected(workspace, export, mutants, verdicts)
            if change:
                explanations |= explain_undetected(workspace, export, change.old_code, verdicts)
    workspace.children.stop()
    measurements = Measurements(
        export,
        stored,
        verdicts.known,
        verdicts.judged_now,
        verdicts.kind,
        verdicts.flaky_tests,
        verdicts.seconds_by_test,
        explanations,
    )
    return write_outputs(workspace, request, measurements, thresholds, audited)


def search_for_survivors(workspace: Workspace, mutants: MutantTable, verdicts: Verdicts, wanted: int) -> None:
    step = -(-wanted // SEARCH_STEPS)
    workspace.progress.expected_later = lambda: max(wanted, 0)
    while wanted > 0:
        rows = likeliest_survivors(mutants, statuses_of(mutants, verdicts.known), min(step, wanted))
        if not len(rows):
            return
        wanted -= len(rows)
        verdicts.settle(mutants["number"].to_numpy()[rows].tolist(), "Looking for survivors")


def explain_undetected(
    workspace: Workspace, export: Export, mutants: MutantTable, verdicts: Verdicts
) -> dict[str, Explanation]:
    accepted = reasons_by_key(export.accepted_entries(workspace.settings.project), mutants)
    workspace.progress.expected_later = None
    wanted = [
        row
        for row in mutant_rows(mutants)
        if (verdict := verdicts.known.get(row["number"], None if row["covering_tests"] else UNCOVERED))
        and verdict.status in UNDETECTED
        and row["key"] not in accepted
    ]
    return explain(workspace, export, Locator(export, workspace.settings.project), wanted)
