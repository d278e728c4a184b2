"""Executions for the tests, from the papers' worked examples and from made-up programs."""

import random
from collections import Counter

from pitbridge.triage.executions import Counts, Executions

# The triangle program of Almaghairbe and Roper, table 1: three sides, and the initial of the answer.
_TRIANGLES = """
0 1301 1 x, 1108 1 1 x, 1 0 -665 x, 1 1 0 x, 582 582 582 e, 1 1088 15 x, 1 2 450 x, 1663 1088 823 s, 1187 1146 1 x,
1640 1640 1956 i, 784 784 1956 x, 1 450 1 x, 1146 1 1146 i, 1640 1956 1956 i, -1 1 1 x, 1 -1 1 x, 1 2 3 s, 2 3 1 s,
3 1 2 s, 1 1 2 x, 1 2 1 x, 2 1 1 x, 1 1 1 e, 0 1 1 x, 1 0 1 x, 1 2 -1 x, 1 1 -1 x, 0 0 0 x, 3 2 5 s, 5 9 2 x,
7 4 3 s, 3 8 3 x, 7 3 3 x, 1108 1 1 i, 1108 2 2 i
"""
_ANSWERS = {"x": "INVALID", "e": "EQUILATERAL", "s": "SCALENE", "i": "ISOSCELES"}


def executions(size, *, inputs=None, outputs=None, traces=None, predicates=None, **counts):
    """Named T1, T2 and so on. Each of `counts` is a list with a dictionary for each execution."""
    traces = traces or [()] * size
    tables = {"method_calls": map(Counter, traces)} | counts
    return Executions(
        ids=[f"T{number + 1}" for number in range(size)],
        inputs=inputs or [""] * size,
        outputs=outputs or [""] * size,
        traces=traces,
        predicates=Counts.of_rows(dict.fromkeys(each, 1) for each in predicates or [()] * size),
        **{
            name: Counts.of_rows(tables.get(name, [{}] * size))
            for name in ("method_calls", "class_calls", "reads", "writes", "measures")
        },
    )


def triangles():
    sides, answers = zip(*(each.strip().rsplit(" ", 1) for each in _TRIANGLES.split(",")), strict=True)
    return executions(35, inputs=sides, outputs=[_ANSWERS[answer] for answer in answers])


def five_tests():
    """The example of Zheng, Lyu and Xie, figure 1."""
    return executions(5, predicates=[["P2", "P4"], ["P2", "P3"], ["P1", "P4"], ["P1", "P4"], ["P1", "P3"]])


def orders(size=300):
    """A shop's correct answers, each with an id of its own, as arguments for `executions`."""
    draw = random.Random(5)
    answers = {"buy": "paid", "quote": "offered"}
    actions = [draw.choice(["buy", "quote"]) for _ in range(size)]
    return {
        "inputs": [f"{action} {draw.randint(1, 9)}" for action in actions],
        "outputs": [
            f"order {draw.getrandbits(48):012x} {answers[action]} total {draw.randint(10, 900)}" for action in actions
        ],
        "traces": [("parse", "price", *(["charge"] if action == "buy" else []), "reply") for action in actions],
        "measures": [{"millis": draw.uniform(20, 60)} for _ in actions],
    }


def ranked_ids(of, ranking):
    return [of.ids[each] for each in ranking.order]


def clusters_of(of, ranking):
    """Smallest first."""
    return [
        {name for name, cluster in zip(of.ids, ranking.clusters, strict=True) if cluster == number}
        for number in range(ranking.clusters.max() + 1)
    ]
