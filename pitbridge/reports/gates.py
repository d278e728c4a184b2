"""Gates and `--since` in words, as every report for people has them."""

from typing import Any

from pitbridge.model.summary import Summary
from pitbridge.model.verdict import UNDETECTED, Status
from pitbridge.reports.report import Report
from pitbridge.text.figures import counted, percent

_OUTCOMES = {Status.SURVIVED: "survives", Status.NO_COVERAGE: "is not covered"}


def score_title(summary: Summary) -> str:
    if not summary.since:
        return "Mutation score"
    reference, base = summary.since["reference"], summary.since["base"][:7]
    return f"Mutation score of the statements changed since {reference}" + (
        "" if reference.startswith(base) else f" ({base})"
    )


def gate_sentence(summary: Summary) -> str:
    if any(gate["kind"] not in ("score", "survivors") for gate in summary.gates):
        return f"Gate {summary.gate}"
    limits = [] if summary.fail_under is None else [f"{summary.fail_under:g}%"]
    if summary.max_survivors is not None:
        limits.append(counted(summary.max_survivors, "survivor"))
    return f"Gate at {' and '.join(limits)}: {summary.gate}" if summary.gate else ""


def gate_lines(report: Report) -> list[str]:
    gates = report.summary.gates
    return [f"{gate['decision'].capitalize()}: {asked_for(gate)}{_found(gate, report)}" for gate in gates]


def counted_survivors(report: Report) -> dict[str, list[str]]:
    """The keys that `--max-survivors` counts, by the words for each term of its sum."""
    return {
        "survived": report.findings["key"].tolist(),
        "not covered": report.uncovered["key"].tolist(),
        "in old code of edited tests": [
            each["key"]
            for each in old_code_undetected(report.summary)
            if each["status"] in UNDETECTED and not each["was_undetected"]
        ],
    }


def old_code_undetected(summary: Summary) -> list[dict[str, Any]]:
    """The mutants of edited tests that are neither detected, accepted nor equivalent."""
    rows = summary.since["undetected"] if summary.since else []
    return [each for each in rows if not each["accepted"] and not each.get("equivalent")]


def asked_for(gate: dict[str, Any]) -> str:
    limit = gate["limit"]
    return {
        "score": f"a score of at least {limit:g}%",
        "strength": f"a test strength of at least {limit:g}%",
        "part": f"a score of at least {limit:g}% in {gate['name']}",
        "survivors": f"at most {counted(int(limit), 'survivor')}",
        "ratchet": "no drop against the baseline",
    }[gate["kind"]]


def _found(gate: dict[str, Any], report: Report) -> str:
    summary = report.summary
    if (value := gate["value"]) is None:
        return " (no mutant was judged)"
    if gate["kind"] == "survivors":
        terms = " + ".join(f"{len(keys):,} {words}" for words, keys in counted_survivors(report).items() if keys)
        doubt = "; mutants without a verdict may add to that" if gate["decision"] == "undecided" else ""
        return f" ({value:,} found{terms and f': {terms}'}{doubt})"
    if gate["kind"] != "ratchet":
        return f" ({'' if summary.exact else 'about '}{percent(value)})"
    if not summary.baseline or summary.baseline["exact"]:
        return f" ({value:+.2f} points, exact)"
    if gate["decision"] == "failed":
        return f" (about {value:+.1f} points; samples show a drop that is not there at most 2.5% of the time)"
    return f" (about {value:+.1f} points; these samples can hide a drop of {max(-summary.baseline['low'], 0):.1f})"


def old_code_findings(summary: Summary) -> tuple[str, list[str]]:
    """A sentence on the code that edited tests reach, and a line for each undetected mutant. Empty if there is none."""
    if not summary.since or not summary.since["old_mutants"]:
        return "", []
    rows = old_code_undetected(summary)
    before = sum(each["was_undetected"] for each in rows)
    sentence = (
        f"Edited or deleted tests bring in {counted(summary.since['old_mutants'], 'mutant')} of old code, "
        f"which the score leaves out. {len(rows):,} of them {'is' if len(rows) == 1 else 'are'} not detected"
    )
    lines = [
        f"{each['place']}  {each['change']}, in {each['method']}, {_OUTCOMES.get(each['status'], 'has no verdict')}"
        f"{', as before' if each['was_undetected'] else ''}; from {each['edited_test']}  [{each['key']}]"
        for each in rows
    ]
    return sentence + (f", {before:,} as before the change" if before else ""), lines
