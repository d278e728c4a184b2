"""Groups undetected mutants that one kind of test, or one entry among the accepted, would deal with."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from pitbridge.model.explanation import Span
from pitbridge.model.mutants import Mutant, ResultTable, mutant_rows
from pitbridge.model.verdict import UNDETECTED, Source, Status
from pitbridge.text.names import short_method_name
from pitbridge.text.operators import operator_name, replaced_call, returned_instead, value_in_words

FEWEST_REPEATS = 3
LONGEST_SNIPPET = 48


Row = TypeVar("Row", bound=Mutant)


class Group(NamedTuple, Generic[Row]):
    # Such as "45 removed calls to `checkNotNull`".
    title: str
    mutants: list[Row]


def grouped(mutants: Iterable[Row], span_of: Callable[[Mutant], Span | None]) -> list[Group[Row]]:
    """Each stands where its first mutant stood. A mutant that is like no others is a group without a title."""

    def same_change(mutant: Mutant) -> str:
        if operator_name(mutant["mutator"]) == "VoidMethodCall":
            return f"removed calls to `{replaced_call(mutant['description']).rpartition('.')[2]}`"
        span = span_of(mutant)
        if span and (value := returned_instead(mutant["description"])):
            returned = " ".join(span.original.removeprefix("return ").removesuffix(";").split())
            return f"mutants that return {value_in_words(value)} in place of `{_around(returned, 0)}`"
        return f"changes of {edit_in_brief(span)}" if span and span.replacement else ""

    def same_method(mutant: Mutant) -> str:
        name = short_method_name(mutant["class"], mutant["method"])
        return "" if mutant["covering_tests"] else f"mutants that no test reaches in {name}"

    groups, rest = [], list(mutants)
    places = {mutant["key"]: place for place, mutant in enumerate(rest)}
    for title_of in (same_change, same_method):
        titles, by_title = list(map(title_of, rest)), defaultdict(list)
        for title, mutant in zip(titles, rest, strict=True):
            by_title[title].append(mutant)
        repeats = {title: each for title, each in by_title.items() if title and len(each) >= FEWEST_REPEATS}
        groups += [Group(f"{len(each):,} {title}", each) for title, each in repeats.items()]
        rest = [mutant for title, mutant in zip(titles, rest, strict=True) if title not in repeats]
    groups += [Group("", [each]) for each in rest]
    return sorted(groups, key=lambda group: places[group.mutants[0]["key"]])


def edit_in_brief(span: Span) -> str:
    """Such as "`a < b` to `a <= b`". Of a long expression, the part that changes."""
    before, after = (" ".join(each.split()) for each in (span.original, span.replacement or ""))
    if max(len(before), len(after)) > LONGEST_SNIPPET:
        pairs = enumerate(zip(before, after, strict=False))
        start = next((place for place, (one, other) in pairs if one != other), min(len(before), len(after)))
        before, after = (_around(each, start) for each in (before, after))
    return f"`{before}` to `{after}`"


def unchecked_methods(results: ResultTable) -> list[Group[Mutant]]:
    """Methods that tests run, and in which every mutant is known to go undetected. The largest first."""
    is_undetected = (results["source"] != Source.INFERRED) & results["status"].isin(UNDETECTED)
    method = [results[column] for column in ("module", "class", "method", "descriptor")]
    has_survivor = (results["status"] == Status.SURVIVED).groupby(method).transform("any")
    rows = results[is_undetected.groupby(method).transform("all") & has_survivor]
    found: dict[tuple[str, ...], list[Mutant]] = defaultdict(list)
    for mutant in mutant_rows(rows):
        found[mutant["module"], mutant["class"], mutant["method"], mutant["descriptor"]].append(mutant)
    groups = (Group(short_method_name(owner, name), mutants) for (_, owner, name, _), mutants in found.items())
    return sorted(groups, key=lambda group: -len(group.mutants))


def _around(text: str, place: int) -> str:
    start = max(min(place - LONGEST_SNIPPET // 2, len(text) - LONGEST_SNIPPET), 0)
    end = start + LONGEST_SNIPPET
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
