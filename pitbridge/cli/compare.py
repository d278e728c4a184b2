"""`pitbridge compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pitbridge.cli.common import settings_for, tell
from pitbridge.cli.options import METHODS, Amount, Drawing, Margin, Output, Project, Running, Scoping, option
from pitbridge.errors import UsageError
from pitbridge.export.start import start_export
from pitbridge.reports.percent import percent
from pitbridge.selection.options import Method
from pitbridge.workspace import open_workspace

if TYPE_CHECKING:
    from pitbridge.comparison import Comparison

MOST_REPEATS = 100_000
USUAL_METHODS = (Method.BALANCED, Method.WARD, Method.FCM, Method.RANDOM)


def compare(
    project: Project = Path(),
    /,
    *,
    full: Annotated[Path | None, option(METHODS, "PIT's mutations.xml. Without it, every mutant is run.")] = None,
    repeats: Annotated[int, option(METHODS, "How many draws to replay. Default: 1000.")] = 1000,
    method: Annotated[tuple[Method, ...], option(METHODS, "A method to compare. Repeat it for more.")] = USUAL_METHODS,
    margin: Margin = None,
    amount: Amount = Amount(),
    drawing: Drawing = Drawing(),
    scoping: Scoping = Scoping(),
    output: Output = Output(),
    running: Running = Running(),
) -> None:
    """Set each method's weighted scores beside the full score.

    Draws are replayed on known verdicts, so no test runs twice.
    """
    goal, selection = amount.goal(margin), drawing.selection(method[0])
    if not 1 <= repeats <= MOST_REPEATS:
        raise UsageError(f"--repeats is {repeats}", f"Give a number from 1 to {MOST_REPEATS:,}.")
    if full is not None and not full.exists():
        raise UsageError(f"there is no file {full}", "Give PIT's mutations.xml, or leave out --full.")
    with open_workspace(settings_for(project, output, running, scoping)) as workspace:
        started = start_export(workspace)
        from pitbridge import comparison
        from pitbridge.pipeline import full_statuses

        mutants, statuses = full_statuses(started, full)
        workspace.progress.begin(f"Replaying {repeats:,} draws for each method")
        result = comparison.compare(mutants, statuses, method, selection, goal, repeats)
        plots = comparison.draw(result, workspace.settings.out)
    tell(output, "\n".join([*_table(result), "", *(f"Plot: {path}" for path in plots)]), result.as_json())


def _table(result: "Comparison") -> list[str]:
    rows = [["method", "mutants run", "error (RMSE)", "bias", "half-width", "interval holds", "cluster accuracy"]]
    for method, each in result.methods.items():
        points = [f"{each.rmse:.2f}", f"{each.bias:+.2f}", f"{each.mean_half_width:.2f}"]
        shares = [percent(100 * each.interval_coverage), percent(100 * each.cluster_accuracy)]
        rows.append([method, f"{each.mean_mutants_run:,.0f}", *points, *shares])
    title = f"Full score {percent(result.full_score)}. Over {result.repeats:,} draws, with errors in points:"
    cells = [[f"{cell:>{len(name)}}" for cell, name in zip(row[1:], rows[0][1:], strict=True)] for row in rows]
    return [title, "", *("  ".join([f"{row[0]:8}", *rest]) for row, rest in zip(rows, cells, strict=True))]
