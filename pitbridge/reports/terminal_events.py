"""The events of `pitbridge watch`, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from pitbridge.reports.events import Error, Event, Note, Reason, Saved, Settled, Verdicts
from pitbridge.reports.shown import ShownMutant
from pitbridge.reports.terminal_list import mutant_line
from pitbridge.reports.terminal_mutant import brief_mutant_text
from pitbridge.runtime.errors import UserError
from pitbridge.text.figures import counted, duration
from pitbridge.text.printable import printable

MOST_LISTED = 8


def event_text(event: Event) -> Text:
    if isinstance(event, Reason):
        return Text("\n") + brief_mutant_text(event.mutant)
    return Text("\n").join(Text(printable(line), style) for line, style in _lines(event))


def _lines(event: Event) -> Iterator[tuple[str, str]]:
    match event:
        case Saved(files):
            more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
            yield from [("", ""), (f"Saved {files[0]}{more}", "bold")]
        case Verdicts():
            counts = f"{len(event.killed):,} newly killed, {len(event.new):,} new, {len(event.left):,} left"
            outcome = counts if event.judged else "No undetected or edited mutant is affected"
            yield f"{outcome} ({duration(event.seconds)})", "bold"
            if event.unconfirmed:
                yield f"{event.unconfirmed:,} not yet confirmed by a run of the whole suite, which comes next.", "dim"
            if event.build_tool:
                yield f"The build tool ran, because {event.build_tool}.", "dim"
            yield from _changes(event.killed, event.new)
            yield from _section("Left", event.left, "")
        case Settled():
            yield from _changes(event.killed, event.new)
            rest = f", {event.not_run:,} not run" if event.not_run else ""
            state = f"{counted(event.detected, 'mutant')} detected, {event.undetected:,} undetected{rest}"
            yield from [("", ""), (f"{state}. Waiting for a save; Ctrl-C ends.", "dim")]
        case Note(text):
            yield text, "dim"
        case Error(cause, details, next_step):
            yield from ((line, "red") for line in f"error: {UserError(cause, next_step, details)}".split("\n"))
            yield "Waiting for a save; Ctrl-C ends.", "dim"


def _changes(killed: Sequence[ShownMutant], new: Sequence[ShownMutant]) -> Iterator[tuple[str, str]]:
    yield from _section("Newly killed", killed, "green")
    yield from _section("New, and not detected", new, "red")


def _section(title: str, mutants: Sequence[ShownMutant], style: str) -> Iterator[tuple[str, str]]:
    if mutants:
        yield f"{title}:", style
        yield from ((mutant_line(each), "") for each in mutants[:MOST_LISTED])
    if len(mutants) > MOST_LISTED:
        yield f"  and {len(mutants) - MOST_LISTED:,} more", ""
