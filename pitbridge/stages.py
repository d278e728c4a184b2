"""The stages as commands of their own. Each reads the files of the one before."""

from collections import Counter

import pandas as pd

from pitbridge.conclusion import Conclusion, Evidence, conclude
from pitbridge.errors import UsageError
from pitbridge.execution.journal import read_journal
from pitbridge.execution.pool import Pool
from pitbridge.execution.verdicts import Verdicts, statuses_of
from pitbridge.export.stored import require_export, require_unchanged
from pitbridge.plan_file import StoredPlan, as_planned, read_plan, write_plan
from pitbridge.request import Request
from pitbridge.scoring import estimate
from pitbridge.selection.gate import Decision, decide
from pitbridge.selection.rounds import Rounds
from pitbridge.settings import ExecutorKind
from pitbridge.workspace import Workspace


def first_plan(workspace: Workspace, mutants: pd.DataFrame, request: Request) -> StoredPlan:
    rounds = Rounds(as_planned(mutants, workspace.settings.executor), request.selection, request.goal)
    for note in rounds.notes:
        workspace.note(note)
    plan = rounds.next_plan(None)
    assert plan is not None
    return StoredPlan(mutants, plan, request.selection.method, request.selection.seed)


def select(workspace: Workspace, request: Request) -> StoredPlan:
    settings = workspace.settings
    stored = first_plan(workspace, require_export(settings.out, settings.project).mutants, request)
    write_plan(stored, settings.out)
    return stored


def run(workspace: Workspace) -> tuple[int, int]:
    """Returns how many representatives the plan has, and how many of them were judged now."""
    settings = workspace.settings
    export = require_export(settings.out, settings.project)
    require_unchanged(export, settings.project)
    if settings.executor == ExecutorKind.BUILD:
        cause = "the build needs the arguments and the uncovered mutants that the stages do not pass on"
        raise UsageError(cause, "Use `pitbridge reduce --executor build`.")
    representatives = read_plan(export, settings.out).representatives
    verdicts = Verdicts(workspace, export, Pool(workspace, export.woven))
    verdicts.settle(representatives, "Running the representatives")
    return len(representatives), len(verdicts.judged_now)


def score(workspace: Workspace, request: Request) -> Conclusion:
    settings = workspace.settings
    export = require_export(settings.out, settings.project)
    stored = read_plan(export, settings.out)
    journal = read_journal(export.woven.folder)
    entries = journal.entries
    verdicts = {number: entries[key].verdict for number, key in enumerate(export.mutants["key"]) if key in entries}
    if waiting := set(stored.representatives) - verdicts.keys():
        cause = f"{len(waiting)} of the plan's representatives have not been run"
        raise UsageError(cause, "Run `pitbridge run` first, with the same --out.")
    executors = Counter(entry.executor for entry in entries.values()) or Counter([ExecutorKind.WARM])
    evidence = Evidence(export, stored, verdicts, (), executors.most_common(1)[0][0], sorted(journal.tests.flaky))
    return score_once(workspace, request, evidence)


def score_once(workspace: Workspace, request: Request, evidence: Evidence) -> Conclusion:
    """No further round can follow, so a gate that this sample does not settle stays undecided."""
    gate: Decision | None = None
    if request.goal.fail_under is not None:
        sample = estimate(evidence.stored.plan, statuses_of(evidence.stored.mutants, evidence.verdicts))
        gate = decide(sample.evidence, request.goal.fail_under, look=0)
    return conclude(workspace, request, evidence, gate)
