"""The ranking as one page that opens from disk, in the style of the mutation report."""

import base64
import hashlib
from dataclasses import dataclass
from pathlib import Path

import jinja2

from pitbridge import reports
from pitbridge.text.printable import printable
from pitbridge.triage.output import dendrogram, words
from pitbridge.triage.output.fits import HEADINGS, fit_rows
from pitbridge.triage.result import Triage
from pitbridge.triage.wording import shortened

# Nobody reads further, and a browser would be slow to open more. The JSON file holds them all.
MOST_LISTED = 1_000
LONGEST_TEXT = 3_000

_SHARED = Path(reports.__file__).with_name("page")
_OWN = Path(__file__).with_name("page")
_STYLES = (_SHARED / "theme.css", _SHARED / "summary.css", _SHARED / "tables.css", _OWN / "triage.css")


@dataclass(frozen=True)
class _Entry:
    id: str
    reason: str
    input: str
    output: str
    failed: bool


def render(triage: Triage) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(printable=printable, number="{:,}".format, correlation=words.correlation)
    style = "\n".join(path.read_text(encoding="utf-8") for path in _STYLES)
    script = (_OWN / "triage.js").read_text(encoding="utf-8")
    tree, accuracy = triage.ranking.tree, triage.accuracy
    return environment.from_string((_OWN / "triage.html").read_text(encoding="utf-8")).render(
        triage=triage,
        headline=words.headline(triage),
        accuracy=words.accuracy_sentence(accuracy) if accuracy else None,
        entries=_entries(triage),
        drawing=dendrogram.draw(triage, tree) if tree else None,
        fit_headings=HEADINGS,
        fit_rows=fit_rows(tree.fits) if tree else [],
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:",
        style=style,
        script=script,
    )


def _entries(triage: Triage) -> list[_Entry]:
    executions = triage.executions
    return [
        _Entry(
            id=shortened(executions.ids[each], LONGEST_TEXT),
            reason=reason,
            input=_lines(executions.inputs[each]),
            output=_lines(executions.outputs[each]),
            failed=triage.is_known_failure(each),
        )
        for each, reason in zip(triage.ranking.order[:MOST_LISTED].tolist(), triage.ranking.reasons, strict=False)
    ]


def _lines(text: str) -> str:
    return "\n".join(printable(line.expandtabs(4)) for line in shortened(text, LONGEST_TEXT).splitlines())


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
