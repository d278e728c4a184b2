import pytest

from pitbridge.explain.worth import Rank, by_worth, worth_of
from pitbridge.model.listing import Instruction, Method

RETURNS_NULL = "replaced return value with null for A::f"


def mutant(key="", method="total", operator="Math", position=0, description="", infected=1, covered=1):
    counts = {"covering_tests": covered, "infecting_tests": infected}
    place = {"class": "A", "method": method, "source_path": "A.java", "line": 1, "indexes": str(position)}
    return {"key": key, "mutator": f"{operator}Mutator", "description": description, **place, **counts}


def code(*steps):
    return Method("f", "()I", [Instruction(at, opcode, 1, [], *rest) for at, (opcode, *rest) in enumerate(steps)], [])


@pytest.mark.parametrize(
    ("row", "method", "words"),
    [
        (mutant(method="toString"), None, "toString"),
        (mutant(method="lambda$hashCode$0"), None, "hash codes"),
        (mutant(), code((96,), (185, "debug", "(I)V", "a/Log")), "logging"),
        (
            mutant(position=1),
            code((187, "", "", "a/BadException"), (96,), (183, "<init>", "(I)V", "a/BadException")),
            "message",
        ),
        (mutant(), code((96,), (183, "<init>", "(I)V", "java/util/ArrayList")), "capacity"),
        (mutant(), code((96,), (181, "cachedTotal", "I", "A")), "cache"),
        (
            mutant(position=1),
            code(
                (25, "", "", "", 1), (184, "checkNotNull", "(La;)V", "B"), (25, "", "", "", 1), (182, "g", "()I", "a")
            ),
            "null check",
        ),
    ],
)
def test_side_issues_are_ranked_low_with_a_reason(row, method, words):
    worth = worth_of(row, method)

    assert worth.rank == Rank.SIDE_ISSUE
    assert words in worth.why_low


def test_a_logarithm_is_no_logging():
    assert worth_of(mutant(), code((96,), (184, "log", "(D)D", "java/lang/Math"))).why_low == ""


@pytest.mark.parametrize(
    ("access", "rank"), [(1, Rank.PLAIN_RESULT), (2, Rank.IN_INNER_METHOD), (8, Rank.IN_INNER_METHOD)]
)
def test_what_callers_can_see_comes_before_an_inner_method(access, rank):
    method = Method("f", "()I", code((176,)).code, [], access)

    assert worth_of(mutant(description=RETURNS_NULL), method).rank == rank


def test_unchecked_results_come_first_and_methods_take_turns():
    rows = [
        mutant("text", "toString"),
        mutant("uncovered", covered=0, infected=0),
        mutant("boundary met", "max", "ConditionalsBoundary"),
        mutant("boundary missed", "fee", "ConditionalsBoundary", infected=0),
        mutant("result", description=RETURNS_NULL),
        mutant("same method", description=RETURNS_NULL),
        mutant("step", "tax"),
    ]

    order = [each["key"] for each in by_worth(rows, lambda row: worth_of(row, None))]

    assert order == ["result", "step", "boundary missed", "same method", "uncovered", "boundary met", "text"]
