"""What a method returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pitbridge.model.arrays import Floats, Ints
from pitbridge.triage.options import Database, Distance, Linkage


@dataclass(frozen=True)
class Fit:
    """How well the tree for one choice of database use, distance and linkage keeps the profiles' distances."""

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
    # Why each execution has its rank, in the same order as `order`.
    reasons: Sequence[str]
    # How many executions, from the top of `order`, the method recommends reading.
    suspects: int
    notes: Sequence[str] = field(default_factory=list)
    # Each execution's cluster, indexed by the execution's number. It is -1 for an execution outside the sample.
    clusters: Ints | None = None
    tree: Tree | None = None
