"""Turns a CSV file into executions.

Steps in `trace` are separated by spaces, `,`, `;`, `|`, `>` or `->`. A step such as `Cart.add` also counts as a call
of the class `Cart`. Names in `predicates` are separated by `,`, `;`, `|` or spaces. A last row of totals is skipped.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from pitbridge.runtime.errors import UsageError
from pitbridge.triage.executions import Counts, Executions, Observations
from pitbridge.triage.options import DecimalMark
from pitbridge.triage.reading import columns
from pitbridge.triage.reading.numbers import MISSING
from pitbridge.triage.reading.table import REQUIRED, Column, Table, read_table
from pitbridge.triage.wording import listed, quoted

VERDICT_COLUMNS = ("failed", "verdict")
READS, WRITES = "db_reads", "db_writes"

_NAMED = (*REQUIRED, *VERDICT_COLUMNS, "trace", "predicates")
# A separator inside brackets does not end a step's name, as in `add(int, int)`.
_STEP = re.compile(r"(?:\([^()]*\)|<\w+>|[^\s,;|>→-]|-(?!>))+")
_PREDICATE = re.compile(r"(?:\([^()]*\)|\|\||[^,;|\n])+")


def read_executions(path: Path, decimal: DecimalMark | None = None) -> Observations:
    table = _without_totals(read_table(path))
    _check_ids(table)
    named = {column.key: column for column in table.columns if column.key in _NAMED}
    flags, numeric, unused = _sort_columns([column for column in table.columns if column.key not in _NAMED])
    values = list(zip(numeric, columns.numbers(table, numeric, decimal), strict=True))
    size = len(table.lines)
    blank = Column("", [""] * size)
    traces = [tuple(map(sys.intern, _STEP.findall(cell))) for cell in named.get("trace", blank).cells]
    executions = Executions(
        ids=named["id"].cells,
        inputs=named["input"].cells,
        outputs=named["output"].cells,
        traces=traces,
        predicates=Counts.joined(
            _listed_predicates(named.get("predicates", blank).cells),
            Counts.of_columns({column.name: columns.flags(column) for column in flags}, size),
        ),
        method_calls=Counts.of_rows(map(Counter, traces)),
        class_calls=Counts.of_rows(Counter(map(_class_of, trace)) for trace in traces),
        reads=Counts.of_columns({each.name: cells for each, cells in values if each.key == READS}, size),
        writes=Counts.of_columns({each.name: cells for each, cells in values if each.key == WRITES}, size),
        measures=Counts.of_columns(
            {each.name: cells for each, cells in values if each.key not in (READS, WRITES)}, size
        ),
    )
    verdicts = next((named[key] for key in VERDICT_COLUMNS if key in named), None)
    return Observations(executions, columns.failures(table, verdicts) if verdicts else None, _notes(unused, numeric))


def _sort_columns(optional: Iterable[Column]) -> tuple[list[Column], list[Column], list[Column]]:
    """The columns of predicates, those of numbers, and those that cannot be used.

    A column without a name holds row numbers or remarks, so it is dropped without a note, as an empty column is.
    """
    flags, numeric, unused = [], [], []
    for column in optional:
        if not column.key or not any(column.cells):
            continue
        if column.key in (READS, WRITES):
            numeric.append(column)
        elif columns.holds_flags(column):
            flags.append(column)
        elif columns.holds_numbers(column):
            numeric.append(column)
        else:
            unused.append(column)
    return flags, numeric, unused


def _listed_predicates(cells: Sequence[str]) -> Counts:
    # Spaces separate the names only if no cell has another separator, or an expression such as `x > 0`.
    by_spaces = not any(re.search(r"[,;|\n]|\s[<>=!]+\s", cell) for cell in cells)
    rows = (cell.split() if by_spaces else map(str.strip, _PREDICATE.findall(cell)) for cell in cells)
    return Counts.of_rows(dict.fromkeys(filter(None, names), 1.0) for names in rows)


def _class_of(step: str) -> str:
    return step.partition("(")[0].replace("::", ".").rpartition(".")[0] or step


def _without_totals(table: Table) -> Table:
    last = {column.key: column.cells[-1] for column in table.columns}
    if len(table.lines) == 1 or last["input"] or not re.fullmatch(r"(grand )?totals?:?|sum", last["id"].casefold()):
        return table
    kept = [Column(column.name, column.cells[:-1]) for column in table.columns]
    return Table(table.source, table.delimiter, kept, table.lines[:-1])


def _check_ids(table: Table) -> None:
    rows: dict[str, int] = {}
    for row, name in enumerate(next(column for column in table.columns if column.key == "id").cells):
        if not name:
            raise UsageError(f"{table.place(row)}: the id is empty", "Give the execution an id, or remove the row.")
        if rows.setdefault(name, row) != row:
            raise UsageError(
                f"{table.place(row)}: the id {quoted(name)} is also on line {table.lines[rows[name]]}",
                "Give each execution its own id.",
            )


def _notes(unused: list[Column], numeric: list[Column]) -> list[str]:
    gappy = [column for column in numeric if any(cell.casefold() in MISSING for cell in set(column.cells))]
    return [
        f"{remark}: {listed([quoted(column.name) for column in which])}."
        for remark, which in (
            ("Columns left out, since they hold neither numbers nor true and false", unused),
            ("Columns whose missing values count as 0", gappy),
        )
        if which
    ]
