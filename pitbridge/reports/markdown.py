"""A summary in GitHub's Markdown, short enough for a comment on a pull request."""

import re
from posixpath import basename

from pitbridge.explain.repeats import grouped
from pitbridge.model.mutants import MutantResult, result_rows
from pitbridge.model.verdict import Source, Status
from pitbridge.reports.excerpts import change_in_words, excerpt
from pitbridge.reports.gates import gate_lines, gate_sentence, old_code_findings, score_title
from pitbridge.reports.overview import baseline_sentence, cautions, certainty, left_out_sentence, tally, weakest_classes
from pitbridge.reports.report import Report
from pitbridge.text.figures import counted, percent
from pitbridge.text.names import short_method_name
from pitbridge.text.printable import printable

MOST_CLASSES = 5
MOST_SURVIVORS = 20


def render(report: Report) -> str:
    summary = report.summary
    figure = f"{percent(summary.score)} ({certainty(summary)})" if summary.mutants else "no mutant"
    blocks = [
        f"## {_prose(score_title(summary))}: {figure}",
        f"**{gate}.**" if (gate := gate_sentence(summary)) else "",
        _list(gate_lines(report)),
        baseline_sentence(summary),
        _counts(report) if summary.mutants else "",
        _prose(left_out_sentence(summary)),
        *(f"> {caution}" for caution in cautions(report)),
        *_weakest(report),
        *_survivors(report),
        *_old_code(report),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _counts(report: Report) -> str:
    counts = tally(report)
    parts = [f"{counts.detected:,} detected", f"{counts.survived:,} survived"]
    for number, words in (
        (counts.accepted, "accepted"),
        (counts.equivalent, "proved equivalent"),
        (counts.uncovered, "not covered"),
        (counts.no_verdict, "without a verdict"),
        (counts.inferred, "not run (their verdicts are inferred)"),
    ):
        if number:
            parts.append(f"{number:,} {words}")
    return f"{counted(len(report.results), 'mutant')}: {', '.join(parts)}."


def _weakest(report: Report) -> list[str]:
    rows = [
        _row(
            _code(weak.name).replace("|", r"\|"),
            weak.score,
            f"{weak.mutants:,}",
            f"{weak.survivors:,}",
            f"{weak.uncovered:,}",
        )
        for weak in weakest_classes(report, MOST_CLASSES)
    ]
    head = [_row("Class", "Score", "Mutants", "Survivors found", "Not covered"), "|---|---|--:|--:|--:|"]
    return ["### Where the tests are weakest", "\n".join(head + rows)] if rows else []


def _survivors(report: Report) -> list[str]:
    rows = result_rows(report.annotated)
    if not rows:
        return []
    groups = grouped(rows, lambda row: report.locate(row).span)
    blocks = ["### Undetected on the changed lines" if report.summary.since else "### Survivors"]
    # One stands for each group, so that a repeat cannot crowd out the others.
    for title, (first, *_) in groups[:MOST_SURVIVORS]:
        blocks += _survivor(report, first, title)
    unlisted = len(rows) - len(groups[:MOST_SURVIVORS])
    more = f"The HTML report lists {unlisted:,} more. " if unlisted else ""
    return [*blocks, f"{more}`pitbridge show KEY` says why one survives, and which test to extend."]


def _survivor(report: Report, row: MutantResult, group: str) -> list[str]:
    location, explanation = report.locate(row), report.explanations.get(row["key"])
    place = basename(row["source_path"]) + (f":{row['line']}" if row["line"] > 0 else "")
    method, change = short_method_name(row["class"], row["method"]), change_in_words(row, location)
    change += " (proved without a run)" if row["source"] == Source.PROVED else ""
    change += " (no test reaches it)" if row["status"] == Status.NO_COVERAGE else ""
    among = f" One of {_with_code(group)}." if group else ""
    among += f" Ranked low: {why_low}." if (why_low := report.worth(row).why_low) else ""
    blocks = [f"{_code(place)}, in {_prose(method)}: {_prose(change)} ({_code(row['key'])}).{among}"]
    if lines := excerpt(row["line"], location, report.source_lines(row["source_path"]) or []):
        text = "\n".join(f"{each.sign.replace('^', ' ')} {printable(each.text)}" for each in lines)
        blocks.append(_fenced("diff", text))
    if location.span and location.span.caveat:
        blocks.append(_prose(location.span.caveat))
    if explanation:
        tests = ", ".join(_code(test.name) for test in explanation.tests)
        blocks.append(_with_code(explanation.text) + (f" Extend {tests}." if tests else ""))
    if suggestion := report.suggestions.get(row["key"]):
        place = basename(suggestion.path) if suggestion.is_new_test else suggestion.test
        code = "\n".join(map(printable, suggestion.code.expandtabs(4).split("\n")))
        blocks += [f"This kills it, in {_code(place)}. Check that the expected value is right.", _fenced("java", code)]
    return blocks


def _fenced(language: str, text: str) -> str:
    fence = "`" * max(3, len(_fence(text)))
    return f"{fence}{language}\n{text}\n{fence}"


def _old_code(report: Report) -> list[str]:
    sentence, lines = old_code_findings(report.summary)
    more = f"`summary.json` lists {len(lines) - MOST_SURVIVORS:,} more." if len(lines) > MOST_SURVIVORS else ""
    return ["### Edited tests", f"{sentence}.", _list(lines[:MOST_SURVIVORS]), more] if sentence else []


def _list(lines: list[str]) -> str:
    return "\n".join(f"- {_with_code(line)}" for line in lines)


def _with_code(text: str) -> str:
    """What stands between two backticks is code."""
    pieces = re.split("`([^`]+)`", text)
    return "".join(_code(piece) if place % 2 else _prose(piece) for place, piece in enumerate(pieces))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _code(text: str) -> str:
    padding = " " if "`" in text else ""
    return _fence(text) + padding + printable(text) + padding + _fence(text)


def _fence(text: str) -> str:
    return "`" * (1 + max(map(len, re.findall("`+", text)), default=0))


def _prose(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>&|~$:]|(?<=www)\.", r"\\\g<0>", printable(text), flags=re.IGNORECASE)
    # GitHub makes mentions and references out of escaped text too. An invisible word joiner stops it.
    return re.sub("[@#]", r"\g<0>&#8288;", escaped)
