"""The step of `show` and `reduce --explain` that says why mutants are not detected."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from pitbridge.explain.explainer import Explainer
from pitbridge.explain.spans.locator import Locator
from pitbridge.export.values import with_all_values
from pitbridge.model.explanation import Explanation
from pitbridge.model.mutants import Mutant
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.processes import Stopped
from pitbridge.runtime.secrets import Mask
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.explanations import read_explanations, write_explanations
from pitbridge.store.export import Export
from pitbridge.text.figures import counted


def explain(
    workspace: Workspace, export: Export, locator: Locator, mutants: Sequence[Mutant], is_current: bool = True
) -> dict[str, Explanation]:
    """By key. Those of a project that has changed since its export are not stored, as no test can be traced."""
    known = {} if workspace.settings.fresh else read_explanations(workspace.store, export.manifest)

    def record(mutant: Mutant, explanation: Explanation) -> None:
        known[mutant["key"]] = replace(explanation, text=Mask(export.woven.build.suites[0].secrets)(explanation.text))
        workspace.progress.advance()

    if wanted := [each for each in mutants if each["key"] not in known]:
        try:
            export = with_all_values(workspace, export) if is_current else export
        except UsageError as error:
            workspace.note(f"No test can be traced, because {error.cause}. {error.next_step}")
            is_current = False
        workspace.progress.begin(f"Explaining {counted(len(wanted), 'mutant')}", len(wanted))
        try:
            # A budget that ends here leaves the rest without a reason.
            with suppress(Stopped), workspace.phase("explanations"):
                Explainer(workspace, export, locator, is_current).explain(wanted, record)
        finally:
            if is_current:
                write_explanations(workspace.store, export.manifest, known)
    return {each["key"]: known[each["key"]] for each in mutants if each["key"] in known}
