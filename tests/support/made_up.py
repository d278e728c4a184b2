"""Made-up projects whose every verdict is known, for the tests of selection, scoring and comparison."""

import numpy as np
import pandas as pd

from pitbridge.comparison.replay import Population
from pitbridge.model.plan import Plan
from pitbridge.scoring import estimate
from pitbridge.selection.options import Goal, Selection
from pitbridge.selection.rounds import Rounds
from pitbridge.store.plan_file import plan_from_table

PACKAGE = "org.pitest.mutationtest.engine.gregor.mutators."
OPCODES = {"NegateConditionalsMutator": 153, "MathMutator": 96, "VoidMethodCallMutator": 182}


def mutants_of(count: int, *, uncovered: float = 0.1, harmless: float = 0.03, seed: int = 0) -> pd.DataFrame:
    """Ten mutants to a method, a hundred to a class. A harmless one is covered, but infects no test."""
    random = np.random.default_rng(seed)
    number = np.arange(count)
    operators = random.choice(list(OPCODES), count)
    covering = np.where(random.random(count) < uncovered, 0, random.integers(1, 20, count))
    columns = {
        "key": [random.bytes(8).hex() for _ in number],
        "module": "shop",
        "class": [f"shop.part{one // 200}.Class{one // 100}" for one in number],
        "method": [f"method{one // 10}" for one in number],
        "descriptor": "()I",
        "indexes": number.astype(str),
        "mutator": [PACKAGE + operator for operator in operators],
        "opcode": [OPCODES[operator] for operator in operators],
        "line": number // 2 + 1,
        "block": number // 4 + 1,
        "return_type": "int",
        "local_variables": number // 10 % 4,
        "in_try_catch": False,
        "in_finally": False,
        "distance": random.integers(1, 9, count),
        "covering_tests": covering,
        "infecting_tests": np.where(random.random(count) < harmless, 0, covering),
        "reached": covering * 3,
        "test_set": (number // 10).astype(str),
        "steps": covering * 100,
        "test_seconds": random.random(count),
    }
    return pd.DataFrame(columns)


def statuses_of(mutants: pd.DataFrame, survives=None) -> pd.Series:
    """Unless told otherwise, most mutants of every fifth method survive, a few others, and all harmless ones."""
    if survives is None:
        weak = mutants.index // 10 % 5 == 0
        luck = np.random.default_rng(1).random(len(mutants))
        survives = (luck < np.where(weak, 0.9, 0.03)) | (mutants["infecting_tests"] == 0)
    statuses = pd.Series(np.where(survives, "SURVIVED", "KILLED"), index=mutants.index)
    return statuses.mask(mutants["covering_tests"] == 0, "NO_COVERAGE")


def covered_of(mutants: pd.DataFrame) -> pd.DataFrame:
    return mutants[mutants["covering_tests"] > 0]


def population_of(mutants: pd.DataFrame, statuses: pd.Series) -> Population:
    covered = covered_of(mutants)
    return Population(covered["key"].tolist(), np.asarray(statuses[covered.index] == "KILLED"), len(mutants))


def plan_of(mutants: pd.DataFrame, share: float, **selection) -> Plan:
    return Rounds(mutants, Selection(**selection), Goal(share=share)).next_plan(None)


def run(mutants: pd.DataFrame, statuses: pd.Series, goal: Goal, **selection):
    """Every round's plan, the last estimate, and the gate's decision."""
    rounds = Rounds(mutants, Selection(**selection), goal)
    plans, result = [], None
    while (plan := rounds.next_plan(result)) is not None:
        plans.append(plan)
        result = estimate(plan, statuses[plan.draws])
    return plans, result, rounds.gate


def plan_by_hand(clusters: list[int], drawn: list[int]) -> Plan:
    table = pd.DataFrame({"cluster": clusters, "ordered": False})
    table["representative"] = table.index.isin(drawn)
    groups = table.groupby("cluster")["representative"]
    table["weight"] = (groups.transform("size") / groups.transform("sum")).where(table["representative"], 0)
    return plan_from_table(table)
