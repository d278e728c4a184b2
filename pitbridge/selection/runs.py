"""Cuts a row of mutants into runs of even mass, for every number of runs at once."""

import numpy as np

from pitbridge.model.arrays import Floats, Ints


def cut_order(mass: Floats, evenest_at: int) -> Ints:
    """Positions to cut before, such that the first `evenest_at - 1` of them leave runs of equal mass.

    Each cut halves a run, the heaviest first. So at any other count the runs differ by a factor of about two at most.
    """
    before = np.concatenate([[0.0], np.cumsum(mass)])
    centres = before[1:] - mass / 2
    # All runs of one depth are halved together. A run's quota is how many of the `evenest_at` runs it will yield.
    start, end, quota = np.array([0]), np.array([len(mass)]), np.array([evenest_at])
    beyond_quota, run_mass = np.zeros(len(mass), dtype=bool), np.zeros(len(mass))
    while (divisible := end - start > 1).any():
        start, end, quota = start[divisible], end[divisible], quota[divisible]
        parts = np.maximum(quota, 2)
        left, right = parts // 2, parts - parts // 2
        whole = before[end] - before[start]
        cut = np.clip(np.searchsorted(centres, before[start] + whole * left / parts), start + left, end - right)
        beyond_quota[cut], run_mass[cut] = quota == 1, whole
        start, end, quota = np.concatenate([start, cut]), np.concatenate([cut, end]), np.concatenate([left, right])
    return 1 + np.lexsort((-run_mass[1:], beyond_quota[1:]))
