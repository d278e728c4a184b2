"""Percentages, counts and times as people read them."""

import math


def percent(value: float) -> str:
    """`value` (0 to 100) with one decimal and its sign, such as `87.5%`.

    Only an exact 0 or 100 reads `0%` or `100%`: one survivor among thousands must not look like none.
    NaN, the score of a group that is too thinly sampled, reads `n/a`.
    """
    if math.isnan(value):
        return "n/a"
    if value <= 0:
        return "0%"
    if value >= 100:
        return "100%"
    return f"{min(max(value, 0.1), 99.9):.1f}%"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"
