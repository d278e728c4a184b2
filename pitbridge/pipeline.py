"""`reduce`: export, then select, run and score in rounds until the answer is good enough."""

from contextlib import suppress
from pathlib import Path

import pandas as pd

from pitbridge.conclusion import Conclusion, Evidence, conclude
from pitbridge.errors import OutOfTime
from pitbridge.execution.audit import audit
from pitbridge.execution.verdicts import Verdicts, statuses_of
from pitbridge.export.stage import finish_export
from pitbridge.export.start import StartedExport
from pitbridge.plan_file import StoredPlan, as_planned
from pitbridge.processes import Stopped
from pitbridge.request import Request, Shard
from pitbridge.reuse.git import Edits
from pitbridge.reuse.since import touched_mutants
from pitbridge.scoring import estimate
from pitbridge.selection.plan import Plan
from pitbridge.selection.rounds import Rounds
from pitbridge.selection.survivors import likeliest_survivors
from pitbridge.shards import ShardRecord, run_shard
from pitbridge.stages import first_plan
from pitbridge.verdict import UNCOVERED
from pitbridge.workspace import Workspace

# The search for survivors learns from its verdicts this many times.
SEARCH_STEPS = 10


def reduce(started: StartedExport, request: Request, edits: Edits | None = None) -> Conclusion:
    workspace = started.workspace
    export, pool = finish_export(started)
    mutants = export.mutants if edits is None else touched_mutants(export, edits, workspace)
    verdicts = Verdicts(workspace, export, pool)
    rounds = Rounds(as_planned(mutants, verdicts.kind), request.selection, request.goal)
    plan = run_rounds(workspace, mutants, rounds, verdicts)
    audited = None
    # A budget that ends here takes nothing from the estimate.
    with suppress(Stopped):
        search_for_survivors(mutants, verdicts, request.find_survivors)
        pool.end_idle()
        if request.audit:
            numbers = mutants["number"].to_numpy()
            measured = dict.fromkeys(numbers[~plan.covered].tolist(), UNCOVERED) | {
                number: verdicts.known[number] for number in numbers.tolist() if number in verdicts.known
            }
            audited = audit(workspace, export, measured, request.audit, request.selection.seed)
    workspace.children.stop()
    stored = StoredPlan(mutants, plan, request.selection.method, request.selection.seed)
    evidence = Evidence(export, stored, verdicts.known, verdicts.judged_now, verdicts.kind, verdicts.flaky_tests)
    return conclude(workspace, request, evidence, rounds.gate, audited)


def reduce_shard(started: StartedExport, request: Request, edits: Edits | None, shard: Shard) -> ShardRecord:
    workspace = started.workspace
    export, pool = finish_export(started)
    mutants = export.mutants if edits is None else touched_mutants(export, edits, workspace)
    stored = first_plan(workspace, mutants, request)
    return run_shard(workspace, export, stored, Verdicts(workspace, export, pool), shard)


def full_statuses(started: StartedExport, pit_report: Path | None) -> tuple[pd.DataFrame, pd.Series]:
    """The mutants, and the status of every covered one: from PIT's report, or else from running them."""
    from pitbridge.comparison import read_full_statuses

    export, pool = finish_export(started)
    mutants = export.mutants
    if pit_report is not None:
        statuses = read_full_statuses(pit_report, mutants)
    else:
        verdicts = Verdicts(started.workspace, export, pool)
        verdicts.settle(mutants["number"][mutants["covering_tests"] > 0].tolist(), "Running all")
        statuses = statuses_of(mutants, verdicts.known)
    pool.end_idle()
    return mutants, statuses


def run_rounds(workspace: Workspace, mutants: pd.DataFrame, rounds: Rounds, verdicts: Verdicts) -> Plan:
    """Returns the last plan whose every representative was run."""
    for note in rounds.notes:
        workspace.note(note)
    numbers = mutants["number"].to_numpy()
    complete, score, count = None, None, 0
    while (plan := rounds.next_plan(score, _affordable(workspace, verdicts))) is not None:
        count += 1
        try:
            verdicts.settle(numbers[plan.draws].tolist(), f"Round {count}")
        except Stopped:
            workspace.note("The budget ended during a round, so the estimate is that of the round before.")
            break
        complete, score = plan, estimate(plan, statuses_of(mutants, verdicts.known))
    if complete is None:
        raise OutOfTime
    return complete


def search_for_survivors(mutants: pd.DataFrame, verdicts: Verdicts, share: float) -> None:
    wanted = round(share * (mutants["covering_tests"] > 0).sum())
    step = -(-wanted // SEARCH_STEPS)
    while wanted > 0:
        rows = likeliest_survivors(mutants, statuses_of(mutants, verdicts.known), min(step, wanted))
        if not len(rows):
            return
        verdicts.settle(mutants["number"].to_numpy()[rows].tolist(), "Looking for survivors")
        wanted -= len(rows)


def _affordable(workspace: Workspace, verdicts: Verdicts) -> int | None:
    if workspace.seconds_left is None or not verdicts.judged_now:
        return None
    return max(int(workspace.seconds_left * len(verdicts.judged_now) / workspace.phases["mutants"]), 0)
