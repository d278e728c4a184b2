"""The HTML report: one file that opens from disk. Its template, style and scripts are in `page/`."""

import json

from pitbridge.reports import gates, overview
from pitbridge.reports.page_data import page_data, page_rows
from pitbridge.reports.report import Report
from pitbridge.reports.single_page import PARTS, render_page

MOST_WEAK_CLASSES = 5

_STYLES = ("theme.css", "summary.css", "tables.css", "mutants.css")
_SCRIPTS = (
    "dom.js",
    "theme.js",
    "data.js",
    "lists.js",
    "diff.js",
    "mutant.js",
    "filter.js",
    "list_view.js",
    "overview.js",
    "tree.js",
    "highlight.js",
    "reveal.js",
    "source.js",
    "clusters.js",
    "app.js",
)


def render(report: Report) -> str:
    rows = page_rows(report)
    source_paths = sorted(set(rows["source_path"].tolist()))
    return render_page(
        PARTS / "report.html",
        [PARTS / name for name in _STYLES],
        [PARTS / name for name in _SCRIPTS],
        project=report.project.resolve().name,
        summary=report.summary,
        certainty=overview.certainty(report.summary),
        title=gates.score_title(report.summary),
        gate=gates.gate_sentence(report.summary),
        gate_lines=gates.gate_lines(report),
        old_code=gates.old_code_findings(report.summary),
        baseline=overview.baseline_sentence(report.summary),
        left_out=overview.left_out_sentence(report.summary),
        cautions=overview.cautions(report),
        tally=overview.tally(report),
        weakest=overview.weakest_classes(report, MOST_WEAK_CLASSES),
        several_modules=report.results["module"].nunique() > 1,
        data=_embedded(page_data(report, rows, source_paths)),
        # Each source is parsed only when it is first shown.
        sources=[_embedded(report.source_lines(path)) for path in source_paths],
    )


def _embedded(value: object) -> str:
    """JSON that cannot close, or comment out, the script element that holds it."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
