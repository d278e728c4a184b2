"""Percentages as people read them."""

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
