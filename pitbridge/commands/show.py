"""`show`: lists undetected mutants, looks into single ones, and runs them again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pitbridge.commands.lookup import Found, find_mutants, stored_verdicts
from pitbridge.explain.diffs import patch_of
from pitbridge.explain.equivalents import equivalents_among
from pitbridge.explain.repeats import Group, grouped
from pitbridge.explain.spans.locator import Locator
from pitbridge.explain.worth import by_worth, worth_of
from pitbridge.export.start import StartedExport
from pitbridge.model.explanation import Explanation
from pitbridge.model.mutants import Mutant, ResultTable, mutant_rows
from pitbridge.model.verdict import DETECTED, UNDETECTED, Source, Verdict
from pitbridge.reports.findings import repository_path
from pitbridge.reports.shown import ShownMutant
from pitbridge.reports.terminal_list import Unlisted
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.accepted import read_accepted, reasons_by_key
from pitbridge.store.explanations import read_explanations
from pitbridge.store.export import Export, require_export
from pitbridge.store.input_files import is_current
from pitbridge.store.results_file import RESULTS_FILE, read_results
from pitbridge.store.sources import source_lines
from pitbridge.store.suggestions import read_suggestions


@dataclass(frozen=True)
class Showing:
    # Named by key or line, whatever their verdicts.
    singles: list[ShownMutant]
    # The undetected ones of the files, classes and methods that were named. None if only keys and lines were.
    listed: list[ShownMutant] | None
    groups: list[Group[Mutant]]
    unlisted: Unlisted


class Presenter:
    """Gathers what there is to tell of an export's mutants."""

    def __init__(self, workspace: Workspace, export: Export) -> None:
        self._export, project = export, workspace.settings.project
        self.locator = Locator(export, project)
        self.accepted = reasons_by_key(export.accepted_entries(project), export.mutants)
        self._suggestions = read_suggestions(workspace.store, export.manifest)
        self._lines_of = cache(lambda path, encoding: source_lines(project / path, encoding) or [])

    def shown(
        self,
        row: Mutant,
        verdict: Verdict | None,
        explanation: Explanation | None = None,
        cluster: dict[str, Any] | None = None,
    ) -> ShownMutant:
        is_undetected = verdict is not None and verdict.status in UNDETECTED
        return ShownMutant(
            row,
            verdict,
            self.locator.locate(row),
            self._lines_of(row["source_path"], self._export.encoding_of(row["number"])),
            self._export.coverage.test_names(row["number"]),
            self.accepted.get(row["key"], ""),
            explanation if is_undetected else None,
            cluster,
            equivalents_among([row] * is_undetected, self._export).get(row["key"], ""),
            worth_of(row, self._export.method_of(row), explanation) if is_undetected else None,
            self._suggestions.get(row["key"]) if is_undetected else None,
        )

    def in_need(self, rows: list[Mutant], explanations: Mapping[str, Explanation]) -> list[Mutant]:
        """Those of some undetected mutants that are neither accepted nor equivalent, the worthiest first."""
        export, unaccepted = self._export, [row for row in rows if row["key"] not in self.accepted]
        equivalent = equivalents_among(unaccepted, export)
        needy = (row for row in unaccepted if row["key"] not in equivalent)
        return by_worth(needy, lambda row: worth_of(row, export.method_of(row), explanations.get(row["key"])))


def show(workspace: Workspace, names: Sequence[str], started: StartedExport | None, explains: bool | None) -> Showing:
    """With `started`, the export is brought up to date and the mutants are run.

    Unless `explains` says otherwise, single mutants are explained and listed ones are not.
    """
    settings = workspace.settings
    # A mistake in this file should not wait until a run is over.
    read_accepted(settings.project)
    export, found, verdicts = _stored(workspace, names) if started is None else _run_again(started, names)
    is_fresh = started is not None or _is_current(workspace, export)
    presenter, keys = Presenter(workspace, export), export.mutants["key"].tolist()
    locator = presenter.locator
    singles = _numbers(found, is_single=True)
    others = set(_numbers(found, is_single=False)).difference(singles)
    undetected = [each for each in sorted(others) if each in verdicts and verdicts[each].status not in DETECTED]
    accepted = sum(keys[each] in presenter.accepted for each in undetected)
    explanations = read_explanations(workspace.store, export.manifest)
    listed = presenter.in_need(mutant_rows(export.mutants.iloc[undetected]), explanations)
    rows = mutant_rows(export.mutants.iloc[singles])
    wanted = [] if explains is False else [*rows, *(listed if explains else [])]
    if wanted := [row for row in wanted if row["number"] in verdicts and verdicts[row["number"]].status in UNDETECTED]:
        from pitbridge.commands.explain import explain

        explanations |= explain(workspace, export, locator, wanted, is_fresh)
        listed = presenter.in_need(listed, explanations)
    results = read_results(settings.out) if rows and (settings.out / RESULTS_FILE).exists() else None

    def shown(row: Mutant, cluster: dict[str, Any] | None = None) -> ShownMutant:
        return presenter.shown(row, verdicts.get(row["number"]), explanations.get(row["key"]), cluster)

    return Showing(
        [shown(row, None if results is None else _cluster(results, row["key"])) for row in rows],
        None if all(each.is_single for each in found) else list(map(shown, listed)),
        grouped(listed, lambda row: locator.locate(row).span),
        Unlisted(accepted, len(undetected) - accepted - len(listed), len(others - verdicts.keys())),
    )


