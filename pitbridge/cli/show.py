"""`pitbridge show`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pitbridge.cli.common import settings_for, tell
from pitbridge.cli.options import RUNNING, Output, Project, Running, Scoping, option
from pitbridge.export.start import start_export
from pitbridge.workspace import open_workspace


def show(
    mutant: Annotated[str, Parameter(name="ID", help="A mutant's key, its first few characters, or File.java:line.")],
    project: Project = Path(),
    /,
    *,
    run: Annotated[bool, option(RUNNING, "Build the project, and run this mutant again on its present tests.")] = False,
    scoping: Scoping = Scoping(),
    output: Output = Output(),
    running: Running = Running(),
) -> None:
    """Print one mutant, and with --run check it against a new test."""
    settings = settings_for(project, output, running, scoping if run else None)
    with open_workspace(settings if run else replace(settings, fresh=False)) as workspace:
        started = start_export(workspace) if run else None
        from pitbridge.reports.terminal_mutant import mutant_text
        from pitbridge.showing import look_up

        found = look_up(workspace, mutant, started)
    tell(output, "\n\n".join(map(mutant_text, found)), {"mutants": found})
