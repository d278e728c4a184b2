"""Subtractive clustering (Chiu 1994), which finds how many dense spots a cloud of points has."""

import numpy as np
from scipy.spatial.distance import cdist

from pitbridge.model.arrays import Floats, Ints

# The customary constants. A centre suppresses a wider ring than it gathers from, so that centres keep apart.
SQUASH = 1.25
ACCEPT = 0.5
REJECT = 0.15
DISTANCES_AT_ONCE = 4_000_000


def find_centres(points: Floats, radius: float, most: int) -> Ints:
    """The rows of the points that become centres, densest first."""
    blocks = np.array_split(points, 1 + len(points) ** 2 // DISTANCES_AT_ONCE)
    potential = np.concatenate([_nearness(block, points, radius).sum(axis=1) for block in blocks])
    highest = potential.max()
    centres: list[int] = []
    while len(centres) < most:
        candidate = int(potential.argmax())
        strength = potential[candidate] / highest
        if strength < REJECT:
            break
        point = points[[candidate]]
        if strength > ACCEPT or cdist(point, points[centres]).min() / radius + strength >= 1:
            centres.append(candidate)
            potential -= potential[candidate] * _nearness(point, points, SQUASH * radius)[0]
        else:
            potential[candidate] = 0
    return np.array(centres)


def _nearness(some: Floats, others: Floats, radius: float) -> Floats:
    return np.asarray(np.exp(-4 / radius**2 * cdist(some, others, "sqeuclidean")))
