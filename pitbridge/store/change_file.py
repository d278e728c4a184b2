"""`change.json`: the part of a `--since` run's plan that is not in `plan.csv`."""

from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.model.mutants import MutantTable
from pitbridge.model.plan import Change, StoredPlan
from pitbridge.runtime.errors import UsageError

CHANGE_FILE = "change.json"
CHANGE_FORMAT = 1
_AGAIN = "Run `pitbridge reduce --since` again."


class _Stored(Struct):
    format: int
    reference: str
    base: str
    # How many rows `plan.csv` has, which may be none.
    planned: int
    # By key: the edited test, and whether the mutant was undetected before.
    old_code: dict[str, tuple[str, bool]]
    left_out: list[str]


def write_change(stored: StoredPlan, out: Path) -> None:
    if (change := stored.change) is None:
        (out / CHANGE_FILE).unlink(missing_ok=True)
        return
    rows = change.old_code[["key", "edited_test", "was_undetected"]].to_numpy().tolist()
    old_code = {key: (test, bool(was_undetected)) for key, test, was_undetected in rows}
    record = _Stored(CHANGE_FORMAT, change.reference, change.base, len(stored.mutants), old_code, change.left_out)
    (out / CHANGE_FILE).write_bytes(msgspec.json.encode(record))


def read_change(mutants: MutantTable, out: Path) -> tuple[Change | None, int | None]:
    """Also returns how many mutants the plan has. Both are None for a run without `--since`."""
    path = out / CHANGE_FILE
    if not path.exists():
        return None, None
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
    except ValueError as error:
        raise UsageError(f"{path} is damaged: {error}", _AGAIN) from error
    rows = mutants[mutants["key"].isin(list(stored.old_code))]
    if stored.format != CHANGE_FORMAT or len(rows) != len(stored.old_code):
        raise UsageError(f"{path} was made for another export", _AGAIN)
    facts = [stored.old_code[key] for key in rows["key"]]
    rows = rows.assign(edited_test=[each[0] for each in facts], was_undetected=[each[1] for each in facts])
    return Change(stored.reference, stored.base, rows, stored.left_out), stored.planned
