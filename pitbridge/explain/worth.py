"""Ranks undetected mutants by how likely a maintainer is to want a test for them. Every report has this order."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple, TypeVar

from pitbridge.bytecode.side_issues import has_logic, side_issue
from pitbridge.model.explanation import Cause, Explanation
from pitbridge.model.listing import Access, Method
from pitbridge.model.mutants import Mutant
from pitbridge.text.operators import operator_name, returned_instead

# A change that this many tests meet and none notices is seldom one that a test could notice.
MANY_TESTS = 20

Row = TypeVar("Row", bound=Mutant)


class Rank(IntEnum):
    UNCHECKED_RESULT = auto()
    PLAIN_RESULT = auto()
    UNCHECKED_STEP = auto()
    MISSING_INPUT = auto()
    # Its callers often make up for a change there, or never give it the input that would show one.
    IN_INNER_METHOD = auto()
    MET_BY_MANY_TESTS = auto()
    UNCOVERED = auto()
    UNNOTICEABLE = auto()
    SIDE_ISSUE = auto()
    UNCOVERED_SIDE_ISSUE = auto()


class Worth(NamedTuple):
    rank: Rank = Rank.UNCHECKED_STEP
    # Empty unless it is ranked low.
    why_low: str = ""


def worth_of(mutant: Mutant, method: Method | None, explanation: Explanation | None = None) -> Worth:
    is_covered, infected = mutant["covering_tests"] > 0, mutant["infecting_tests"]
    if issue := side_issue(mutant, method):
        return Worth(Rank.SIDE_ISSUE if is_covered else Rank.UNCOVERED_SIDE_ISSUE, issue)
    if not is_covered:
        return Worth(Rank.UNCOVERED)
    reaches_a_test = explanation is not None and explanation.cause == Cause.NOT_CHECKED
    operator = operator_name(mutant["mutator"])
    if not reaches_a_test and operator == "ConditionalsBoundary" and infected:
        return Worth(Rank.UNNOTICEABLE, "tests reach the boundary, and notice no difference")
    if not reaches_a_test and method and method.access is not None and not method.has(Access.PUBLIC | Access.PROTECTED):
        return Worth(Rank.IN_INNER_METHOD)
    if reaches_a_test or returned_instead(mutant["description"]):
        return Worth(Rank.UNCHECKED_RESULT if method is None or has_logic(method) else Rank.PLAIN_RESULT)
    if not infected:
        return Worth(Rank.MISSING_INPUT)
    # A removed call counts as met by every test that makes it, even a check that passes in all of them.
    return Worth(Rank.MET_BY_MANY_TESTS if infected >= MANY_TESTS else Rank.UNCHECKED_STEP)


def by_worth(mutants: Iterable[Row], worth: Callable[[Mutant], Worth]) -> list[Row]:
    """Methods take turns, since one new test often detects all the mutants of a method."""
    turns: Counter[tuple[str, str, Rank]] = Counter()
    placed = []
    for place, mutant in enumerate(sorted(mutants, key=lambda each: (each["source_path"], each["line"]))):
        rank = worth(mutant).rank
        turns[kind := (mutant["class"], mutant["method"], rank)] += 1
        is_repeat = rank < Rank.UNCOVERED and turns[kind] > 1
        placed.append(((max(rank, Rank.MET_BY_MANY_TESTS) if is_repeat else rank, turns[kind], rank, place), mutant))
    return [mutant for _, mutant in sorted(placed, key=lambda each: each[0])]
