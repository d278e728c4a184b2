"""`plan.csv`: the mutants that a run covers, their clusters and their representatives."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pitbridge.model.mutants import MutantTable, is_covered
from pitbridge.model.plan import PLAN_COLUMNS, Plan, StoredPlan
from pitbridge.runtime.errors import UsageError
from pitbridge.store.change_file import read_change, write_change
from pitbridge.store.export import Export
from pitbridge.store.summary_file import stated_mutants
from pitbridge.store.tables import is_whole, read_table, with_row_count, write_table

PLAN_FILE = "plan.csv"
# Format 1 lacks the count of rows.
PLAN_FORMAT = 2
_SELECT_AGAIN = "Run `pitbridge select` again."


def write_plan(stored: StoredPlan, out: Path) -> None:
    table = pd.concat([stored.mutants[["key"]], stored.plan.table], axis=1)
    table = table.assign(method=str(stored.method), seed=stored.seed, format=PLAN_FORMAT)
    write_table(with_row_count(table), out / PLAN_FILE)
    write_change(stored, out)


def read_plan(export: Export, out: Path, twins: Sequence[Path] = ()) -> StoredPlan:
    """`twins` are folders that hold the same plan."""
    path = out / PLAN_FILE
    if not path.exists():
        raise UsageError(f"{out} holds no plan", "Run `pitbridge select` first, with the same --out.")
    change, planned = read_change(export.mutants, out)
    if planned == 0:
        return StoredPlan(export.mutants[:0], Plan.of_nothing(), "none", 0, change)
    table = read_table(path, ["key", "method", "seed"])
    elsewhere = [len(read_table(each / PLAN_FILE, [])) for each in twins[:1]]
    if not is_whole(table, [len(export.mutants), stated_mutants(out), *elsewhere]):
        raise UsageError(f"{path} is incomplete: it was cut short, or rows were removed", _SELECT_AGAIN)
    is_plan = {"key", "method", "seed", "format"} <= set(table)
    if not is_plan or not set(table["format"]) <= {1, PLAN_FORMAT} or not table["seed"].str.fullmatch(r"-?\d+").all():
        raise UsageError(f"{path} is not a plan as this pitbridge writes them", _SELECT_AGAIN)
    rows = pd.Index(export.mutants["key"]).get_indexer(pd.Index(table["key"]))
    mutants, plan = export.mutants.iloc[rows].reset_index(drop=True), plan_from_table(table)
    if (rows < 0).any() or table["key"].duplicated().any() or not _fits(plan, mutants):
        raise UsageError(f"{path} was made for another export", _SELECT_AGAIN)
    return StoredPlan(mutants, plan, table["method"].iloc[0], int(table["seed"].iloc[0]), change)


def _fits(plan: Plan, mutants: MutantTable) -> bool:
    return bool(plan.covered.all() or (plan.covered == is_covered(mutants)).all())


def plan_from_table(table: pd.DataFrame) -> Plan:
    """Columns that are no part of a plan are ignored."""
    try:
        plan = Plan(table[list(PLAN_COLUMNS)].astype(PLAN_COLUMNS).reset_index(drop=True))
    except (KeyError, TypeError, ValueError) as error:
        raise UsageError(f"the plan cannot be read: {error}", _SELECT_AGAIN) from error
    carried = plan.table["weight"].where(plan.table["representative"], 0)
    surplus = (carried - plan.covered).groupby(plan.table["cluster"]).sum()
    if not ((plan.weights >= 1).all() and (surplus.abs() < 1e-3).all()):
        raise UsageError("the weights in the plan do not add up to the sizes of its clusters", _SELECT_AGAIN)
    return plan
