"""`pitbridge suggest`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pitbridge.cli import values
from pitbridge.cli.common import settings_for, tell, with_last_options
from pitbridge.cli.config import split_project
from pitbridge.cli.options import AMOUNT, RUNNING, BuildArguments, Output, Project, Running, Targeting, option
from pitbridge.commands.opening import open_project
from pitbridge.model.summary import Cut
from pitbridge.runtime.errors import ExitCode

_NAMES = "Keys or their first few characters, File.java:line, files, classes or methods. Default: every survivor."


def suggest(
    *names: Annotated[str, Parameter(name="NAME", help=_NAMES)],
    project: Project = Path(),
    budget: Annotated[
        str | None, option(AMOUNT, "End within this time, such as 5m, with what is proved by then.")
    ] = None,
    jobs: Annotated[int | None, option(RUNNING, "How many JVMs run side by side. Default: one for each core.")] = None,
    output: Output = Output(),
    build_arguments: BuildArguments = (),
) -> int:
    """Print a patch with tests that kill the survivors of the last run. Each is proved, and no file is changed.

    Apply it with `git apply`. Arguments after -- go to Maven or Gradle.
    """
    wanted, project = split_project(names, project)
    seconds = None if budget is None else values.seconds(budget)
    settings = settings_for(project, output, Running(jobs=jobs), Targeting(build_arguments=build_arguments), seconds)
    settings, notes = with_last_options(settings)
    with open_project(settings) as workspace:
        for note in notes:
            workspace.note(note)
        from pitbridge.commands import suggest as command

        outcome = command.suggest(workspace, wanted)
    if output.json:
        tell(output, "", outcome.suggested.as_json() | {"patch": outcome.patch.decode(errors="surrogateescape")})
    else:
        sys.stdout.buffer.write(outcome.patch)
        sys.stdout.flush()
        print(outcome.suggested.text(), file=sys.stderr)
    return ExitCode.INTERRUPTED if workspace.cut_short == Cut.INTERRUPTED else ExitCode.DONE
