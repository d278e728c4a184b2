"""Fuzzy c-means, with the number of clusters from subtractive clustering (Basarat 2021, chapter 5)."""

import math

import numpy as np
from skfuzzy.cluster import cmeans, cmeans_predict
from sklearn.metrics import pairwise_distances_argmin_min

from pitbridge.model.arrays import Floats
from pitbridge.model.mutants import MutantTable
from pitbridge.selection.clusters import Deepening
from pitbridge.selection.encoding import scaled_codes, scaled_numbers
from pitbridge.selection.options import Selection
from pitbridge.selection.priorities import priorities
from pitbridge.selection.subtractive import find_centres

FITTED_SHARE = 0.8
MOST_FITTED = 20_000
MOST_CLUSTERS = 200
MOST_ITERATIONS = 150
TOLERANCE = 0.005


def fuzzy(covered: MutantTable, selection: Selection) -> Deepening:
    # One-hot names would add hundreds of dimensions, in which all points are about equally far apart.
    points = np.hstack([scaled_numbers(covered), scaled_codes(covered)])
    # The split must not use the draw's priorities, or a mutant's cluster would depend on its chance to be drawn.
    shuffled = np.argsort(priorities(covered["key"], [~selection.seed])[0])
    fitted, held_out = np.split(shuffled, [math.ceil(FITTED_SHARE * len(shuffled))])
    fitted = fitted[:MOST_FITTED]
    centres = _fit(points[fitted], selection)
    # A point's highest membership is in its nearest centre, so no table of all memberships is needed.
    labels, distances = pairwise_distances_argmin_min(points, centres)
    note = f"fcm formed {len(np.unique(labels))} clusters from {len(fitted):,} mutants"
    if len(held_out):
        note += (
            f"; these lie {distances[fitted].mean():.2f} from their centres on average, "
            f"and {len(held_out):,} held-out mutants {distances[held_out].mean():.2f}"
        )
    return Deepening(labels, (note,))


def _fit(points: Floats, selection: Selection) -> Floats:
    seeds = points[find_centres(points, selection.radius, MOST_CLUSTERS)]
    even = np.full((len(seeds), len(points)), 1 / len(seeds))
    memberships = cmeans_predict(points.T, seeds, selection.fuzzifier, TOLERANCE, maxiter=2, init=even)[0]
    centres = cmeans(points.T, len(seeds), selection.fuzzifier, TOLERANCE, MOST_ITERATIONS, init=memberships)[0]
    return np.asarray(centres)
