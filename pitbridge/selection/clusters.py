"""The clusters of one round, and the two ways in which a method refines them from round to round."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Flags, Floats, Hashes, Ints
from pitbridge.model.plan import NO_CLUSTER, Plan

_POSITION_BITS = np.uint64(2**28 - 1)


@dataclass(frozen=True)
class Clusters:
    """A partition of the covered mutants, which are numbered from 0."""

    # The mutants, cluster after cluster.
    members: Ints
    sizes: Ints
    # How many representatives each cluster has.
    allocation: Ints
    # Whether each cluster resembles the next, which lets the interval compare neighbours.
    ordered: bool = False

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @property
    def labels(self) -> Ints:
        labels = np.empty_like(self.members)
        labels[self.members] = np.repeat(np.arange(len(self.sizes)), self.sizes)
        return labels

    @property
    def weights(self) -> Floats:
        """How many mutants each representative stands for, in the order of `draw`."""
        return np.repeat(self.sizes / self.allocation, self.allocation)

    def draw(self, priorities: Hashes) -> Ints:
        """For each row of priorities, the mutants with the lowest ones in each cluster, cluster after cluster."""
        # A priority's last bits are swapped for its position, so that a minimum also tells where it was found.
        marked = priorities[:, self.members] & ~_POSITION_BITS | np.arange(len(self.members), dtype=np.uint64)
        if (self.allocation == 1).all():
            lowest = np.minimum.reduceat(marked, self.starts, axis=1)
        else:
            parts = zip(np.split(marked, self.starts[1:], axis=1), self.allocation, strict=True)
            lowest = np.hstack([np.partition(part, count - 1, axis=1)[:, :count] for part, count in parts])
        return self.members[(lowest & _POSITION_BITS).astype(np.int64)]

    def plan(self, covered: Flags, drawn: Ints) -> Plan:
        """`covered` has a flag for every mutant of the run, and `drawn` is one row of `draw`."""
        rows = np.flatnonzero(covered)
        labels, weights = np.full(len(covered), NO_CLUSTER), np.zeros(len(covered))
        labels[rows] = self.labels
        weights[rows[drawn]] = self.weights
        columns = {"cluster": labels, "representative": weights > 0, "weight": weights, "ordered": self.ordered}
        return Plan(pd.DataFrame(columns))


class Design(Protocol):
    """Clusters for any number of representatives. A larger number keeps every representative of a smaller one."""

    @property
    def fewest(self) -> int: ...

    @property
    def free(self) -> int:
        """How many mutants are in every plan, each in a cluster of its own, because they cost next to nothing."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about how the clusters were formed."""

    def clusters(self, count: int) -> Clusters: ...


@dataclass(frozen=True)
class Splitting:
    """Mutants in a row that is cut into ever more clusters, each with one representative."""

    members: Ints
    # Every position from 1 to the last, in the order in which the row is cut before them.
    cuts: Ints
    ordered: bool
    notes: tuple[str, ...] = ()
    free: int = 0

    @property
    def fewest(self) -> int:
        return min(self.free + 1, len(self.members))

    def clusters(self, count: int) -> Clusters:
        edges = np.concatenate([[0], np.sort(self.cuts[: count - 1]), [len(self.members)]])
        sizes = edges[1:] - edges[:-1]
        return Clusters(self.members, sizes, np.ones_like(sizes), self.ordered)


class Deepening:
    """Fixed clusters, from which ever more representatives are drawn in proportion to their sizes."""

    free = 0

    def __init__(self, labels: Ints, notes: tuple[str, ...] = ()) -> None:
        self.notes = notes
        self._members = np.argsort(labels, kind="stable")
        self._sizes = np.unique(labels, return_counts=True)[1]
        self.fewest = len(self._sizes)
        # Huntington and Hill's apportionment: each draw goes where it lowers the variance most, and stays there.
        cluster = np.repeat(np.arange(self.fewest), self._sizes)
        held = np.arange(len(labels)) - (np.cumsum(self._sizes) - self._sizes)[cluster]
        self._allocation_order = cluster[np.argsort(np.sqrt(held * (held + 1.0)) / self._sizes[cluster], kind="stable")]

    def clusters(self, count: int) -> Clusters:
        return Clusters(self._members, self._sizes, np.bincount(self._allocation_order[:count]))
