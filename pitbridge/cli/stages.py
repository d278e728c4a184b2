"""`pitbridge export`, `select`, `run` and `score`."""

from dataclasses import replace
from pathlib import Path

from pitbridge.cli.common import present, settings_for, tell
from pitbridge.cli.options import (
    Amount,
    BuildArguments,
    Drawing,
    Gates,
    MethodName,
    Output,
    Project,
    Reports,
    Running,
    Targeting,
)
from pitbridge.commands.opening import open_project
from pitbridge.commands.request import Request
from pitbridge.export.start import start_export
from pitbridge.model.settings import Targets
from pitbridge.selection.options import Goal, Method

# A margin needs verdicts to know when to stop, and `select` has none.
SHARE_WITHOUT_ROUNDS = 0.25


def export(
    project: Project = Path(),
    /,
    *,
    targeting: Targeting = Targeting(),
    output: Output = Output(),
    running: Running = Running(),
) -> None:
    """Build the project, and write its mutants and their coverage to mutants.csv."""
    with open_project(settings_for(project, output, running, targeting)) as workspace:
        started = start_export(workspace)
        from pitbridge.export.finish import finish_export

        mutants = finish_export(started)[0].mutants
    uncovered = int((mutants["covering_tests"] == 0).sum())
    text = f"{len(mutants):,} mutants, {uncovered:,} covered by no test: {workspace.settings.out / 'mutants.csv'}"
    tell(output, text, {"mutants": len(mutants), "uncovered": uncovered})


def select(
    project: Project = Path(),
    /,
    *,
    amount: Amount = Amount(),
    output: Output = Output(),
    method: MethodName = Method.BALANCED,
    drawing: Drawing = Drawing(),
) -> None:
    """Cluster the exported mutants, and write their representatives to plan.csv. Default share: 25%."""
    from pitbridge.commands import select as command

    goal = amount.goal()
    if goal == Goal() and method != Method.FCM:
        goal = Goal(share=SHARE_WITHOUT_ROUNDS)
    with open_project(settings_for(project, output)) as workspace:
        stored = command.select(workspace, Request(drawing.selection(method), goal))
    count, covered = len(stored.representatives), int(stored.plan.covered.sum())
    text = f"{count:,} representatives of {covered:,} covered mutants: {workspace.settings.out / 'plan.csv'}"
    tell(output, text, {"representatives": count, "covered": covered})


def run(
    project: Project = Path(),
    /,
    *,
    output: Output = Output(),
    running: Running = Running(),
    build_arguments: BuildArguments = (),
) -> None:
    """Run the plan's representatives, and store their verdicts.

    If a build argument of the export had a value, give the build arguments again after --.
    """
    from pitbridge.commands import run as command

    settings = replace(settings_for(project, output, running), targets=Targets(build_arguments=build_arguments))
    with open_project(settings) as workspace:
        count, judged = command.run(workspace)
    text = f"{judged:,} representatives judged, {count - judged:,} reused. `pitbridge score` gives the score."
    tell(output, text, {"executed": judged, "reused": count - judged})


def score(
    project: Project = Path(), /, *, gates: Gates = Gates(), output: Output = Output(), reports: Reports = Reports()
) -> int:
    """Weigh the stored verdicts, and write the results and reports."""
    from pitbridge.commands import score as command

    request = Request(limits=gates.limits(), baseline=gates.baseline, formats=reports.formats())
    with open_project(settings_for(project, output)) as workspace:
        scored = command.score(workspace, request)
    return present(scored, output)
