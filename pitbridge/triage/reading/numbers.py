"""Reads numbers as spreadsheets write them, with either decimal mark.

No library fits. Babel's `parse_decimal` refuses currency and percent signs, `(2)`, the typographic minus, and spaces
or apostrophes beside a decimal point, and it accepts `inf` and `1e999`, so most of this module would stay around it.
price-parser drops signs and exponents, and reads `v2` as 2. Neither tells which decimal mark a column uses.
"""

import re
from collections.abc import Iterable

from pitbridge.triage.options import DecimalMark

MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none"})

# Currency and percent signs, and the spaces and apostrophes that group digits.
_DECORATION = re.compile(r"[$€£¥%]|(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")
# The digits and the exponent are limited in length, so that neither a value nor its square can overflow a float.
_NUMBER = (
    r"[+-]?(?:(?:[0-9]{{1,30}}|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}}){{1,9}})(?:{mark}[0-9]*)?|{mark}[0-9]+)"
    r"(?:[eE](?:-[0-9]{{1,3}}|\+?0?[0-9]{{1,2}}))?"
)
_PATTERNS = {
    DecimalMark.POINT: re.compile(_NUMBER.format(mark=r"\.", group=",")),
    DecimalMark.COMMA: re.compile(_NUMBER.format(mark=",", group=r"\.")),
}
_TO_PYTHON = {DecimalMark.POINT: str.maketrans("", "", ","), DecimalMark.COMMA: str.maketrans(",", ".", ".")}


def number(cell: str, mark: DecimalMark) -> float | None:
    """None unless the cell is a number when written with this decimal mark."""
    bare = _DECORATION.sub("", cell).replace("\u2212", "-").strip()
    if bare.startswith("(") and bare.endswith(")"):
        bare = "-" + bare[1:-1].strip()
    return float(bare.translate(_TO_PYTHON[mark])) if _PATTERNS[mark].fullmatch(bare) else None


def is_number(cell: str) -> bool:
    return any(number(cell, mark) is not None for mark in DecimalMark)


def evident_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark of the first cell that is a number with only one of the two marks, such as `1,5`."""
    for cell in cells:
        if "." in cell or "," in cell:
            fitting = [mark for mark in DecimalMark if number(cell, mark) is not None]
            if len(fitting) == 1:
                return fitting[0]
    return None
