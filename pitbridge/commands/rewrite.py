"""Writes the last run's page and comment again, so that they have what has been worked out since."""

from contextlib import suppress

import msgspec

from pitbridge.commands.excused import Excused
from pitbridge.commands.outputs import Measurements, report_of
from pitbridge.explain.spans.locator import Locator
from pitbridge.model.summary import Summary
from pitbridge.reports.formats import Format, write_reports
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.since.account import old_code_results
from pitbridge.store.explanations import read_explanations
from pitbridge.store.export import Export
from pitbridge.store.journal import read_journal
from pitbridge.store.plan_file import read_plan
from pitbridge.store.results_file import read_results
from pitbridge.store.summary_file import SUMMARY_FILE


def rewrite_reports(workspace: Workspace, export: Export) -> None:
    """Nothing is written if those reports are of another export, as after `watch` or `show --run`."""
    out, project = workspace.settings.out, workspace.settings.project
    with suppress(UsageError, FileNotFoundError, msgspec.ValidationError):
        summary = msgspec.json.decode((out / SUMMARY_FILE).read_bytes(), type=Summary)
        stored, written, entries = read_plan(export, out), read_results(out), read_journal(export.woven.folder).entries
        if (out / SUMMARY_FILE).stat().st_mtime < (export.woven.folder / "mutants.csv").stat().st_mtime:
            return
        # The verdicts stay those that the summary's figures rest on.
        results = stored.mutants.assign(
            **{name: written[name] for name in written.columns if name not in stored.mutants}
        )
        verdicts = {number: entries[key].verdict for number, key in enumerate(export.mutants["key"]) if key in entries}
        old_code = old_code_results(export, stored, verdicts, None)
        explanations = read_explanations(workspace.store, export.manifest)
        measurements = Measurements(export, stored, verdicts, (), summary.executor, explanations=explanations)
        excused, locator = Excused(export, project, results, old_code), Locator(export, project)
        report = report_of(workspace, measurements, summary, results, old_code, excused, locator)
        write_reports(report, [each for each in (Format.HTML, Format.MARKDOWN) if (out / each.file_name).exists()], out)
