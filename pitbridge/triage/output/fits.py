"""Lays out the cophenetic correlations as a table."""

from collections.abc import Sequence
from itertools import groupby

from pitbridge.triage.options import Linkage
from pitbridge.triage.ranking import Fit

HEADINGS = ("database", "distance", *Linkage)


def fit_rows(fits: Sequence[Fit]) -> list[list[Fit]]:
    """A row for each choice of database use and distance, with a cell for each linkage."""
    return [list(row) for _, row in groupby(fits, key=lambda fit: (fit.database, fit.distance))]
