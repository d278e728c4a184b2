"""`pitbridge watch`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pitbridge.cli.common import settings_for, with_last_options
from pitbridge.cli.options import AMOUNT, OUTPUT, RUNNING, Output, Project, Running, Targeting, option
from pitbridge.store.accepted import read_accepted


def watch(
    project: Project = Path(),
    /,
    *,
    all: Annotated[
        bool, option(AMOUNT, "Between saves, also judge the mutants that no run has judged.", negative=())
    ] = False,
    targeting: Targeting = Targeting(),
    out: Annotated[Path | None, option(OUTPUT, "For the stored verdicts. Default: target/pitbridge.")] = None,
    json: Annotated[bool, option(OUTPUT, "Print one JSON event on each line, in place of the text.")] = False,
    jobs: Annotated[int | None, option(RUNNING, "How many JVMs run side by side. Default: one for each core.")] = None,
) -> None:
    """After each save, judge the mutants that it can affect.

    --class narrows that, and implies --all. The other options that choose mutants and tests are those of the last run,
    unless they are given.
    """
    from rich.console import Console

    from pitbridge.commands import watch as command
    from pitbridge.commands.watch_round import Watched
    from pitbridge.reports.events import Event, Note, event_line
    from pitbridge.reports.terminal_events import event_text

    given = settings_for(project, Output(out), Running(jobs), targeting)
    classes = given.targets.classes
    settings, notes = with_last_options(replace(given, targets=replace(given.targets, classes=())))
    # The export keeps all classes, and so the verdicts of those that are not watched now.
    if classes and classes != settings.targets.classes:
        settings = replace(settings, targets=replace(settings.targets, classes=()))
    read_accepted(settings.project)
    console = Console(highlight=False, soft_wrap=True)

    def tell(event: Event) -> None:
        if json:
            print(event_line(event), flush=True)
        else:
            console.print(event_text(event))

    for note in notes:
        tell(Note(note))
    command.watch(settings, Watched(classes, all or bool(classes)), tell)
