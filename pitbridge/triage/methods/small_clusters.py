"""Clusters executions by input, output and trace, and suspects the members of clusters of at most the mean size.

After Almaghairbe and Roper, "Separating passing and failing test executions by clustering anomalies" (2016),
section 5.2. Inputs and outputs are reduced to words and signs, and traces are compressed.

The method asks only whether two texts are equal: each text that differs adds 2 to the squared distance. It therefore
needs many executions with the same trace, as the paper's programs have. Generated executions seldom share a trace,
so most of their distances tie, and the ties decide the clusters.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN
from sklearn.preprocessing import minmax_scale

from pitbridge.model.arrays import Floats, Ints
from pitbridge.triage.executions import Executions
from pitbridge.triage.methods.cluster_order import draw_sample, smallest_first
from pitbridge.triage.methods.mixture import em_labels
from pitbridge.triage.methods.tokens import NUMBER, compress, tokenise
from pitbridge.triage.options import Algorithm, Options
from pitbridge.triage.ranking import Ranking

MOST_CLUSTERED = 5_000
MOST_NUMBERS_IN_A_FIELD = 20
EM_BINS = 5


def rank_by_small_clusters(executions: Executions, options: Options) -> Ranking:
    sample = draw_sample(len(executions), MOST_CLUSTERED, options.seed)
    texts = {
        "input": [executions.inputs[each] for each in sample],
        "output": [executions.outputs[each] for each in sample],
    }
    fields = {name: _attributes(values) for name, values in texts.items()}
    if options.traces and any(executions.traces):
        fields["trace"] = _codes(compress([executions.traces[each] for each in sample]))
    distances = np.sqrt(sum(_squared_distances(field) for field in fields.values()))
    square = squareform(distances)
    if len(sample) == 1:
        labels = np.zeros(1, dtype=np.int64)
    elif options.algorithm == Algorithm.DBSCAN:
        labels = DBSCAN(options.radius, min_samples=options.min_points, metric="precomputed").fit_predict(square)
        # Noise belongs to no cluster, so each such execution stands alone.
        labels = np.where(labels < 0, len(sample) + np.arange(len(sample)), labels)
    elif options.algorithm == Algorithm.EM:
        labels = em_labels(np.hstack([_nominal(field) for field in fields.values()]), options.seed)
    else:
        merges = hierarchy.linkage(distances, options.linkage.value)
        labels = _cut(merges, max(1, round(options.cluster_share * len(sample))))
    basis = "input, output and trace" if "trace" in fields else "input and output"
    return smallest_first(len(executions), sample, labels, square, basis, _remarks(fields))


def _attributes(texts: Sequence[str]) -> Floats | Ints:
    """Coordinates from 0 to 1 if every text is a list of equally many numbers. Otherwise a code for each text."""
    if not any(re.search(r"[^-+\s0-9.eE,;()\[\]]", text) for text in texts):
        rows = [re.findall(NUMBER, text) for text in texts]
        if len(set(map(len, rows))) == 1 and 0 < len(rows[0]) <= MOST_NUMBERS_IN_A_FIELD:
            return np.asarray(minmax_scale(np.array(rows, dtype=float).clip(-1e300, 1e300)))
    return _codes([tokenise(text) for text in texts])


def _codes(values: Sequence[str]) -> Ints:
    known: dict[str, int] = {}
    return np.array([[known.setdefault(value, len(known))] for value in values])


def _is_nominal(field: Floats | Ints) -> bool:
    return np.issubdtype(field.dtype, np.integer)


def _squared_distances(field: Floats | Ints) -> Floats:
    # With one coordinate for each nominal value, two different values differ in two coordinates.
    return np.asarray(2 * pdist(field, "hamming") if _is_nominal(field) else pdist(field, "sqeuclidean"))


def _nominal(field: Floats | Ints) -> Ints:
    return (field if _is_nominal(field) else np.minimum(field * EM_BINS, EM_BINS - 1)).astype(np.int64)


def _cut(merges: Floats, clusters: int) -> Ints:
    """Cuts the tree into at most that many clusters, and never separates equal executions.

    Many merges have the same height, so the cut goes by the order of the merges and not by their height.
    """
    steps = np.where(merges[:, 2] > 0, 1.0 + np.arange(len(merges)), 0.0)
    return np.asarray(hierarchy.fcluster(merges, len(merges) + 1 - clusters, "monocrit", monocrit=steps))


def _remarks(fields: dict[str, Floats | Ints]) -> list[str]:
    unique = {
        name: np.bincount(_nominal(field)[:, 0])[_nominal(field)[:, 0]] == 1
        for name, field in fields.items()
        if _is_nominal(field)
    }
    names = ([name for name in unique if unique[name][member]] for member in range(len(fields["input"])))
    return [f" No other has the same {' or '.join(own)}." if own else "" for own in names]
