"""The JSON of mutation-testing-elements, which Stryker's viewer and dashboard read."""

import json
from collections import defaultdict

from pitbridge.model.explanation import Location
from pitbridge.model.mutants import MutantResult, result_rows
from pitbridge.model.verdict import UNDETECTED, Source, Status
from pitbridge.reports.excerpts import change_in_words
from pitbridge.reports.findings import Region
from pitbridge.reports.report import Report
from pitbridge.text.names import short_test_name
from pitbridge.text.operators import operator_name

# The viewer's own defaults, which only choose colours. The schema requires them.
_THRESHOLDS = {"high": 80, "low": 60}
# Every other status counts as detected in PIT. The viewer would drop it from its score unless it is Killed.
_STATUSES: dict[str, str] = {
    Status.SURVIVED: "Survived",
    Status.NO_COVERAGE: "NoCoverage",
    Status.TIMED_OUT: "Timeout",
    Status.STARTED: "RuntimeError",
}


def render(report: Report) -> str:
    test_ids: dict[str, str] = defaultdict(lambda: str(len(test_ids)))
    files = {}
    for path, rows in report.results.groupby("source_path"):
        lines = list(report.source_lines(str(path)) or [])
        # The viewer hides a mutant whose line the source lacks.
        lines += ["// The source of this line was not found."] * (max(rows["line"].max(), 1) - len(lines))
        mutants = []
        for number, row in zip(rows.index, result_rows(rows), strict=True):
            mutant = _change(row, report.locate(row), lines) | _verdict(row, report)
            if mutant["status"] == "Survived":
                mutant["coveredBy"] = [test_ids[name] for name in report.covering_tests(number)]
            elif mutant["status"] == "Killed" and row["killing_test"]:
                mutant["killedBy"] = [test_ids[row["killing_test"]]]
            mutants.append(mutant)
        language = "kotlin" if str(path).endswith(".kt") else "java"
        files[path] = {"language": language, "source": "\n".join(lines), "mutants": mutants}
    tests = [{"id": test_id, "name": short_test_name(name)} for name, test_id in test_ids.items()]
    document = {
        "schemaVersion": "2",
        "thresholds": _THRESHOLDS,
        "framework": {"name": "pitbridge"},
        "files": files,
        # The empty name stands for tests whose file is not known.
        "testFiles": {"": {"tests": tests}},
    }
    return json.dumps(document, separators=(",", ":")) + "\n"


def _change(row: MutantResult, location: Location, lines: list[str]) -> dict[str, object]:
    span = location.span
    if span:
        region = Region.of(span, lines)
    else:
        line = max(row["line"], 1)
        text = lines[line - 1]
        region = Region(line, len(text) - len(text.lstrip()) + 1, line, len(text) + 1)
    return {
        "id": row["key"],
        "mutatorName": operator_name(row["mutator"]),
        "description": change_in_words(row, location),
        "location": {
            "start": {"line": region.start_line, "column": region.start_column},
            "end": {"line": region.end_line, "column": region.end_column},
        },
        **({"replacement": span.replacement} if span and span.replacement is not None else {}),
    }


def _verdict(row: MutantResult, report: Report) -> dict[str, object]:
    if row["source"] == Source.INFERRED:
        return {"status": "Ignored", "statusReason": "Not run: another mutant represents its cluster."}
    reasons = [f"{row['status']} ({row['source']})", row["note"]]
    if row["status"] in UNDETECTED and row["key"] in report.accepted:
        reasons.append(f"accepted: {report.accepted[row['key']]}")
    if explanation := report.explanations.get(row["key"]):
        reasons.append(explanation.text)
    return {"status": _STATUSES.get(row["status"], "Killed"), "statusReason": "; ".join(filter(None, reasons))}