def patch(workspace: Workspace, names: Sequence[str]) -> bytes:
    """In the source's own encoding and line endings."""
    project = workspace.settings.project
    export = require_export(workspace.settings.out, project)
    numbers = {number for name in names for number in find_mutants(export.scored, name).numbers}
    if len(numbers) != 1:
        raise UsageError(f"a patch holds one mutant, and {len(numbers):,} were named", "Give one key.")
    (mutant,) = mutant_rows(export.mutants.iloc[list(numbers)])
    span, path = Locator(export, project).locate(mutant).span, mutant["source_path"]
    if span is None:
        cause = f"the place of {mutant['key']} in {path} is not certain"
        raise UsageError(
            cause,
            "If the file has changed, run pitbridge again. Only Java and Kotlin get patches.",
        )
    if span.replacement is None:
        cause = f"no edit of the source does just what {mutant['key']} does"
        raise UsageError(cause, f"`pitbridge show {mutant['key']}` marks its place, and describes it.")
    if span.caveat:
        workspace.note(span.caveat)
    encoding = export.encoding_of(mutant["number"])
    text = (project / path).read_bytes().decode(encoding, "surrogateescape")
    return patch_of(span, text, repository_path(project, path)).encode(encoding, "surrogateescape")


def _find_all(export: Export, names: Sequence[str]) -> list[Found]:
    return [find_mutants(export.scored, name) for name in names] or [Found(export.scored["number"].tolist(), False)]


def _numbers(found: list[Found], is_single: bool) -> list[int]:
    return list(dict.fromkeys(number for each in found if each.is_single == is_single for number in each.numbers))


def _stored(workspace: Workspace, names: Sequence[str]) -> tuple[Export, list[Found], dict[int, Verdict]]:
    export = require_export(workspace.settings.out, workspace.settings.project, first_step="reduce")
    return export, _find_all(export, names), stored_verdicts(export)


def _is_current(workspace: Workspace, export: Export) -> bool:
    if is_current(export.manifest, workspace.settings.project, export.manifest.targets):
        return True
    workspace.note(
        "The project or pitbridge has changed since the last run, so this may be out of date. --run measures anew."
    )
    return False


def _run_again(started: StartedExport, names: Sequence[str]) -> tuple[Export, list[Found], dict[int, Verdict]]:
    """A single mutant is run whatever is known of it. Among the others, a verdict that still holds is kept."""
    # These take longer to import than `show` takes without them.
    from pitbridge.commands.select import as_planned
    from pitbridge.executors.verdicts import Verdicts
    from pitbridge.export.finish import finish_export

    export, jvms = finish_export(started)
    found = _find_all(export, names)
    rows = export.mutants.iloc[sorted({number for each in found for number in each.numbers})]
    covered = rows.loc[as_planned(rows, started.workspace.settings.executor)["covering_tests"] > 0, "number"].tolist()
    verdicts = Verdicts(started.workspace, export, jvms)
    for number in _numbers(found, is_single=True):
        verdicts.known.pop(number, None)
    verdicts.settle(covered, "Running")
    jvms.end_idle()
    return export, found, stored_verdicts(export) | verdicts.known


def _cluster(results: ResultTable, key: str) -> dict[str, Any] | None:
    """As of the last result."""
    own = results[(results["key"] == key) & (results["source"] != Source.UNCOVERED)]
    if own.empty:
        return None
    members = results[results["cluster"] == own["cluster"].iloc[0]]
    return {
        "number": int(own["cluster"].iloc[0]),
        "size": len(members),
        "representatives": members.loc[members["representative"].astype(bool), "key"].tolist(),
        "inferred_status": own["inferred_status"].iloc[0],
    }
