"""Picks executions one by one, each for what those before it have not shown."""

import numpy as np
from scipy import sparse

from pitbridge.model.arrays import Floats, Ints

# A second execution with the same trait may still fail where the first passes, so the trait keeps some weight.
WEIGHT_KEPT = 0.3


class Cover:
    def __init__(self, holds: sparse.csr_array, weights: Floats) -> None:
        """`holds` has a row for each execution and a column for each trait, with 1 where it has the trait."""
        self.holds, self.weights = holds, weights.copy()
        self._is_wanted = (weights > 0) & (holds.sum(axis=0) > 0)

    @property
    def is_complete(self) -> bool:
        return not self._is_wanted.any()

    def scores(self) -> Floats:
        return np.asarray(self.holds @ self.weights)

    def traits(self, execution: int) -> Ints:
        return np.asarray(self.holds.indices[self.holds.indptr[execution] : self.holds.indptr[execution + 1]])

    def show(self, execution: int) -> None:
        self.weights[self.traits(execution)] *= WEIGHT_KEPT
        self._is_wanted[self.traits(execution)] = False


def take_turns(turns: list[Cover], waiting: Ints, most: int) -> tuple[list[int], list[Cover]]:
    """The executions that the covers pick in turn, and which picked each. Ties go to the earlier in `waiting`."""
    covers = {id(cover): cover for cover in turns}.values()
    picked: list[int] = []
    pickers: list[Cover] = []
    while turns and len(picked) < most:
        cover, *others = turns
        if cover.is_complete:
            turns = others
            continue
        scores = cover.scores()[waiting]
        picked.append(int(waiting[scores.argmax()]))
        pickers.append(cover)
        for each in covers:
            each.show(picked[-1])
        turns, waiting = [*others, cover], np.delete(waiting, scores.argmax())
    return picked, pickers
