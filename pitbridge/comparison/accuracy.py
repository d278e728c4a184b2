"""How close each method's estimates come to the full score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np
import pandas as pd

from pitbridge.comparison.replay import Population, replay
from pitbridge.model.arrays import Flags, Floats
from pitbridge.model.mutants import MutantTable, is_covered
from pitbridge.runtime.errors import UsageError
from pitbridge.scoring.score import outcomes
from pitbridge.selection.clusters import Clusters, Design
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.text.figures import counted

CURVE_SHARES = (0.05, 0.1, 0.25, 0.5, 0.75)
MOST_CURVE_REPEATS = 500


@dataclass(frozen=True)
class Accuracy:
    """Errors and widths are in points; coverage and cluster accuracy run from 0 to 1."""

    rmse: float
    bias: float
    interval_coverage: float
    cluster_accuracy: float
    mean_half_width: float
    mean_mutants_run: float
    mean_rounds: float
    scores: Floats = field(repr=False)


@dataclass(frozen=True)
class Comparison:
    full_score: float
    goal: Goal
    repeats: int
    methods: dict[Method, Accuracy]
    # For each method, the RMSE by the share of covered mutants that is run.
    error_by_share: dict[Method, dict[float, float]]

    @property
    def title(self) -> str:
        draws = counted(self.repeats, "draw")
        if self.goal.share is not None:
            return f"{draws} of {100 * self.goal.share:g}% of the covered mutants"
        return draws if self.goal.margin is None else f"{draws} to a margin of {self.goal.margin:g}"

    def as_json(self) -> dict[str, object]:
        names = [figure.name for figure in fields(Accuracy) if figure.name != "scores"]
        methods = {
            method.value: {name: getattr(accuracy, name) for name in names} for method, accuracy in self.methods.items()
        }
        return {"full_score": self.full_score, "repeats": self.repeats, "methods": methods}


def compare(
    mutants: MutantTable,
    full_statuses: pd.Series,
    methods: Iterable[Method],
    selection: Selection,
    goal: Goal,
    repeats: int,
) -> Comparison:
    """Replay `repeats` seeds from the selection's on. As in a full run, a mutant without a verdict is not detected."""
    if repeats < 1:
        raise UsageError(f"{repeats} repeats leave nothing to compare", "Give --repeats 1 or more.")
    covered = mutants[is_covered(mutants)]
    population = Population(covered["key"].tolist(), outcomes(full_statuses, covered.index.to_numpy())[0], len(mutants))
    seeds = range(selection.seed, selection.seed + repeats)
    accuracies = {}
    curves: dict[Method, dict[float, float]] = {}
    for method in dict.fromkeys(methods):
        chosen = replace(selection, method=method)
        design = design_for(covered, chosen, goal)
        accuracies[method] = measure(population, design, goal.or_default(method), seeds)
        curves[method] = {}
        for share in CURVE_SHARES if len(covered) else ():
            # Only `balanced` shapes its clusters to the share, and the others take long to form.
            if method == Method.BALANCED:
                design = design_for(covered, chosen, Goal(share=share))
            point = measure(population, design, Goal(share=share), seeds[:MOST_CURVE_REPEATS])
            curves[method][point.mean_mutants_run / len(covered)] = point.rmse
    return Comparison(population.score, goal, repeats, accuracies, curves)


def measure(population: Population, design: Design, goal: Goal, seeds: Sequence[int]) -> Accuracy:
    runs = replay(population, design, goal, seeds)
    estimates = [run.estimate for run in runs]
    scores = np.array([estimate.score for estimate in estimates])
    counts = sorted(estimate.evidence.drawn for estimate in estimates)
    truth = population.score
    return Accuracy(
        rmse=float(np.sqrt(np.mean((scores - truth) ** 2))),
        bias=float(np.mean(scores - truth)),
        interval_coverage=float(np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])),
        cluster_accuracy=cluster_accuracy(design.clusters(counts[len(counts) // 2]), population.detected),
        mean_half_width=float(np.mean([estimate.half_width for estimate in estimates])),
        mean_mutants_run=float(np.mean(counts)),
        mean_rounds=float(np.mean([run.rounds for run in runs])),
        scores=scores,
    )


def cluster_accuracy(clusters: Clusters, detected: Flags) -> float:
    """The share of a cluster that agrees with its majority, as a plain mean (Basarat 2021, section 6.4)."""
    if not len(detected):
        return 1.0
    shares = np.bincount(clusters.labels, weights=detected) / clusters.sizes
    return float(np.maximum(shares, 1 - shares).mean())
