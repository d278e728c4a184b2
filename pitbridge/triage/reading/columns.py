"""Tells what each of a table's optional columns holds, and reads its values."""

from itertools import chain

import numpy as np

from pitbridge.model.arrays import Flags, Floats
from pitbridge.runtime.errors import UsageError
from pitbridge.triage.options import DecimalMark
from pitbridge.triage.reading.numbers import MISSING, evident_mark, is_number, number
from pitbridge.triage.reading.table import Column, Table
from pitbridge.triage.wording import quoted

TRUE = frozenset({"1", "1.0", "true", "t", "yes", "y", "x"})
FALSE = frozenset({"0", "0.0", "false", "f", "no", "n"})
FAILING = frozenset({"fail", "failed", "failure", "error"})
PASSING = frozenset({"pass", "passed", "success", "ok", "skipped"})


def holds_flags(column: Column) -> bool:
    return all(cell.casefold() in TRUE | FALSE | MISSING for cell in set(column.cells))


def holds_numbers(column: Column) -> bool:
    """A column that is mostly numbers is meant as one, so its other cells are mistakes to report."""
    filled = [cell for cell in column.cells if cell.casefold() not in MISSING]
    numeric = {cell for cell in set(filled) if cell.isdecimal() or is_number(cell)}
    return 2 * sum(cell in numeric for cell in filled) > len(filled)


def flags(column: Column) -> Floats:
    return np.array([cell.casefold() in TRUE for cell in column.cells], dtype=float)


def failures(table: Table, column: Column) -> Flags:
    """From the column `failed` or `verdict`. An execution with an empty cell is not known to fail."""
    failing, passing = (FAILING | TRUE, PASSING | FALSE) if column.key == "failed" else (FAILING, PASSING)
    for cell in dict.fromkeys(column.cells):
        if cell.casefold() not in failing | passing | MISSING:
            raise UsageError(
                f"{table.place(column.cells.index(cell))}: {column.name} is {quoted(cell)}",
                f"Write {'true or false' if column.key == 'failed' else 'pass or fail'}, or leave the cell empty.",
            )
    return np.array([cell.casefold() in failing for cell in column.cells])


def numbers(table: Table, columns: list[Column], given: DecimalMark | None) -> list[Floats]:
    """The values of each column, with 0 for a missing one.

    A column's decimal mark is the `given` one, or else the one that its own cells show, or else the other columns'.
    """
    of_file = evident_mark(chain.from_iterable(column.cells for column in columns))
    # Spreadsheets that write decimal commas put semicolons between cells. Other files are taken to use the point.
    usual = DecimalMark.POINT if table.delimiter != ";" else None
    return [_numbers(table, column, given or evident_mark(column.cells) or of_file or usual) for column in columns]


def _numbers(table: Table, column: Column, mark: DecimalMark | None) -> Floats:
    values: dict[str, float] = {}
    for cell in dict.fromkeys(column.cells):
        value = 0.0 if cell.casefold() in MISSING else number(cell, mark or DecimalMark.POINT)
        if value is None:
            written = f" with a decimal {mark}" if is_number(cell) else ""
            raise UsageError(
                f"{table.place(column.cells.index(cell))}: {column.name} is {quoted(cell)}, not a number{written}",
                "Correct the cell, leave it empty, or remove the column.",
            )
        if mark is None and value and value != number(cell, DecimalMark.COMMA):
            raise UsageError(
                f"{table.place(column.cells.index(cell))}: {column.name} is {quoted(cell)}, "
                "which may have decimals or thousands",
                "Pass --decimal point or --decimal comma.",
            )
        values[cell] = value
    return np.array([values[cell] for cell in column.cells])
