"""`plan.csv`: the mutants that a run covers, their clusters and their representatives."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pitbridge.errors import UsageError
from pitbridge.export.stored import Export
from pitbridge.reports.tables import read_table, write_table
from pitbridge.selection.plan import Plan

PLAN_FILE = "plan.csv"
PLAN_FORMAT = 1
_SELECT_AGAIN = "Run `pitbridge select` again."


@dataclass(frozen=True)
class StoredPlan:
    # All of the export's mutants, or those that --since chose. The plan has a row for each.
    mutants: pd.DataFrame
    plan: Plan
    method: str
    seed: int

    @property
    def representatives(self) -> list[int]:
        """By their numbers in the export."""
        return list(map(int, self.mutants["number"].to_numpy()[self.plan.draws]))


def write_plan(stored: StoredPlan, out: Path) -> None:
    table = pd.concat([stored.mutants[["key"]], stored.plan.table], axis=1)
    write_table(table.assign(method=str(stored.method), seed=stored.seed, format=PLAN_FORMAT), out / PLAN_FILE)


def read_plan(export: Export, out: Path) -> StoredPlan:
    path = out / PLAN_FILE
    if not path.exists():
        raise UsageError(f"{out} holds no plan", "Run `pitbridge select` first, with the same --out.")
    table = read_table(path, ["key", "method"])
    if table.empty or not {"key", "method", "seed", "format"} <= set(table) or set(table["format"]) != {PLAN_FORMAT}:
        raise UsageError(f"{path} is not a plan as this pitbridge writes them", _SELECT_AGAIN)
    rows = pd.Index(export.mutants["key"]).get_indexer(pd.Index(table["key"]))
    mutants, plan = export.mutants.iloc[rows].reset_index(drop=True), Plan.from_table(table)
    if (rows < 0).any() or table["key"].duplicated().any() or (plan.covered != (mutants["covering_tests"] > 0)).any():
        raise UsageError(f"{path} was made for another export", _SELECT_AGAIN)
    return StoredPlan(mutants, plan, table["method"].iloc[0], int(table["seed"].iloc[0]))
