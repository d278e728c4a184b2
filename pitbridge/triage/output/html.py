"""The ranking as one page that opens from disk, in the style of the mutation report."""

from dataclasses import dataclass
from pathlib import Path

from pitbridge.reports.single_page import PARTS, render_page
from pitbridge.text.printable import printable, shortened
from pitbridge.triage.output import dendrogram, words
from pitbridge.triage.output.fits import HEADINGS, fit_rows
from pitbridge.triage.result import Triage

# Nobody reads further, and a browser would be slow to open more. The JSON file holds them all.
MOST_LISTED = 1_000
LONGEST_TEXT = 3_000

_OWN = Path(__file__).with_name("page")


@dataclass(frozen=True)
class _Entry:
    rank: int
    id: str
    reason: str
    input: str
    output: str
    failed: bool


def render(triage: Triage) -> str:
    tree, accuracy = triage.ranking.tree, triage.accuracy
    drawing = dendrogram.draw(triage, tree) if tree else None
    listed = min(MOST_LISTED, len(triage.executions))
    ranks = {*range(1, listed + 1), *(leaf.rank for leaf in (drawing.leaves if drawing else []))}
    return render_page(
        _OWN / "triage.html",
        [PARTS / "theme.css", PARTS / "summary.css", PARTS / "tables.css", _OWN / "triage.css"],
        [PARTS / "dom.js", PARTS / "theme.js", _OWN / "triage.js"],
        triage=triage,
        headline=words.headline(triage),
        accuracy=words.accuracy_sentence(accuracy) if accuracy else None,
        listed=listed,
        entries=[_entry(triage, rank) for rank in sorted(ranks)],
        drawing=drawing,
        fit_headings=HEADINGS,
        fit_rows=fit_rows(tree.fits) if tree else [],
        correlation=words.correlation,
    )


def _entry(triage: Triage, rank: int) -> _Entry:
    executions, execution = triage.executions, int(triage.ranking.order[rank - 1])
    return _Entry(
        rank=rank,
        id=shortened(executions.ids[execution], LONGEST_TEXT),
        reason=triage.ranking.reasons[rank - 1],
        input=_lines(executions.inputs[execution]),
        output=_lines(executions.outputs[execution]),
        failed=triage.is_known_failure(execution),
    )


def _lines(text: str) -> str:
    return "\n".join(printable(line.expandtabs(4)) for line in shortened(text, LONGEST_TEXT).splitlines())
