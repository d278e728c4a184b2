"""CSV files that are safe to open in a spreadsheet, and that read back exactly as they were written."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import pandas as pd

from pitbridge.runtime.errors import UsageError

ROW_COUNT = "rows"

# Where a spreadsheet would see a formula start. In many locales it also starts a cell after each semicolon.
# Apostrophes that are already there get one more, so that reading can always take one off.
_CELL_START = r"(?:^|(?<=[;\t\n]))"
_FORMULA_AHEAD = r"""(?='*[ "]*[=+\-@])"""
_FORMULA = re.compile(_CELL_START + _FORMULA_AHEAD)
_DEFUSED_FORMULA = re.compile(f"{_CELL_START}'{_FORMULA_AHEAD}")

# Names of parameterised tests can hold NULs, carriage returns and halves of surrogate pairs, which CSV readers
# lose. They are spelt as in Java, and so is a backslash that would otherwise read as such an escape.
_ESCAPED_CODES = "0000|000d|005c|d[89a-f][0-9a-f]{2}"
_UNWRITABLE = re.compile(rf"[\x00\r\ud800-\udfff]|\\(?=u(?:{_ESCAPED_CODES}))")
_ESCAPE = re.compile(rf"\\u({_ESCAPED_CODES})")

# Most columns hold none of these, and one search spares them the work for each cell.
_MAY_NEED_GUARDING = re.compile(r"[=+\-@\\\x00\r\ud800-\udfff]")


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Writes `frame` without its index. Text that would be taken for a formula gets a leading apostrophe."""
    draft = path.with_name(f"{path.name}.new")
    _with_text_changed(frame, _guard).to_csv(draft, index=False, encoding="utf-8", lineterminator="\n")
    draft.replace(path)


def with_row_count(frame: pd.DataFrame) -> pd.DataFrame:
    """Each row holds the number of rows before its last cell, which is never empty. So a cut anywhere shows."""
    return frame.assign(**{ROW_COUNT: len(frame)})[[*frame.columns[:-1], ROW_COUNT, frame.columns[-1]]]


def is_whole(frame: pd.DataFrame, rows_if_uncounted: Collection[int]) -> bool:
    """Files of format 1 have no count, and can only be set against what other files say."""
    if frame.empty or frame.iloc[-1:, -1].isna().any():
        return False
    if ROW_COUNT not in frame:
        return len(frame) in rows_if_uncounted
    return bool((pd.to_numeric(frame[ROW_COUNT], errors="coerce") == len(frame)).all())


def read_table(path: Path, text_columns: Iterable[str]) -> pd.DataFrame:
    """Reads what `write_table` wrote.

    Those of `text_columns` that the file has stay text, even `NA`, `1e5` or an empty cell.
    The other columns' types are inferred, and there an empty cell is NaN.
    """
    text = set(text_columns)
    try:
        columns = pd.read_csv(path, nrows=0).columns
        frame = pd.read_csv(
            path,
            dtype={column: str for column in columns if column in text},
            keep_default_na=False,
            na_values={column: [""] for column in columns if column not in text},
            low_memory=False,
        )
    except (OSError, ValueError) as error:
        raise UsageError(
            f"cannot read {path}", "Run the command that writes it again.", [str(error).strip()]
        ) from error
    return _with_text_changed(frame, _unguard)


def _guard(text: str) -> str:
    return _FORMULA.sub("'", _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def _unguard(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), _DEFUSED_FORMULA.sub("", text))


def _with_text_changed(frame: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    changed = frame.copy(deep=False)
    for name, column in frame.items():
        if pd.api.types.is_numeric_dtype(column):
            continue
        cells = column.tolist()
        texts = [cell for cell in set(cells) if isinstance(cell, str)]
        if _MAY_NEED_GUARDING.search("".join(texts)):
            replacements = {text: change(text) for text in texts}
            changed[name] = [replacements.get(cell, cell) for cell in cells]
    return changed
