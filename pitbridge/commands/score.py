"""`score`: weighs the stored verdicts of the plan's representatives."""

from collections import Counter

from pitbridge.commands.outputs import Measurements, ScoredRun, write_outputs
from pitbridge.commands.request import Request
from pitbridge.model.mutants import statuses_of
from pitbridge.model.settings import ExecutorKind
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.scoring import estimate
from pitbridge.scoring.gate import Decision, decide
from pitbridge.store.export import require_export
from pitbridge.store.journal import read_journal
from pitbridge.store.plan_file import read_plan


def score(workspace: Workspace, request: Request) -> ScoredRun:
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
    measurements = Measurements(
        export, stored, verdicts, (), executors.most_common(1)[0][0], sorted(journal.tests.flaky)
    )
    return score_once(workspace, request, measurements)


def score_once(workspace: Workspace, request: Request, measurements: Measurements) -> ScoredRun:
    """No further round can follow, so a gate that this sample does not settle stays undecided."""
    gate: Decision | None = None
    if request.goal.fail_under is not None:
        sample = estimate(measurements.stored.plan, statuses_of(measurements.stored.mutants, measurements.verdicts))
        gate = decide(sample.evidence, request.goal.fail_under, look=0)
    return write_outputs(workspace, request, measurements, gate)
