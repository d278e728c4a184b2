"""`pitbridge show` and `pitbridge accept`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from pitbridge.cli.common import settings_for, tell, with_last_options
from pitbridge.cli.config import split_project
from pitbridge.cli.options import OUTPUT, RUNNING, Output, Project, Running, Targeting, option
from pitbridge.commands.opening import open_project
from pitbridge.export.start import start_export
from pitbridge.runtime.errors import UsageError
from pitbridge.store.accepted import ACCEPTED_FILE
from pitbridge.text.figures import counted
from pitbridge.text.printable import printable

if TYPE_CHECKING:
    from pitbridge.commands.show import Showing

_NAMES = "Keys or their first few characters, File.java:line, files, classes or methods. Default: the whole project."


def show(
    *names: Annotated[str, Parameter(name="NAME", help=_NAMES)],
    project: Project = Path(),
    run: Annotated[bool, option(RUNNING, "Build the project, and run these mutants on its present tests.")] = False,
    explain: Annotated[
        bool | None, option(OUTPUT, "Trace tests to say why each mutant lives. Default: for keys and lines.")
    ] = None,
    patch: Annotated[bool, option(OUTPUT, "Print one mutant as a patch for `git apply`.", negative=())] = False,
    targeting: Targeting = Targeting(),
    output: Output = Output(),
    running: Running = Running(),
) -> None:
    """List the undetected mutants, or say why one lives and which test to extend.

    --run takes the options that choose mutants and tests from the last run, unless they are given.
    """
    wanted, project = split_project(names, project)
    if patch and (run or output.json):
        raise UsageError("--patch prints a patch and nothing else", "Leave out --run and --json.")
    # Tracing a test may need the values that these hand to it.
    used = targeting if run else Targeting(build_arguments=targeting.build_arguments)
    settings, notes = settings_for(project, output, running, used), list[str]()
    if run:
        settings, notes = with_last_options(settings)
    with open_project(settings if run else replace(settings, fresh=False)) as workspace:
        for note in notes:
            workspace.note(note)
        started = start_export(workspace) if run else None
        from pitbridge.commands import show as command

        if patch:
            sys.stdout.buffer.write(command.patch(workspace, wanted))
            return
        showing = command.show(workspace, wanted, started, explain)
    _present(showing, output, in_full=bool(explain))


def accept(
    *names: Annotated[
        str, Parameter(name="NAME", help="Keys, or patterns: calls:checkNotNull, method:Cart.toString, class:Debug.")
    ],
    reason: Annotated[str, Parameter(help="Why no test needs to detect them.", allow_leading_hyphen=True)],
    project: Project = Path(),
    output: Output = Output(),
) -> None:
    """Record in pitbridge-accepted.txt that no test needs to detect these mutants."""
    from pitbridge.commands import accept as command

    if not names:
        raise UsageError("no mutant was named", "Give keys from `pitbridge show`, or a pattern such as calls:close.")
    if not any(character.isalnum() for character in reason):
        raise UsageError("the reason is empty", "Say with --reason why no test needs to detect them.")
    done = command.accept(settings_for(project, output), names, printable(" ".join(reason.split())))
    lines = [
        f"{each.entry} {'is now' if each.is_new else 'was already'} in {ACCEPTED_FILE}"
        + (f", for {counted(each.undetected, 'undetected mutant')}." if ":" in each.entry else ".")
        for each in done
    ]
    tell(output, "\n".join(lines), {"entries": [each._asdict() for each in done]})


def _present(showing: "Showing", output: Output, in_full: bool) -> None:
    from rich.console import Console
    from rich.text import Text

    from pitbridge.reports.terminal_list import list_text
    from pitbridge.reports.terminal_mutant import mutant_text

    listed = showing.listed or []
    if output.json:
        titled = (each for each in showing.groups if each.title)
        groups = [{"title": each.title, "keys": [mutant["key"] for mutant in each.mutants]} for each in titled]
        mutants = [each.as_json() for each in (*showing.singles, *listed)]
        tell(output, "", {"mutants": mutants, "groups": groups, **showing.unlisted._asdict()})
        return
    blocks = [mutant_text(each) for each in (*showing.singles, *(listed if in_full else []))]
    console = Console(highlight=False, soft_wrap=True)
    if blocks:
        console.print(Text("\n\n").join(blocks))
    if showing.listed is not None and not (in_full and listed):
        print("\n" * bool(blocks) + list_text(listed, showing.groups, showing.unlisted))
