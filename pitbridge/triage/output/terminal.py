"""The top of the ranking, for the terminal."""

from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pitbridge.text.printable import printable, shortened
from pitbridge.triage.output import words
from pitbridge.triage.output.fits import HEADINGS, fit_rows
from pitbridge.triage.ranking import Tree
from pitbridge.triage.result import Triage

LONGEST_ID = 200


def show(triage: Triage, top: int, page: Path) -> None:
    console = Console(highlight=False)

    def say(text: str, style: str = "") -> None:
        console.print(Text(printable(text), style), soft_wrap=True)

    say(words.headline(triage), "bold")
    console.print()
    shown = triage.ranking.order[:top].tolist()
    width = len(str(len(shown)))
    for rank, (execution, reason) in enumerate(zip(shown, triage.ranking.reasons, strict=False), start=1):
        mark = " (known failure)" if triage.is_known_failure(execution) else ""
        say(f"{rank:>{width}}. {shortened(triage.executions.ids[execution], LONGEST_ID)}{mark}", "bold")
        if console.is_terminal:
            console.print(Padding.indent(Text(printable(reason)), width + 2))
        else:
            say(" " * (width + 2) + reason)
    console.print()
    if accuracy := triage.accuracy:
        say(words.accuracy_sentence(accuracy))
    for note in triage.notes:
        say(note)
    if tree := triage.ranking.tree:
        say("Cophenetic correlation of each choice (* is the one used):")
        console.print(_fits(tree))
    say(f"Report: {page}")


def _fits(tree: Tree) -> Table:
    table = Table(*HEADINGS, box=None)
    for row in fit_rows(tree.fits):
        cells = [words.correlation(fit.cophenetic_correlation) + "*" * fit.chosen for fit in row]
        table.add_row(row[0].database, row[0].distance, *cells)
    return table
