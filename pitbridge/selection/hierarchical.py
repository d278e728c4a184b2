"""Agglomerative clustering with Ward or complete linkage (Basarat 2021, section 4.2)."""

import math

import numpy as np
from sklearn.cluster import AgglomerativeClustering

from pitbridge.model.arrays import Floats, Ints
from pitbridge.model.mutants import MutantTable
from pitbridge.selection.clusters import Splitting
from pitbridge.selection.encoding import one_hot, scaled_numbers

# Time and memory grow with the square of a part's size, so the larger the project, the smaller its parts.
LARGEST_PART = 8_000
SMALLEST_PART = 1_000
PAIRS_IN_ALL_PARTS = 150_000_000


def hierarchical(covered: MutantTable, linkage: str) -> Splitting:
    part_size = np.clip(2 * PAIRS_IN_ALL_PARTS / len(covered), SMALLEST_PART, LARGEST_PART)
    by_place = covered.reset_index(drop=True).sort_values(["module", "class", "method", "line", "key"]).index.to_numpy()
    parts = np.array_split(by_place, math.ceil(len(covered) / part_size))
    numbers = scaled_numbers(covered)
    members, heights = [], []
    for part in parts:
        leaves, gaps = _dendrogram(np.hstack([numbers[part], one_hot(covered.iloc[part])]), linkage)
        members.append(part[leaves])
        heights.append(gaps)
    cuts = 1 + np.argsort(-np.concatenate(heights)[1:], kind="stable")
    notes = (f"{linkage} clustered the mutants in {len(parts)} parts of neighbouring classes",) if parts[1:] else ()
    return Splitting(np.concatenate(members), cuts, ordered=False, notes=notes)


def _dendrogram(points: Floats, linkage: str) -> tuple[Ints, Floats]:
    """The leaves from left to right, and the height at which each joins the one before it."""
    count = len(points)
    heights = np.full(count, np.inf)
    if count == 1:
        return np.array([0]), heights
    tree = AgglomerativeClustering(n_clusters=1, linkage=linkage, compute_distances=True).fit(points)
    merges = tree.children_.tolist()
    sizes = [1] * count
    for left, right in merges:
        sizes.append(sizes[left] + sizes[right])
    starts = [0] * len(sizes)
    for step in reversed(range(count - 1)):
        left, right = merges[step]
        starts[left] = starts[count + step]
        starts[right] = starts[left] + sizes[left]
        heights[starts[right]] = tree.distances_[step]
    return np.argsort(starts[:count]), heights
