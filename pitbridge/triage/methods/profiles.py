"""Clusters execution profiles: call counts, with database reads and writes.

After Kapfhammer, "Improving Observation-Based Testing with Database Incorporation Heuristics", sections II-C and IV.
Each count is divided by its standard deviation. The suspects are the members of clusters of at most the mean size.
"""

from dataclasses import replace
from itertools import product

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import StandardScaler

from pitbridge.model.arrays import Floats, Ints
from pitbridge.runtime.errors import UsageError
from pitbridge.text.printable import shortened
from pitbridge.triage.executions import Counts, Executions
from pitbridge.triage.methods.cluster_order import draw_sample, smallest_first
from pitbridge.triage.options import CountBy, Database, Distance, Linkage, Options
from pitbridge.triage.ranking import Fit, Ranking, Tree
from pitbridge.triage.wording import LONGEST_QUOTE, figure

MOST_CLUSTERED = 2_000


def rank_by_profiles(executions: Executions, options: Options, *, compares_choices: bool = True) -> Ranking:
    profiles = _profiles(executions, options.count_by, options.database)
    if not profiles.names:
        raise UsageError(
            "--method profiles needs counts, and these executions have none",
            "Add a trace or numeric columns, or use another method.",
        )
    sample = draw_sample(len(executions), MOST_CLUSTERED, options.seed)
    distances = _distances(profiles, sample, options.distance)
    labels, tree = np.zeros(1, dtype=np.int64), None
    if len(sample) > 1:
        merges = hierarchy.linkage(distances, options.linkage.value)
        labels = hierarchy.fcluster(merges, options.inconsistency, "inconsistent")
        tree = Tree(merges, sample, _fits(executions, sample, options) if compares_choices else [])
    remarks = _most_unusual_counts(profiles, sample)
    return replace(
        smallest_first(len(executions), sample, labels, squareform(distances), "its counts", remarks), tree=tree
    )


def _profiles(executions: Executions, count_by: CountBy, database: Database) -> Counts:
    calls = executions.method_calls if count_by == CountBy.METHOD else executions.class_calls
    parts = [calls.worded("calls of {}"), executions.measures]
    if database in (Database.READS, Database.BOTH):
        parts.append(executions.reads)
    if database in (Database.WRITES, Database.BOTH):
        parts.append(executions.writes)
    return Counts.joined(*parts)


def _normalised(profiles: Counts, sample: Ints) -> sparse.csr_array:
    """Each count in units of its standard deviation. Centring would change no distance, and lose sparsity."""
    return sparse.csr_array(StandardScaler(with_mean=False).fit_transform(profiles.matrix[sample]))


def _distances(profiles: Counts, sample: Ints, distance: Distance) -> Floats:
    # Equal profiles are measured once, which also keeps rounding from putting them a little apart.
    points = _normalised(profiles, sample)
    points.sort_indices()
    first: dict[tuple[bytes, bytes], int] = {}
    rows = zip(np.split(points.indices, points.indptr[1:-1]), np.split(points.data, points.indptr[1:-1]), strict=True)
    twins = [first.setdefault((where.tobytes(), what.tobytes()), row) for row, (where, what) in enumerate(rows)]
    distinct, positions = np.unique(twins, return_inverse=True)
    square = pairwise_distances(points[distinct], metric=distance.value)
    return np.asarray(squareform(square[np.ix_(positions, positions)], checks=False))


def _fits(executions: Executions, sample: Ints, options: Options) -> list[Fit]:
    uses_database = executions.reads.names or executions.writes.names
    fits = []
    for database, distance in product(Database if uses_database else [Database.NONE], Distance):
        profiles = _profiles(executions, options.count_by, database)
        if not profiles.names:
            continue
        distances = _distances(profiles, sample, distance)
        chosen = distance == options.distance and (database == options.database or not uses_database)
        for linkage in Linkage:
            correlation = _cophenetic_correlation(distances, linkage)
            fits.append(Fit(database, distance, linkage, correlation, chosen and linkage == options.linkage))
    return fits


def _cophenetic_correlation(distances: Floats, linkage: Linkage) -> float | None:
    heights = hierarchy.cophenet(hierarchy.linkage(distances, linkage.value))
    if np.ptp(distances) == 0 or np.ptp(heights) == 0:
        return None
    return float(np.corrcoef(distances, heights)[0, 1])


def _most_unusual_counts(profiles: Counts, sample: Ints) -> list[str]:
    counts, scaled = profiles.matrix[sample], _normalised(profiles, sample)
    means, centres = counts.mean(axis=0), scaled.mean(axis=0)
    remarks = []
    for row in range(len(sample)):
        deviations = np.abs(scaled[[row]].toarray()[0] - centres)
        column = int(deviations.argmax())
        remarks.append(
            f" Most unusual: {shortened(profiles.names[column], LONGEST_QUOTE)}, "
            f"{figure(counts[row, column])} where the average is {figure(float(f'{means[column]:.3g}'))}."
            if deviations[column] >= 1
            else ""
        )
    return remarks
