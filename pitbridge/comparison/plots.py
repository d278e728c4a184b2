"""Pictures of a comparison."""

from pathlib import Path
from typing import TYPE_CHECKING

from pitbridge.comparison.accuracy import Comparison
from pitbridge.selection.options import Method

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, with markers, so that methods stay apart for colour-blind readers and in print.
_STYLES = {
    Method.BALANCED: ("#0072B2", "o"),
    Method.WARD: ("#E69F00", "s"),
    Method.COMPLETE: ("#CC79A7", "D"),
    Method.FCM: ("#009E73", "^"),
    Method.RANDOM: ("#777777", "x"),
}


def draw(comparison: Comparison, folder: Path) -> list[Path]:
    # A Figure without pyplot needs no display. The import is slow, so it waits until something is drawn.
    from matplotlib.figure import Figure

    folder.mkdir(parents=True, exist_ok=True)
    pictures = {folder / "scores.png": _box_plots, folder / "error-by-share.png": _error_curves}
    for path, plot in pictures.items():
        figure = Figure(figsize=(7.5, 4.5), layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
        plot(axes, comparison)
        figure.savefig(path, dpi=130)
    return list(pictures)


def _box_plots(axes: "Axes", comparison: Comparison) -> None:
    methods = comparison.methods
    boxes = axes.boxplot(
        [accuracy.scores for accuracy in methods.values()],
        tick_labels=[f"{method}\n{accuracy.mean_mutants_run:,.0f} run" for method, accuracy in methods.items()],
        patch_artist=True,
        medianprops={"color": "black"},
        flierprops={"markersize": 3, "alpha": 0.4},
    )
    for box, method in zip(boxes["boxes"], methods, strict=True):
        box.set(facecolor=_STYLES[method][0], alpha=0.75)
    full_score = comparison.full_score
    axes.axhline(full_score, color="#D55E00", linestyle="--", label=f"full score, {full_score:.2f}%")
    axes.set(title=f"Weighted scores in {comparison.title}", ylabel="Mutation score (%)")
    axes.legend()


def _error_curves(axes: "Axes", comparison: Comparison) -> None:
    for method, curve in comparison.error_by_share.items():
        colour, marker = _STYLES[method]
        axes.plot([100 * share for share in curve], list(curve.values()), color=colour, marker=marker, label=method)
    axes.set(title="Error against share", xlabel="Covered mutants run (%)", ylabel="Root mean square error (points)")
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.legend()
