"""`plan.csv`: the mutants that a run covers, their clusters and their representatives."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pitbridge.errors import UsageError
from pitbridge.export.stored import Export
from pitbridge.reports.tables import is_whole, read_table, with_row_count, write_table
from pitbridge.selection.plan import Plan
from pitbridge.settings import ExecutorKind
from pitbridge.summary import stated_mutants

PLAN_FILE = "plan.csv"
# Format 1 lacks the count of rows.
PLAN_FORMAT = 2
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


def as_planned(mutants: pd.DataFrame, executor: ExecutorKind) -> pd.DataFrame:
    """The build takes nobody's word on what its tests reach, so there every mutant counts as covered."""
    if executor != ExecutorKind.BUILD:
        return mutants
    return mutants.assign(covering_tests=mutants["covering_tests"].clip(lower=1))


def write_plan(stored: StoredPlan, out: Path) -> None:
    table = pd.concat([stored.mutants[["key"]], stored.plan.table], axis=1)
    table = table.assign(method=str(stored.method), seed=stored.seed, format=PLAN_FORMAT)
    write_table(with_row_count(table), out / PLAN_FILE)


def read_plan(export: Export, out: Path, twins: Sequence[Path] = ()) -> StoredPlan:
    """`twins` are folders that hold the same plan."""
    path = out / PLAN_FILE
    if not path.exists():
        raise UsageError(f"{out} holds no plan", "Run `pitbridge select` first, with the same --out.")
    table = read_table(path, ["key", "method", "seed"])
    elsewhere = [len(read_table(each / PLAN_FILE, [])) for each in twins[:1]]
    if not is_whole(table, [len(export.mutants), stated_mutants(out), *elsewhere]):
        raise UsageError(f"{path} is incomplete: it was cut short, or rows were removed", _SELECT_AGAIN)
    is_plan = {"key", "method", "seed", "format"} <= set(table)
    if not is_plan or not set(table["format"]) <= {1, PLAN_FORMAT} or not table["seed"].str.fullmatch(r"-?\d+").all():
        raise UsageError(f"{path} is not a plan as this pitbridge writes them", _SELECT_AGAIN)
    rows = pd.Index(export.mutants["key"]).get_indexer(pd.Index(table["key"]))
    mutants, plan = export.mutants.iloc[rows].reset_index(drop=True), Plan.from_table(table)
    if (rows < 0).any() or table["key"].duplicated().any() or not _fits(plan, mutants):
        raise UsageError(f"{path} was made for another export", _SELECT_AGAIN)
    return StoredPlan(mutants, plan, table["method"].iloc[0], int(table["seed"].iloc[0]))


def _fits(plan: Plan, mutants: pd.DataFrame) -> bool:
    return bool(plan.covered.all() or (plan.covered == (mutants["covering_tests"] > 0)).all())
