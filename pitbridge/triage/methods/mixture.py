"""EM clustering of nominal attributes, with the number of clusters chosen by cross-validation."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import logsumexp, softmax
from sklearn.model_selection import KFold
from sklearn.preprocessing import OneHotEncoder

from pitbridge.model.arrays import Floats, Ints

FOLDS = 10
MOST_CLUSTERS = 20
MOST_STEPS = 50
TOLERANCE = 1e-4
# Each value counts as seen this often in every cluster, so that a held-out execution is never impossible.
PRIOR_COUNT = 0.1


@dataclass(frozen=True)
class _Mixture:
    """Within a cluster the attributes are independent. scikit-learn's mixtures are Gaussian only."""

    log_weights: Floats
    # A row for each value of each attribute, and a column for each cluster.
    log_chances: Floats

    def log_joint(self, values: sparse.csr_array) -> Floats:
        return np.asarray(values @ self.log_chances + self.log_weights)

    def log_likelihood(self, values: sparse.csr_array) -> float:
        return float(logsumexp(self.log_joint(values), axis=1).sum())


def em_labels(codes: Ints, seed: int) -> Ints:
    """Each execution's cluster. `codes` has a row for each execution and a column for each attribute.

    The number of clusters grows for as long as that makes the held-out executions of a cross-validation likelier.
    """
    if len(codes) < 2:
        return np.zeros(len(codes), dtype=np.int64)
    encoder = OneHotEncoder(min_frequency=2)
    values = sparse.csr_array(encoder.fit_transform(codes))
    attributes = [int(name[1:].partition("_")[0]) for name in encoder.get_feature_names_out()]
    alternatives = np.bincount(attributes)[attributes]
    random = np.random.default_rng(seed % 2**64)
    folds = [(values[seen], values[held]) for seen, held in KFold(min(FOLDS, len(codes))).split(codes)]
    best, best_score = 1, -np.inf
    for clusters in range(1, min(MOST_CLUSTERS, len(codes) - 1) + 1):
        score = sum(_fit(seen, alternatives, clusters, random).log_likelihood(held) for seen, held in folds)
        if score <= best_score + TOLERANCE * len(codes):
            break
        best, best_score = clusters, score
    fits = [_fit(values, alternatives, best, random) for _ in range(FOLDS)]
    return np.asarray(max(fits, key=lambda fit: fit.log_likelihood(values)).log_joint(values).argmax(axis=1))


def _fit(values: sparse.csr_array, alternatives: Ints, clusters: int, random: np.random.Generator) -> _Mixture:
    memberships = _first_memberships(values, clusters, random)
    for _ in range(MOST_STEPS):
        sizes = memberships.sum(axis=0)
        chances = (values.T @ memberships + PRIOR_COUNT) / (sizes + PRIOR_COUNT * alternatives[:, None])
        mixture = _Mixture(np.log((sizes + PRIOR_COUNT) / (sizes + PRIOR_COUNT).sum()), np.log(chances))
        previous, memberships = memberships, softmax(mixture.log_joint(values), axis=1)
        if np.abs(memberships - previous).mean() < TOLERANCE:
            break
    return mixture


def _first_memberships(values: sparse.csr_array, clusters: int, random: np.random.Generator) -> Floats:
    """Each cluster starts around an execution that is unlike those chosen before."""
    shared = np.zeros((values.shape[0], clusters))
    for cluster in range(clusters):
        founder = np.argmin(shared.max(axis=1) + random.random(len(shared)))
        shared[:, cluster] = values @ values[[founder]].toarray()[0]
    return np.asarray(softmax(shared, axis=1))
