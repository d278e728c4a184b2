"""Small pieces of the sentences that reasons and notes are made of."""

from collections.abc import Sequence

from pitbridge.text.printable import shortened

LONGEST_QUOTE = 120
MOST_LISTED = 5


def quoted(text: str) -> str:
    return f'"{shortened(text, LONGEST_QUOTE)}"'


def listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def figure(value: float) -> str:
    return f"{value:,.15g}"
