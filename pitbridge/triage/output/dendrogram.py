"""The top of a cluster tree as lines and labels, with the root on the left."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster import hierarchy

from pitbridge.text.printable import shortened
from pitbridge.triage.ranking import Tree
from pitbridge.triage.result import Triage

MOST_LEAVES = 60
LONGEST_ID = 60
ROW_HEIGHT = 20
TREE_WIDTH = 560
MARGIN = 10
# SciPy puts leaves this far apart.
_SCIPY_SPACING = 10


@dataclass(frozen=True)
class Leaf:
    label: str
    # Of the execution that it names, counted from 1.
    rank: int
    is_suspect: bool


@dataclass(frozen=True)
class Drawing:
    # Each is the `points` of an SVG polyline.
    joins: list[str]
    leaves: list[Leaf]
    height: int
    label_x: int
    root_distance: float


def draw(triage: Triage, tree: Tree) -> Drawing:
    # Equal profiles share a leaf. SciPy draws no fewer than two.
    shown = int(np.clip(1 + np.count_nonzero(tree.merges[:, 2]), 2, MOST_LEAVES))
    layout = hierarchy.dendrogram(tree.merges, p=shown, truncate_mode="lastp", no_plot=True, count_sort="ascending")
    root_distance = float(tree.merges[:, 2].max())
    xs = MARGIN + TREE_WIDTH * (1 - np.array(layout["dcoord"]) / (root_distance or 1))
    ys = np.array(layout["icoord"]) * ROW_HEIGHT / _SCIPY_SPACING
    joins = [" ".join(f"{x:.1f},{y:.1f}" for x, y in zip(*join, strict=True)) for join in zip(xs, ys, strict=True)]
    _, nodes = hierarchy.to_tree(tree.merges, rd=True)
    ranks = np.argsort(triage.ranking.order)
    leaves = []
    for node in layout["leaves"]:
        members = tree.leaves[nodes[node].pre_order()]
        first = members[ranks[members].argmin()]
        label = shortened(triage.executions.ids[first], LONGEST_ID)
        label += f" and {len(members) - 1:,} more" * (len(members) > 1)
        is_suspect = bool(ranks[members].max() < triage.ranking.suspects)
        leaves.append(Leaf(label, int(ranks[first]) + 1, is_suspect))
    return Drawing(joins, leaves, len(leaves) * ROW_HEIGHT, TREE_WIDTH + 2 * MARGIN, root_distance)
