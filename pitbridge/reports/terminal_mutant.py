"""One mutant, for the terminal."""

from collections.abc import Iterator

from rich.text import Text

from pitbridge.model.mutants import file_and_line
from pitbridge.model.verdict import DETECTED, SURVIVED_BEFORE, Source, Status
from pitbridge.reports.excerpts import change_in_words, excerpt
from pitbridge.reports.shown import ShownMutant
from pitbridge.text.figures import counted
from pitbridge.text.names import short_method_name, short_test_name
from pitbridge.text.printable import printable

MOST_TESTS_LISTED = 5
MOST_REPRESENTATIVES_LISTED = 3
STATUS_WORDS = {
    Status.KILLED: "killed",
    Status.TIMED_OUT: "timed out",
    Status.MEMORY_ERROR: "ran out of memory",
    Status.RUN_ERROR: "crashed the JVM",
    Status.NON_VIABLE: "could not be loaded",
    Status.SURVIVED: "survived",
    Status.STARTED: "got no verdict",
}
_HOW_KNOWN = {
    Source.RUN: "run just now",
    Source.REUSED: "measured by an earlier run",
    Source.PROVED: "proved: it changes no value or branch in any of its tests",
    Source.UNCOVERED: "no test reaches it",
}
_STYLES = {"-": "red", "+": "green", " ": "dim"}


def mutant_text(shown: ShownMutant) -> Text:
    return Text("\n").join([brief_mutant_text(shown), *(Text(printable(line)) for line in _facts(shown))])


def brief_mutant_text(shown: ShownMutant) -> Text:
    """Its diff and its reason."""
    mutant, verdict = shown.mutant, shown.verdict
    outcome = "not run" if verdict is None else STATUS_WORDS.get(verdict.status, "not covered")
    method = short_method_name(mutant["class"], mutant["method"])
    accepted = ", accepted" if shown.accepted and not (verdict and verdict.status in DETECTED) else ""
    accepted += ", equivalent" if shown.equivalent else ""
    lines = [(f"{file_and_line(mutant)}, in {method}: {outcome}{accepted}  [{mutant['key']}]", "bold")]
    for sign, number, text in excerpt(mutant["line"], shown.location, shown.lines):
        lines.append((f"{number or '':>6} {sign.replace('^', ' ')} {text}", _STYLES.get(sign, "")))
    lines += [(line, "") for line in _reason(shown)]
    return Text("\n").join(Text(printable(line), style) for line, style in lines)


def _reason(shown: ShownMutant) -> Iterator[str]:
    if explanation := shown.explanation:
        yield explanation.text
        for place, test in enumerate(explanation.tests):
            yield f"{'' if place else 'Extend':9}{test.name}  {test.place}".rstrip()


def _facts(shown: ShownMutant) -> Iterator[str]:
    verdict, span, explanation, tests = shown.verdict, shown.location.span, shown.explanation, shown.covering_tests
    yield f"Change   {change_in_words(shown.mutant, shown.location)}, in {shown.mutant['source_path']}"
    if span and span.caveat:
        yield f"Caveat   {span.caveat}"
    yield f"Verdict  {_verdict(shown)}"
    if verdict and verdict.killing_test:
        yield f"Killer   {short_test_name(verdict.killing_test)}"
    if shown.equivalent:
        yield f"Proof    no test can detect it, because {shown.equivalent}"
    elif verdict and verdict.note:
        yield f"Note     {verdict.note}"
    if shown.worth and shown.worth.why_low and not shown.equivalent:
        yield f"Rank     low: {shown.worth.why_low}"
    if shown.accepted:
        yield f"Accepted {shown.accepted}"
    if (cluster := shown.cluster) and cluster["size"] > 1:
        keys = cluster["representatives"]
        named = ", ".join(keys) if len(keys) <= MOST_REPRESENTATIVES_LISTED else f"{len(keys):,} of them"
        yield f"Cluster  {cluster['number']}: {counted(cluster['size'], 'mutant')}, represented by {named}"
    listed = [] if explanation and explanation.tests else tests[:MOST_TESTS_LISTED]
    if tests:
        yield f"Covered by {counted(len(tests), 'test')}" + ("; --json lists all" if len(tests) > len(listed) else "")
    yield from (f"    {short_test_name(name)}" for name in listed)
    if suggestion := shown.suggestion:
        yield f"Suggested for {suggestion.path}{'' if suggestion.is_new_test else f', in {suggestion.test}'}:"
        yield from (f"    {line}" for line in suggestion.code.split("\n"))
    if shown.worth and not shown.equivalent and not shown.accepted:
        verb = "prints that as a patch" if suggestion else "tries to write the test"
        yield f"`pitbridge suggest {shown.mutant['key']}` {verb}."


def _verdict(shown: ShownMutant) -> str:
    if (verdict := shown.verdict) is None:
        guess = (shown.cluster or {}).get("inferred_status")
        suggests = f". Its cluster suggests {guess}" if guess else ""
        return f"none: it has not been run on the present code{suggests}. --run measures it"
    if verdict.note == SURVIVED_BEFORE:
        return "none: it has not been run on the present code. --run measures it"
    if verdict.status == Status.STARTED:
        return "none: it was tried without a result"
    return f"{verdict.status} ({_HOW_KNOWN[verdict.source]})"
