"""A run that is cut short counts no kill that it had yet to check again."""

from pitbridge.commands.gates import thresholds_for
from pitbridge.commands.request import Request
from pitbridge.commands.rounds import RoundRunner
from pitbridge.executors.verdicts import Verdicts
from pitbridge.jvms import test_jvms
from pitbridge.model import verdict
from pitbridge.model.settings import ExecutorKind, Settings
from pitbridge.model.verdict import REVOKED, Status, Verdict
from pitbridge.runtime.workspace import open_workspace
from pitbridge.selection.options import Goal
from pitbridge.store.export import require_export
from pitbridge.store.journal import Entry, read_journal, write_journal


def test_kill_by_a_test_that_must_prove_itself_is_revoked(exported_showcase):
    project, request = exported_showcase, Request(goal=Goal(share=1))
    export = require_export(out := project / "target/pitbridge", project)
    steady, unproven = export.mutants.loc[export.mutants["infecting_tests"] > 0, "key"][:2]
    entries = [Entry(key, ExecutorKind.WARM, Verdict(Status.KILLED, killing_test=key)) for key in (steady, unproven)]
    write_journal(export.woven.folder, entries, verdict.TestRecord(frozenset(["flaky"]), frozenset([steady])))

    with open_workspace(Settings(project, out)) as workspace:
        verdicts = Verdicts(workspace, export, test_jvms.TestJvms(workspace, export.woven))
        thresholds = thresholds_for(workspace, request, export, export.scored)
        workspace.children.stop()
        RoundRunner(workspace, export, export.scored, thresholds, verdicts).run(request, searched=0)

    stored = read_journal(export.woven.folder).entries
    assert (stored[steady].verdict.status, stored[unproven].verdict) == (Status.KILLED, REVOKED)
    assert REVOKED in verdicts.known.values()
