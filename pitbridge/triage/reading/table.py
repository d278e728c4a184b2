"""Finds the table in a CSV file: its delimiter, its header below any title, and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pitbridge.runtime.errors import UsageError
from pitbridge.text.printable import shortened
from pitbridge.triage.wording import LONGEST_QUOTE, listed, quoted

REQUIRED = ("id", "input", "output")
MOST_BYTES = 100_000_000
MOST_EXECUTIONS = 200_000
MOST_COLUMNS = 20_000
LINES_SEARCHED_FOR_HEADER = 50
DELIMITERS = ",;\t|"

_SPLIT_IT = "Split it, and triage each part."


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]

    @property
    def key(self) -> str:
        return _key(self.name)


@dataclass(frozen=True)
class Table:
    source: str
    delimiter: str
    columns: list[Column]
    # The line on which each row starts.
    lines: list[int]

    def place(self, row: int) -> str:
        return f"{self.source}, line {self.lines[row]}"


def read_table(path: Path) -> Table:
    csv.field_size_limit(MOST_BYTES)
    stream = io.StringIO(_read_text(path))
    lines_above, delimiter = _find_header(path.name, stream)
    stream.seek(0)
    numbered = _rows(path.name, islice(stream, lines_above, None), delimiter, lines_above)
    _, header = next(numbered)
    keys = [_key(name) for name in header]
    _check_header(path.name, keys)
    fewest = 1 + max(keys.index(name) for name in REQUIRED)
    lines, rows = [], []
    for line, cells in numbered:
        # Files that were joined end to end repeat their header.
        if not any(cells) or [cell.lstrip("\ufeff") for cell in cells[:fewest]] == header[:fewest]:
            continue
        if len(cells) < fewest or any(cells[len(header) :]):
            raise UsageError(
                f"{path.name}, line {line}: the header has {len(header)} cells and this row has {len(cells)}",
                f"Give every row a cell for each column, and put text that contains {delimiter!r} in double quotes.",
            )
        lines.append(line)
        rows.append(cells + [""] * (len(header) - len(cells)))
        if len(rows) > MOST_EXECUTIONS:
            raise UsageError(f"{path.name} has more than {MOST_EXECUTIONS:,} executions", _SPLIT_IT)
    if not rows:
        raise UsageError(f"{path.name} has a header but no executions", "Add a row for each execution.")
    columns = [Column(name, [row[position] for row in rows]) for position, name in enumerate(header)]
    return Table(path.name, delimiter, columns, lines)


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip("# \t").casefold())


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise UsageError(f"{path.name} is larger than {MOST_BYTES // 10**6} MB", _SPLIT_IT)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path.name} is not UTF-8 text", 'Save it as "CSV UTF-8" and try again.') from None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}", "Check the path and its permissions.") from None


def _find_header(source: str, stream: Iterator[str]) -> tuple[int, str]:
    """The number of lines above the header, and the delimiter with which it has the required columns."""
    candidates = [
        (position, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for position, line in enumerate(islice(stream, LINES_SEARCHED_FOR_HEADER))
        if line.strip()
        for delimiter in DELIMITERS
    ]
    if not candidates:
        raise UsageError(f"{source} is empty", "Give a CSV file with the columns id, input and output.")
    position, delimiter, cells = min(candidates, key=lambda each: len(_missing(each[2])))
    if missing := _missing(cells):
        raise UsageError(
            f"{source} has no column named {' or '.join(missing)}",
            "Start the table with a header that names the columns id, input and output.",
            [f"line {position + 1} has: {listed([quoted(cell) for cell in cells])}"],
        )
    return position, delimiter


def _missing(cells: list[str]) -> list[str]:
    keys = {_key(cell) for cell in cells}
    return [name for name in REQUIRED if name not in keys]


def _check_header(source: str, keys: list[str]) -> None:
    if len(keys) > MOST_COLUMNS:
        raise UsageError(
            f"{source} has more than {MOST_COLUMNS:,} columns",
            "List each execution's true predicates in one column named predicates, and its calls in trace.",
        )
    if repeated := [shortened(key, LONGEST_QUOTE) for key, times in Counter(keys).items() if key and times > 1]:
        raise UsageError(f"{source} has more than one column named {listed(repeated)}", "Give each its own name.")


def _rows(source: str, lines: Iterator[str], delimiter: str, lines_above: int) -> Iterator[tuple[int, list[str]]]:
    # Without `strict`, a quote that is never closed would swallow the following rows unnoticed.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = lines_above + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = lines_above + reader.line_num + 1
    except csv.Error:
        raise UsageError(
            f"{source}, line {line}: a cell that opens with a double quote does not end with one",
            'Put the whole cell in double quotes, and write each quote inside it twice ("").',
        ) from None
