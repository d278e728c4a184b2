"""What a method returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pitbridge.model.arrays import Floats, Ints
from pitbridge.triage.options import Database, Distance, Linkage


@dataclass(frozen=True)
class Fit:
    """How faithfully one choice's tree keeps the distances between profiles."""

    database: Database
    distance: Distance
    linkage: Linkage
    # None where all distances are equal.
    cophenetic_correlation: float | None
    chosen: bool


@dataclass(frozen=True)
class Tree:
    # SciPy's linkage matrix, whose leaf `i` is the execution `leaves[i]`.
    merges: Floats
    leaves: Ints
    fits: Sequence[Fit]


@dataclass(frozen=True)
class Ranking:
    # Every execution's number, most suspect first.
    order: Ints
    # In that order.
    reasons: Sequence[str]
    # How many of the first the method says to look at.
    suspects: int
    notes: Sequence[str] = field(default_factory=list)
    # By execution; -1 for one that was not clustered.
    clusters: Ints | None = None
    tree: Tree | None = None
