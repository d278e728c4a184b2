"""`pitbridge compare`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pitbridge.cli.common import settings_for, tell
from pitbridge.cli.options import AMOUNT, METHODS, Amount, Drawing, Output, Project, Running, Targeting, option
from pitbridge.commands.opening import open_project
from pitbridge.commands.request import Request
from pitbridge.export.start import start_export
from pitbridge.runtime.errors import UsageError
from pitbridge.selection.options import Goal, Method

MOST_REPEATS = 100_000
USUAL_METHODS = (Method.BALANCED, Method.WARD, Method.FCM, Method.RANDOM)
# Errors can be compared only where every method runs equally many mutants, which a margin does not give.
USUAL_GOAL = Goal(share=0.25)


def compare(
    project: Project = Path(),
    /,
    *,
    full: Annotated[Path | None, option(METHODS, "PIT's mutations.xml. Without it, every mutant is run.")] = None,
    repeats: Annotated[int, option(METHODS, "How many draws to replay. Default: 1000.")] = 1000,
    method: Annotated[tuple[Method, ...], option(METHODS, "A method to compare. Repeat it for more.")] = USUAL_METHODS,
    margin: Annotated[str | None, option(AMOUNT, "Replay runs to this margin, in place of a share.")] = None,
    amount: Amount = Amount(),
    drawing: Drawing = Drawing(),
    targeting: Targeting = Targeting(),
    output: Output = Output(),
    running: Running = Running(),
) -> None:
    """Set each method's weighted scores beside the full score.

    Draws are replayed on known verdicts, so no test runs twice. Without --share or --margin, the share is 25%.
    """
    goal, selection = amount.goal(margin), drawing.selection(method[0])
    if not 1 <= repeats <= MOST_REPEATS:
        raise UsageError(f"--repeats is {repeats}", f"Give a number from 1 to {MOST_REPEATS:,}.")
    if full is not None and not full.exists():
        raise UsageError(f"there is no file {full}", "Give PIT's mutations.xml, or leave out --full.")
    if full is not None:
        targeting = replace(targeting, pit_mutants=True)
    with open_project(settings_for(project, output, running, targeting)) as workspace:
        started = start_export(workspace)
        from pitbridge import comparison
        from pitbridge.commands import compare as command

        request = Request(selection, USUAL_GOAL if goal == Goal() else goal)
        result, plots = command.compare(started, full, method, request, repeats)
    tell(output, "\n".join([comparison.table(result), "", *(f"Plot: {path}" for path in plots)]), result.as_json())
