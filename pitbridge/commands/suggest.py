"""`suggest`: writes and proves tests for the survivors of the last run."""

from collections.abc import Sequence
from dataclasses import dataclass

from pitbridge.commands.lookup import find_mutants, stored_verdicts
from pitbridge.commands.rewrite import rewrite_reports
from pitbridge.commands.show import Presenter
from pitbridge.export.values import with_all_values
from pitbridge.model.mutants import Mutant, mutant_rows
from pitbridge.model.suggestion import Suggestion
from pitbridge.model.verdict import UNDETECTED
from pitbridge.reports.suggested import Suggested
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace, cut_short_by_a_stop
from pitbridge.store.explanations import read_explanations
from pitbridge.store.export import Export, require_export
from pitbridge.store.input_files import is_current
from pitbridge.store.suggestions import add_suggestions
from pitbridge.suggest.additions import Addition
from pitbridge.suggest.patches import patch_for
from pitbridge.suggest.suggester import Miss, Suggester
from pitbridge.suggest.whole_build import accepted_by_the_build
from pitbridge.text.figures import counted


@dataclass(frozen=True)
class Outcome:
    patch: bytes
    suggested: Suggested


def suggest(workspace: Workspace, names: Sequence[str]) -> Outcome:
    project = workspace.settings.project
    export = _current_export(workspace)
    survivors = _survivors(workspace, export, names)
    if not survivors:
        return Outcome(b"", Suggested([], [], {}))
    export = with_all_values(workspace, export)
    suggester, has_built = Suggester(workspace, export, survivors), False
    with cut_short_by_a_stop(workspace):
        workspace.progress.begin(f"Writing tests for {counted(len(survivors), 'survivor')}", len(survivors))
        suggester.run()
        if suggester.proved:
            workspace.progress.begin("Running the project's build with them")
            additions = accepted_by_the_build(workspace, export.woven.build, suggester.proved, export.coverage.dropped)
            suggester.proved, has_built = additions, True
    workspace.children.stop()
    killed = {mutant for each in suggester.proved for mutant in each.kills}
    misses = {
        each["key"]: str(suggester.misses.get(each["number"], Miss.NOT_PROVED))
        for each in survivors
        if each["number"] not in killed
    }
    suggestions = [_as_suggestion(each, export) for each in suggester.proved]
    if has_built:
        add_suggestions(workspace.store, export.manifest, suggestions)
        rewrite_reports(workspace, export)
    suggested = Suggested(survivors, suggestions, misses, has_built, sorted(suggester.seeds.other_languages))
    return Outcome(patch_for(suggester.proved, project), suggested)


def _current_export(workspace: Workspace) -> Export:
    settings = workspace.settings
    export = require_export(settings.out, settings.project, first_step="reduce")
    if not is_current(export.manifest, settings.project, export.manifest.targets):
        raise UsageError(
            "the project or pitbridge has changed since the last run", "Run `pitbridge reduce` again first."
        )
    if export.manifest.fallback_reason:
        cause = f"no test can be written, because on warm workers {export.manifest.fallback_reason}"
        raise UsageError(cause, "`pitbridge show KEY` names the tests to extend by hand.")
    return export


def _survivors(workspace: Workspace, export: Export, names: Sequence[str]) -> list[Mutant]:
    """Those that `show` lists for these names, in its order."""
    named = {number for name in names for number in find_mutants(export.scored, name).numbers}
    verdicts = stored_verdicts(export)
    wanted = sorted(named) if names else export.scored["number"].tolist()
    undetected = [each for each in wanted if each in verdicts and verdicts[each].status in UNDETECTED]
    if names and (unknown := len(named - verdicts.keys())):
        workspace.note(
            f"The last run gave no verdict to {counted(unknown, 'named mutant')}. `pitbridge show --run` does."
        )
    explanations = read_explanations(workspace.store, export.manifest)
    return Presenter(workspace, export).in_need(mutant_rows(export.mutants.iloc[undetected]), explanations)


def _as_suggestion(addition: Addition, export: Export) -> Suggestion:
    file, keys = addition.file, export.mutants["key"].iloc[addition.kills].tolist()
    test = f"{file.path.stem}.{addition.method}"
    return Suggestion(test, file.source_path, addition.is_new_test, addition.code, addition.expected, keys)
