"""Puts the members of small clusters first."""

from collections.abc import Sequence

import numpy as np

from pitbridge.model.arrays import Floats, Ints
from pitbridge.text.figures import counted
from pitbridge.triage.ranking import Ranking


def draw_sample(executions: int, most: int, seed: int) -> Ints:
    """The numbers of at most `most` executions. They are always shuffled, so ties do not favour a file's start."""
    return np.random.default_rng(seed % 2**64).permutation(executions)[:most]


def smallest_first(
    executions: int, sample: Ints, labels: Ints, distances: Floats, basis: str, remarks: Sequence[str]
) -> Ranking:
    """Clusters of at most the mean size are the suspects. Of two equally small ones, the more remote comes first.

    `labels`, the square matrix `distances` and `remarks`, which end the reasons, are in the order of `sample`.
    """
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    gaps = np.full(len(sizes), np.inf)
    np.minimum.at(gaps, labels, distances.min(axis=1, where=labels[:, None] != labels, initial=np.inf))
    places = np.argsort(np.lexsort((-gaps, sizes)))[labels]
    order = np.argsort(places, kind="stable")
    mean = len(sample) / len(sizes)
    clusters = np.full(executions, -1)
    clusters[sample] = places
    left_out = np.flatnonzero(clusters < 0)
    reasons = [f"{_company(sizes[labels[member]], mean, basis)}{remarks[member]}" for member in order]
    notes = [f"{counted(len(sizes), 'cluster')}, with a mean size of {mean:.1f}."]
    if len(left_out):
        notes.append(
            f"This method examined a random sample of {len(sample):,} of the {executions:,} executions, "
            "and ranks the others last. The default method examines all."
        )
    return Ranking(
        order=np.concatenate([sample[order], left_out]),
        reasons=reasons + ["Not examined: it is outside the sample."] * len(left_out),
        suspects=int(sizes[sizes <= mean].sum()),
        notes=notes,
        clusters=clusters,
    )


def _company(size: int, mean: float, basis: str) -> str:
    place = "stands alone" if size == 1 else f"is in a {'small' if size <= mean else 'large'} group of {size:,}"
    return f"Grouped by {basis}, it {place}."
