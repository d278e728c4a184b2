"""How to rank. The command line imports this at start-up, so it needs no library."""

import math
from dataclasses import dataclass
from enum import StrEnum

from pitbridge.runtime.errors import UsageError


class Method(StrEnum):
    COMBINED = "combined"
    COVERAGE = "coverage"
    CLUSTERS = "clusters"
    PROFILES = "profiles"
    RULES = "rules"


class Algorithm(StrEnum):
    AGGLOMERATIVE = "agglomerative"
    DBSCAN = "dbscan"
    EM = "em"


class Linkage(StrEnum):
    SINGLE = "single"
    COMPLETE = "complete"
    AVERAGE = "average"
    CENTROID = "centroid"
    WARD = "ward"


class Distance(StrEnum):
    EUCLIDEAN = "euclidean"
    CITYBLOCK = "cityblock"


class CountBy(StrEnum):
    METHOD = "method"
    CLASS = "class"


class Database(StrEnum):
    NONE = "none"
    READS = "reads"
    WRITES = "writes"
    BOTH = "both"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


@dataclass(frozen=True)
class Options:
    method: Method = Method.COMBINED
    seed: int = 1
    linkage: Linkage = Linkage.AVERAGE

    algorithm: Algorithm = Algorithm.AGGLOMERATIVE
    # The number of clusters, as a share of the executions.
    cluster_share: float = 0.15
    traces: bool = True
    radius: float = 1.5
    min_points: int = 1

    distance: Distance = Distance.EUCLIDEAN
    count_by: CountBy = CountBy.METHOD
    database: Database = Database.BOTH
    inconsistency: float = 0.9

    def __post_init__(self) -> None:
        if not 0 < self.cluster_share <= 1:
            raise UsageError(
                f"the share of clusters is {100 * self.cluster_share:g}%", "Give a share above 0% and up to 100%."
            )
        if not 0 < self.radius < math.inf:
            raise UsageError(f"the radius is {self.radius:g}", "Give a radius above 0, such as 1.5.")
        if self.min_points < 1:
            raise UsageError(f"--min-points is {self.min_points}", "Give 1 or more.")
        if not 0 <= self.inconsistency < math.inf:
            raise UsageError(f"the inconsistency is {self.inconsistency:g}", "Give 0 or more, such as 0.9.")
        if self.method == Method.CLUSTERS and self.linkage in (Linkage.CENTROID, Linkage.WARD):
            raise UsageError(
                f"--method clusters has no {self.linkage} linkage",
                "Choose single, average or complete, or use --method profiles.",
            )
