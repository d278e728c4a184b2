"""`score`: weighs the stored verdicts of the plan's representatives."""

from collections import Counter

from pitbridge.commands.gates import thresholds_for
from pitbridge.commands.outputs import Measurements, ScoredRun, write_outputs
from pitbridge.commands.request import Request
from pitbridge.model.mutants import statuses_of
from pitbridge.model.settings import ExecutorKind
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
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
    stored = measurements.stored
    if stored.change and request.limits.ratchet:
        raise UsageError("--ratchet compares whole projects, and this run has only changed lines", "Leave it out.")
    thresholds = thresholds_for(workspace, request, measurements.export, stored.mutants)
    thresholds.look(stored.plan, statuses_of(stored.mutants, measurements.verdicts))
    return write_outputs(workspace, request, measurements, thresholds)
