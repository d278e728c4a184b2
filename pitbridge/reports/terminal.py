"""A run's result, for the terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from pitbridge.explain.repeats import grouped, unchecked_methods
from pitbridge.model.mutants import Mutant, ResultTable, file_and_line, result_rows
from pitbridge.model.summary import Summary
from pitbridge.model.verdict import Source, Status
from pitbridge.reports.excerpts import change_in_brief, ranked_low
from pitbridge.reports.gates import asked_for, gate_lines, old_code_findings, score_title
from pitbridge.reports.overview import against_baseline, left_out_sentence, weakest_classes
from pitbridge.reports.report import Report
from pitbridge.reports.terminal_mutant import STATUS_WORDS
from pitbridge.text.figures import counted, duration, percent
from pitbridge.text.names import short_method_name, short_test_name, simple_class_name
from pitbridge.text.printable import printable

MOST_LISTED = 20
MOST_OF_AN_OVERVIEW = 5
MOST_SURVIVORS_LISTED = 10
_GATE_STYLES = {"passed": "bold green", "failed": "bold red", "undecided": "bold yellow"}


def show_result(report: Report, files: Sequence[Path]) -> None:
    console, summary = Console(highlight=False, soft_wrap=True), report.summary
    console.print(Text(printable(_headline(summary)), style="bold"))
    for line in [
        *_figures(report),
        *_modules(report),
        *_weak_spots(report),
        *_survivors(report),
        *_old_code(summary),
        *_doubts(report),
        *_checks(report),
    ]:
        console.print(Text(printable(line)))
    if files:
        console.print(Text("\n" + "\n".join(printable(f"Report: {path}") for path in files)))
    if summary.gate:
        console.print(Text(printable(_gate(summary)), style=_GATE_STYLES[summary.gate]))
        for line in gate_lines(report):
            console.print(Text(printable(f"  {line}")))


def _mutant_line(report: Report, row: Mutant) -> str:
    method = short_method_name(row["class"], row["method"])
    return f"{file_and_line(row)}  {change_in_brief(row, report.locate(row))}, in {method}  [{row['key']}]"


def _headline(summary: Summary) -> str:
    precision = "exact" if summary.exact else f"95% interval {percent(summary.low)} to {percent(summary.high)}"
    if summary.cut_short:
        precision += "; the run was cut short"
    if summary.since:
        figure = f"{percent(summary.score)} ({precision})" if summary.mutants else "none, as they have no mutant"
        return f"{score_title(summary)}: {figure}"
    return f"Mutation score {percent(summary.score)} ({precision})"


def _figures(report: Report) -> Iterator[str]:
    summary, sources = report.summary, report.results["source"].value_counts()
    if summary.test_strength is not None:
        yield f"Test strength  {percent(summary.test_strength)} of covered mutants are detected"
    words = {Source.RUN: "run", Source.REUSED: "reused", Source.PROVED: "proved to survive"}
    words |= {Source.INFERRED: "inferred", Source.UNCOVERED: "covered by no test"}
    if counts := [f"{sources[source]:,} {word}" for source, word in words.items() if source in sources]:
        yield f"Mutants        {summary.mutants:,}: {', '.join(counts)}"
    statuses = summary.statuses
    if measured := [f"{statuses[status]:,} {word}" for status, word in STATUS_WORDS.items() if status in statuses]:
        yield f"Measured       {', '.join(measured)}"
    if sentence := left_out_sentence(summary):
        yield sentence
    phases = ", ".join(f"{name} {duration(seconds)}" for name, seconds in summary.phases.items())
    yield f"Time           {duration(summary.seconds)}" + (f": {phases}" if phases else "")


def _modules(report: Report) -> Iterator[str]:
    modules = report.groups[report.groups["level"] == "module"].to_dict("records")
    if len(modules) > 1:
        yield from ("", "By module:")
        width = max(len(module["name"]) for module in modules)
        for module in modules:
            interval = "" if module["exact"] else f" ({percent(module['low'])} to {percent(module['high'])})"
            score = "too thinly sampled" if module["thin"] else percent(module["score"]) + interval
            yield f"  {module['name']:{width}}  {score}"


def _weak_spots(report: Report) -> Iterator[str]:
    classes = [
        f"{simple_class_name(each.name)}: {each.score}, {counted(each.survivors, 'survivor')} found"
        + (f", {each.uncovered:,} not covered" if each.uncovered else "")
        for each in weakest_classes(report, MOST_OF_AN_OVERVIEW)
    ]
    yield from _section("Classes with the most undetected mutants", classes)
    methods = [
        f"{title}  {file_and_line(mutants[0])}, {counted(len(mutants), 'mutant')}"
        for title, mutants in unchecked_methods(report.results)
        if not all(each["key"] in report.accepted or each["key"] in report.equivalents for each in mutants)
    ]
    yield from _section("Methods that tests run, but in which they detect no mutant", methods, MOST_OF_AN_OVERVIEW)


def _survivors(report: Report) -> Iterator[str]:
    more = "" if report.summary.exact else " among those measured (--all finds every one)"
    apart = {"accepted": len(report.accepted_undetected), "proved equivalent": len(report.equivalent)}
    others = " and ".join(f"{count:,} {words}" for words, count in apart.items() if count)
    title = counted(len(report.findings), "survivor") + more + (f", and {others}" if others else "")
    groups = grouped(result_rows(report.findings), lambda row: report.locate(row).span)[:MOST_SURVIVORS_LISTED]
    lines = [
        (f"{name}, such as {file_and_line(first)}  [{first['key']}]" if name else _mutant_line(report, first))
        + ranked_low(report.worth(first))
        for name, (first, *_) in groups
    ]
    untold = len(report.findings) - sum(len(group.mutants) for group in groups)
    yield from _section(title, [*lines, *([f"and {untold:,} more"] if untold else [])])
    if report.summary.max_survivors is not None or report.summary.since:
        yield from _mutants(report, f"{len(report.uncovered):,} covered by no test", report.uncovered)
    if len(report.findings) or report.summary.uncovered:
        yield from ("", "`pitbridge show` lists every undetected mutant. `pitbridge show KEY` says why one lives.")
        yield "`pitbridge suggest` writes tests that kill them."


def _old_code(summary: Summary) -> Iterator[str]:
    sentence, lines = old_code_findings(summary)
    yield from _section(sentence, lines) if lines else ["", f"{sentence}."] if sentence else []


def _doubts(report: Report) -> Iterator[str]:
    summary = report.summary
    unsettled = result_rows(report.results[report.results["status"] == Status.STARTED])
    lines = [f"{_mutant_line(report, row)}: {row['note']}" for row in unsettled]
    yield from _section("No verdict, so not counted as detected", lines)
    yield from _section(
        "Tests dropped because they fail without mutants", list(map(short_test_name, summary.dropped_tests))
    )
    yield from _section("Flaky tests, never counted as killers", list(map(short_test_name, summary.flaky_tests)))


def _checks(report: Report) -> Iterator[str]:
    if change := report.summary.baseline:
        interval = "exact" if change["exact"] else f"95% interval {change['low']:+.1f} to {change['high']:+.1f}"
        yield from ("", f"{against_baseline(report.summary)}: {change['change']:+.1f} points ({interval})")
        for title, keys in (("New survivors", change["new_survivors"]), ("Fixed survivors", change["fixed_survivors"])):
            yield from _mutants(report, title, report.results[report.results["key"].isin(keys)])
    if audit := report.summary.audit:
        differences = audit["differences"]
        yield from (
            "",
            f"Audit: {len(differences)} of {audit['checked']} verdicts differ from those of the project's own build",
        )
        for each in differences:
            yield f"  {each['place']}  {each['status']} here, {each['build_status']} in the build  [{each['key']}]"
        if (tests := audit.get("tests")) and not tests["differences"]:
            yield f"The build runs the same {counted(tests['here'], 'test')}."
        elif tests:
            yield from _section("The build runs other tests", tests["differences"])


def _gate(summary: Summary) -> str:
    limits = map(asked_for, summary.gates)
    advice = ". Run more mutants to decide it" if summary.gate == "undecided" else ""
    return f"Gate {summary.gate}: it asks for {' and '.join(limits)}{advice}"


def _mutants(report: Report, title: str, rows: ResultTable) -> Iterator[str]:
    """Only those that are listed are looked up in their sources."""
    lines = [_mutant_line(report, row) for row in result_rows(rows.head(MOST_LISTED))]
    return _section(title, lines + [""] * (len(rows) - len(lines)))


def _section(title: str, lines: list[str], most: int = MOST_LISTED) -> Iterator[str]:
    if lines:
        yield from ("", f"{title}:")
        yield from (f"  {line}" for line in lines[:most])
        if len(lines) > most:
            yield f"  and {len(lines) - most:,} more"
