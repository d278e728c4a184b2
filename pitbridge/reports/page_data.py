"""The data that the HTML page's script reads. It is stored by column, to keep a large report small."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from pitbridge.model.mutants import ResultTable, result_rows
from pitbridge.model.plan import NO_CLUSTER
from pitbridge.model.verdict import DETECTED, UNDETECTED, Status
from pitbridge.reports.excerpts import change_in_words, excerpt
from pitbridge.reports.gates import counted_survivors, old_code_undetected
from pitbridge.reports.overview import scored_classes
from pitbridge.reports.report import Report
from pitbridge.text.figures import percent
from pitbridge.text.names import short_method_name, short_test_name
from pitbridge.text.operators import operator_name, plain_change
from pitbridge.text.printable import printable

# A mutant can have thousands of covering tests, and all of them would make up most of the file.
MOST_TESTS_LISTED = 100


def page_rows(report: Report) -> ResultTable:
    """Every mutant that gets a card: those of the score, then the old code of edited tests."""
    tables = [
        report.results.assign(edited_test="", was_undetected=False),
        report.old_code.assign(cluster=NO_CLUSTER, representative=False, inferred_status=""),
    ]
    # An empty table would change the types of the other's columns.
    return pd.concat([each for each in tables if len(each)] or tables[:1])


def page_data(report: Report, results: ResultTable, source_paths: list[str]) -> dict[str, object]:
    """`results` are those of `page_rows`."""
    return {
        "paths": [printable(path) for path in source_paths],
        "mutants": _mutants(report, results, source_paths),
        "groups": _groups(report),
        "accepted": {key: printable(reason) for key, reason in report.accepted.items()},
        "equivalents": dict(report.equivalents),
        "ranked": report.in_need["key"].tolist(),
        "lists": _lists(report),
        "details": _details(report, results),
        **_tests_of_survivors(report, results),
    }


def _lists(report: Report) -> dict[str, list[str]]:
    """The keys behind the figures of the gate, the baseline and edited tests, where the run has them."""
    summary, lists = report.summary, {}
    if summary.max_survivors is not None:
        lists["gate"] = [key for keys in counted_survivors(report).values() for key in keys]
    if summary.baseline:
        lists |= {"new": summary.baseline["new_survivors"], "fixed": summary.baseline["fixed_survivors"]}
    if len(report.old_code):
        lists["edited"] = [each["key"] for each in old_code_undetected(summary)]
    return lists


def _mutants(report: Report, results: ResultTable, source_paths: list[str]) -> dict[str, object]:
    def rows(*columns: str) -> Iterable[tuple[Any, ...]]:
        return zip(*(results[column].tolist() for column in columns), strict=True)

    def texts(column: str, shown: Callable[[str], str] = str) -> dict[str, object]:
        return _coded(rows(column), shown)

    file_numbers = {path: number for number, path in enumerate(source_paths)}
    group_numbers = {group: number for number, group in enumerate(_group_names(report))}
    scored = [group_numbers["class", *place] for place in scored_classes(report, report.results)]
    return {
        "key": results["key"].tolist(),
        "file": [file_numbers[path] for path in results["source_path"].tolist()],
        "line": results["line"].tolist(),
        "group": scored + [None] * len(report.old_code),
        "module": texts("module"),
        "className": texts("class"),
        "methodName": texts("method"),
        "cluster": results["cluster"].tolist(),
        "representative": results["representative"].astype(int).tolist(),
        "testCount": results["covering_tests"].tolist(),
        "method": _coded(rows("class", "method"), short_method_name),
        "change": _coded(rows("mutator", "description", "opcode"), plain_change),
        "operator": texts("mutator", operator_name),
        "status": texts("status"),
        "source": texts("source"),
        "inferredStatus": texts("inferred_status"),
        "killer": texts("killing_test", short_test_name),
        "note": texts("note"),
        "editedTest": texts("edited_test"),
        "wasUndetected": results["was_undetected"].astype(int).tolist(),
    }


def _details(report: Report, results: ResultTable) -> dict[int, dict[str, object]]:
    """By row. To stay quick, a run without --explain does not look up detected mutants in their sources."""
    is_detected = results["status"].isin(DETECTED) | results["inferred_status"].isin(DETECTED)
    rows = results if report.explanations else results[~is_detected]
    details = {}
    for number, row in zip(rows.index.tolist(), result_rows(rows), strict=True):
        location, own = report.locate(row), dict[str, object]()
        if location.span:
            lines = excerpt(row["line"], location, report.source_lines(row["source_path"]) or [])
            own |= {
                "diff": [each._replace(text=printable(each.text)) for each in lines],
                "caveat": location.span.caveat,
            }
        elif location.occurrences > 1:
            own["change"] = printable(change_in_words(row, location))
        if explanation := report.explanations.get(row["key"]):
            tests = [(printable(each.name), printable(each.place)) for each in explanation.tests]
            own |= {"reason": printable(explanation.text), "extend": tests}
        if row["status"] in UNDETECTED and (why_low := report.worth(row).why_low):
            own["whyLow"] = why_low
        if row["status"] in UNDETECTED and (suggestion := report.suggestions.get(row["key"])):
            code = "\n".join(map(printable, suggestion.code.expandtabs(4).split("\n")))
            own["suggestion"] = {"test": printable(suggestion.test), "code": code}
        if own:
            details[number] = own
    return details


def _coded(rows: Iterable[tuple[Any, ...]], shown: Callable[..., str]) -> dict[str, object]:
    """The text of each distinct row once, and for every row the number of its text."""
    numbers: dict[tuple[Any, ...], int] = {}
    codes = [numbers.setdefault(row, len(numbers)) for row in rows]
    return {"values": [printable(shown(*row)) for row in numbers], "codes": codes}


def _group_names(report: Report) -> list[tuple[str, str, str]]:
    return list(report.groups[["level", "module", "name"]].itertuples(index=False, name=None))


def _groups(report: Report) -> list[dict[str, object]]:
    names = _group_names(report)
    modules = {module: number for number, (level, module, _) in enumerate(names) if level == "module"}
    numbers = {name: number for number, name in enumerate(names)}
    groups: list[dict[str, object]] = []
    for group in report.groups.to_dict("records"):
        parent = None if group["level"] == "module" else modules.get(group["module"])
        if group["level"] == "class":
            parent = numbers.get(("package", group["module"], group["name"].rpartition(".")[0]), parent)
        figures = [group["score"], group["low"], group["high"]]
        scored = not math.isnan(group["score"])
        groups.append(
            {
                **{column: group[column] for column in ("level", "mutants", "exact")},
                "name": printable(group["name"]),
                "module": printable(group["module"]),
                "parent": parent,
                "figures": figures if scored else None,
                "texts": [percent(figure) for figure in figures] if scored else None,
            }
        )
    return groups


def _tests_of_survivors(report: Report, results: ResultTable) -> dict[str, object]:
    test_numbers: dict[str, int] = {}
    listed = {
        row: [
            test_numbers.setdefault(name, len(test_numbers)) for name in report.covering_tests(row)[:MOST_TESTS_LISTED]
        ]
        for row in results.index[results["status"] == Status.SURVIVED].tolist()
    }
    return {"tests": [printable(short_test_name(name)) for name in test_numbers], "testsOfSurvivors": listed}
