"""A comparison as a table for the terminal."""

from pitbridge.comparison.accuracy import Comparison
from pitbridge.text.figures import percent

HEADINGS = ["method", "mutants run", "error (RMSE)", "bias", "half-width", "interval holds", "cluster accuracy"]


def table(comparison: Comparison) -> str:
    rows = [HEADINGS]
    for method, each in comparison.methods.items():
        points = [f"{each.rmse:.2f}", f"{each.bias:+z.2f}", f"{each.mean_half_width:.2f}"]
        shares = [percent(100 * each.interval_coverage), percent(100 * each.cluster_accuracy)]
        rows.append([method, f"{each.mean_mutants_run:,.0f}", *points, *shares])
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(name_width), *map(str.rjust, figures, widths)]) for name, *figures in rows]
    title = f"Full score {percent(comparison.full_score)}. Errors in points, over {comparison.title}:"
    return "\n".join([title, "", *lines])
