"""Made-up runs. Their scores come from the real scoring code."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from pitbridge.model.explanation import Cause, Explanation, Location, Position, Span, TestPlace
from pitbridge.model.plan import Change
from pitbridge.model.summary import Summary
from pitbridge.reports.report import Report
from pitbridge.scoring import estimate, group_scores
from pitbridge.since.account import account_of
from pitbridge.store.plan_file import plan_from_table

MUTATORS = "org.pitest.mutationtest.engine.gregor.mutators."
CART_PATH = "core/src/main/java/shop/Cart.java"
CART_SOURCE = """package shop;

/* A cart,
   with a total. */
class Cart {
    int total(int price, int count) {
        return price * count;
    }
    boolean isFree(int total) {
        return total > 100;
    }
    int tax(int total) {
        return total / 5;
    }
}
"""
# Text that acts, instead of showing, in one format or another.
AWKWARD = "</script><img src=x id=planted> & \"q\" 'a' | `c` *e* [l](x) {0} @team #1 100% a,b::c \x00\x1b[31m\r\n=1+1 é"

KILLED, SURVIVED, PROVED, ACCEPTED, UNCOVERED, TIMED_OUT, UNSETTLED, GUESSED_ALIVE, GUESSED_DEAD = (
    f"{number:016x}" for number in range(0xA1, 0xAA)
)
LOST, LOST_BEFORE, STILL_KILLED, NOT_RUN, EXCUSED = (f"{number:016x}" for number in range(0xB1, 0xB6))


def mutant(key: str, status: str, **changes: object) -> dict[str, object]:
    return {
        "key": key,
        "module": "core",
        "class": "shop.Cart",
        "method": "total",
        "descriptor": "(II)I",
        "indexes": str(int(key, 16)),
        "blocks": "0",
        "mutator": MUTATORS + "MathMutator",
        "description": "Replaced integer multiplication with division",
        "opcode": 104,
        "source_path": CART_PATH,
        "source_file": "Cart.java",
        "line": 7,
        "covering_tests": 2,
        "cluster": int(key, 16),
        "representative": True,
        "status": status,
        "source": "run",
        "inferred_status": "",
        "killing_test": "",
        "note": "",
    } | changes


def inferred(key: str, guess: str, like: str, **changes: object) -> dict[str, object]:
    guessed = {"source": "inferred", "inferred_status": guess, "cluster": int(like, 16), "representative": False}
    return mutant(key, "", **guessed, **changes)


def report_of(
    project: Path,
    mutants: list[dict[str, object]],
    accepted: Mapping[str, str] | None = None,
    test_name: str = "shop.CartTest.addsUp(shop.CartTest)",
    **summary_changes: object,
) -> Report:
    results = pd.DataFrame(mutants, columns=list(mutant(KILLED, ""))).astype({"representative": bool})
    weights = results.groupby("cluster")["key"].transform("size") * results["representative"]
    plan = plan_from_table(results.assign(weight=weights, ordered=False))
    statuses = results["status"][results["source"] != "inferred"]
    score = estimate(plan, statuses)
    sources = results["source"].value_counts()
    figures = {
        **{name: getattr(score, name) for name in ("score", "low", "high", "exact", "test_strength")},
        **{name: int(sources.get(name, 0)) for name in ("uncovered", "proved", "reused")},
        "mutants": len(results),
        "executed": int(sources.get("run", 0)),
        "statuses": statuses.value_counts().to_dict(),
        "method": "balanced",
        "seed": 1,
        "executor": "warm",
        "seconds": 1.5,
    }

    def covering_tests(row: int) -> list[str]:
        return [
            test_name,
            *(f"shop.OtherTest.case{n}(shop.OtherTest)" for n in range(1, results["covering_tests"][row])),
        ]

    groups = group_scores(results, plan, statuses)
    return Report(project, results, Summary(**figures | summary_changes), groups, covering_tests, accepted or {})


def write_source(project: Path, path: str, text: str) -> None:
    (project / path).parent.mkdir(parents=True, exist_ok=True)
    (project / path).write_text(text, encoding="utf-8", newline="")


def shop(project: Path, **summary_changes: object) -> Report:
    """A sampled run with a mutant of every kind."""
    write_source(project, CART_PATH, CART_SOURCE)
    boundary = {"mutator": MUTATORS + "ConditionalsBoundaryMutator", "opcode": 164, "method": "isFree", "line": 10}
    elsewhere = {"module": "web", "class": "site.Page", "source_path": "web/src/main/java/site/Page.java"}
    mutants = [
        mutant(KILLED, "KILLED", killing_test="shop.CartTest.multiplies(shop.CartTest)", indexes="5 9", blocks="0 2"),
        mutant(SURVIVED, "SURVIVED"),
        mutant(PROVED, "SURVIVED", source="proved", **boundary),
        mutant(ACCEPTED, "SURVIVED", **boundary),
        mutant(UNCOVERED, "NO_COVERAGE", source="uncovered", line=13, cluster=-1, representative=False),
        mutant(TIMED_OUT, "TIMED_OUT", source="reused", **elsewhere),
        mutant(UNSETTLED, "STARTED", note="the worker crashed", **elsewhere),
        inferred(GUESSED_ALIVE, "SURVIVED", like=SURVIVED),
        inferred(GUESSED_DEAD, "KILLED", like=KILLED),
    ]
    return report_of(project, mutants, {ACCEPTED: "both sides cost the same"}, **summary_changes)


def explained(project: Path, replacement: str = "price / count", reason: str = "It gave `3`.") -> Report:
    """`shop`, in which the first survivor has a span and an explanation."""
    span = Span(Position(7, 15), Position(7, 28), "price * count", replacement)
    tests = [TestPlace("CartTest.addsUp", "core/src/test/java/shop/CartTest.java", 12)]
    return replace(
        shop(project),
        locate=lambda row: Location(span, 1, 1) if row["key"] == SURVIVED else Location(),
        explanations={SURVIVED: Explanation(Cause.NOT_CHECKED, reason, True, tests)},
    )


def survivor_gate(found: int, decision: str = "failed") -> dict[str, object]:
    """The summary's fields for `--max-survivors 0`."""
    gate = {"kind": "survivors", "name": "", "limit": 0, "value": found, "decision": decision}
    return {"gates": [gate], "gate": decision, "max_survivors": 0}


