"""The list of undetected mutants, for the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pitbridge.explain.repeats import Group
from pitbridge.model.mutants import Mutant, file_and_line
from pitbridge.model.verdict import SURVIVED_BEFORE, Status, Verdict
from pitbridge.reports.excerpts import change_in_brief, ranked_low
from pitbridge.reports.shown import ShownMutant
from pitbridge.text.figures import counted
from pitbridge.text.names import short_method_name
from pitbridge.text.printable import printable

_WORDS = {Status.SURVIVED: "survived", Status.NO_COVERAGE: "not covered", Status.STARTED: "without a verdict"}


class Unlisted(NamedTuple):
    """How many mutants a list leaves out, for each reason."""

    accepted: int
    equivalent: int
    not_run: int


def list_text(listed: Sequence[ShownMutant], groups: Sequence[Group[Mutant]], unlisted: Unlisted) -> str:
    return "\n".join(map(printable, _lines(listed, groups, unlisted)))


def _lines(listed: Sequence[ShownMutant], groups: Sequence[Group[Mutant]], unlisted: Unlisted) -> Iterator[str]:
    by_key = {each.mutant["key"]: each for each in listed}
    for title, mutants in groups:
        yield from [f"  {title}:"] * bool(title)
        for shown in (by_key[each["key"]] for each in mutants):
            yield "  " * bool(title) + mutant_line(shown) + (ranked_low(shown.worth) if shown.worth else "")
    yield from [""] * bool(listed)
    kinds = Counter(_in_words(each.verdict) for each in listed if each.verdict)
    counts = ", ".join(f"{kinds[words]:,} {words}" for words in (*_WORDS.values(), SURVIVED_BEFORE) if kinds[words])
    yield f"{counted(len(listed), 'undetected mutant')}{f': {counts}' if counts else ''}."
    if kinds[SURVIVED_BEFORE]:
        yield "That change may have killed some of them. --run judges them again."
    if unlisted.accepted:
        yield f"Not listed: {unlisted.accepted:,} accepted."
    if unlisted.equivalent:
        yield f"Not listed: {unlisted.equivalent:,} proved equivalent."
    if unlisted.not_run:
        yield f"Not listed: {counted(unlisted.not_run, 'mutant')} not run on the present code. --run measures them."
    if listed:
        yield "`pitbridge show KEY` says why one is not detected, and which test to extend."


def mutant_line(shown: ShownMutant) -> str:
    mutant, verdict = shown.mutant, shown.verdict
    mark = f" ({_in_words(verdict)})" if verdict and verdict.status in (Status.NO_COVERAGE, Status.STARTED) else ""
    change, method = change_in_brief(mutant, shown.location), short_method_name(mutant["class"], mutant["method"])
    return f"  {mutant['key']}  {file_and_line(mutant)}  {change}, in {method}{mark}"


def _in_words(verdict: Verdict) -> str:
    return SURVIVED_BEFORE if verdict.note == SURVIVED_BEFORE else _WORDS[verdict.status]
