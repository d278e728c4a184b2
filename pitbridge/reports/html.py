"""The HTML report: one file that opens from disk. Its template, style and scripts are in `page/`."""

import base64
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import jinja2

from pitbridge.reports import gates, overview
from pitbridge.reports.page_data import page_data
from pitbridge.reports.report import Report
from pitbridge.text.figures import percent
from pitbridge.text.printable import printable

MOST_WEAK_CLASSES = 5

_PAGE = Path(__file__).with_name("page")
_STYLES = ("theme.css", "summary.css", "tables.css", "mutants.css")
# They are joined into one script, so each can use what the ones before it define.
_SCRIPTS = (
    "dom.js",
    "data.js",
    "diff.js",
    "mutant.js",
    "filter.js",
    "list.js",
    "tree.js",
    "highlight.js",
    "source.js",
    "clusters.js",
    "app.js",
)


def render(report: Report) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(percent=percent, printable=printable, number="{:,}".format)
    source_paths = sorted(set(report.results["source_path"].tolist()))
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    return environment.from_string(_joined(["report.html"])).render(
        project=report.project.resolve().name,
        summary=report.summary,
        certainty=overview.certainty(report.summary),
        title=gates.score_title(report.summary),
        gate=gates.gate_sentence(report.summary),
        gate_lines=gates.gate_lines(report.summary),
        old_code=gates.old_code_findings(report.summary),
        baseline=overview.baseline_sentence(report.summary),
        cautions=overview.cautions(report),
        tally=overview.tally(report),
        weakest=overview.weakest_classes(report, MOST_WEAK_CLASSES),
        several_modules=report.results["module"].nunique() > 1,
        # The browser runs this script and style and nothing else, and fetches nothing.
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:",
        style=style,
        script=script,
        data=_embedded(page_data(report, source_paths)),
        # Each source is parsed only when it is first shown.
        sources=[_embedded(report.source_lines(path)) for path in source_paths],
    )


def _joined(names: Iterable[str]) -> str:
    return "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in names)


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _embedded(value: object) -> str:
    """JSON that cannot close, or comment out, the script element that holds it."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
