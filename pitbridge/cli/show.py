"""`pitbridge show`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pitbridge.cli.common import settings_for, tell
from pitbridge.cli.options import RUNNING, Output, Project, Running, Targeting, option
from pitbridge.commands.opening import open_project
from pitbridge.export.start import start_export


def show(
    mutant: Annotated[str, Parameter(name="ID", help="A mutant's key, its first few characters, or File.java:line.")],
    project: Project = Path(),
    /,
    *,
    run: Annotated[bool, option(RUNNING, "Build the project, and run this mutant again on its present tests.")] = False,
    targeting: Targeting = Targeting(),
    output: Output = Output(),
    running: Running = Running(),
) -> None:
    """Print one mutant, and with --run check it against a new test."""
    settings = settings_for(project, output, running, targeting if run else None)
    with open_project(settings if run else replace(settings, fresh=False)) as workspace:
        started = start_export(workspace) if run else None
        from pitbridge.commands.show import look_up
        from pitbridge.reports.terminal_mutant import mutant_text

        found = look_up(workspace, mutant, started)
    tell(output, "\n\n".join(map(mutant_text, found)), {"mutants": found})