def baseline(new: Sequence[str], fixed: Sequence[str]) -> dict[str, object]:
    return {"change": -2.0, "low": -2.0, "high": -2.0, "exact": True, "new_survivors": new, "fixed_survivors": fixed}


def with_old_code(report: Report, mutants: list[dict[str, object]], reference: str = "main") -> Report:
    """As a run with `--since`, in which edited tests bring in `mutants`."""
    first = len(report.results)
    old_code = pd.DataFrame(mutants, index=range(first, first + len(mutants)))
    since = account_of(Change(reference, "abcdef012", old_code, []), old_code, report.accepted, report.locate)
    return replace(
        report,
        summary=replace(report.summary, since=since),
        old_code=old_code,
        covering_tests=lambda row: report.covering_tests(row) if row < first else ["CartTest.adds", "CartTest.taxes"],
    )


def pull_request(project: Path) -> Report:
    """A run with `--since` and `--baseline` that fails `--max-survivors`, with a mutant for each term of its sum."""
    write_source(project, CART_PATH, CART_SOURCE)
    uncovered = {"source": "uncovered", "line": 10, "cluster": -1, "representative": False, "covering_tests": 0}
    mutants = [
        mutant(KILLED, "KILLED"),
        mutant(SURVIVED, "SURVIVED"),
        mutant(PROVED, "SURVIVED", source="reused"),
        mutant(UNCOVERED, "NO_COVERAGE", **uncovered),
        mutant(ACCEPTED, "NO_COVERAGE", **uncovered, **{"class": "shop.Debug"}),
        mutant(UNSETTLED, "STARTED", note="the worker crashed"),
    ]
    old = {"line": 13, "method": "tax", "class": "shop.Tax", "edited_test": "CartTest.taxes", "was_undetected": False}
    old_code = [
        mutant(LOST_BEFORE, "SURVIVED", **old | {"was_undetected": True}),
        mutant(LOST, "SURVIVED", **old),
        mutant(STILL_KILLED, "KILLED", **old),
        mutant(NOT_RUN, "", source="", **old),
        mutant(EXCUSED, "SURVIVED", **old),
    ]
    accepted = {ACCEPTED: "only for debugging", EXCUSED: "rounds alike"}
    report = report_of(project, mutants, accepted, baseline=baseline([SURVIVED], [KILLED]), **survivor_gate(4))
    return with_old_code(report, old_code)


def awkward(project: Path) -> Report:
    """A run in which every text that a project controls is `AWKWARD`."""
    path = "src/a b,c:%20 <i>&#.java"
    write_source(project, path, f'String s = "{AWKWARD}"; // <!--\n')
    texts = {"source_path": path, "line": 1, "mutator": "own.Odd<b>Mutator", "module": "a/b <u>", "class": "p.<i>C"}
    texts |= dict.fromkeys(["method", "description", "note"], AWKWARD)
    mutants = [
        mutant(KILLED, "KILLED", killing_test=AWKWARD + "\ud800", **texts),
        mutant(SURVIVED, "SURVIVED", **texts),
        mutant(ACCEPTED, "SURVIVED", **texts),
    ]
    return report_of(project, mutants, {ACCEPTED: AWKWARD}, test_name=AWKWARD, dropped_tests=[AWKWARD], notes=[AWKWARD])
