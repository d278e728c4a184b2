"""Sets each method's estimates beside the full score, by replaying draws on known verdicts."""

from pitbridge.comparison.accuracy import Accuracy, Comparison, compare
from pitbridge.comparison.full_report import read_full_statuses
from pitbridge.comparison.plots import draw
from pitbridge.comparison.text import table

__all__ = ["Accuracy", "Comparison", "compare", "draw", "read_full_statuses", "table"]
