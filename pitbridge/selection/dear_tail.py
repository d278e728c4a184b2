"""Chooses the draws to leave open. Each widens the interval, and further cheap draws then make up for that."""

from collections.abc import Set

from pitbridge.model.arrays import Floats

# Open draws may weigh this share of the margin, in points. It then takes about half as many draws again to reach it.
SHARE_OF_MARGIN = 0.4


class DearTail:
    def __init__(self, margin: float, mutants: int) -> None:
        self._most_weight = SHARE_OF_MARGIN * margin / 100 * mutants
        self._open: set[int] = set()
        self._seen: set[int] = set()

    def left_open(self, draws: list[int], weights: Floats, dear: Set[int]) -> set[int]:
        """Each mutant is decided once, so that a round comes out as its rehearsal did. An exact score leaves none."""
        weight_of = dict(zip(draws, weights.tolist(), strict=True))
        for mutant in sorted(weight_of.keys() & dear - self._seen):
            self._seen.add(mutant)
            if sum(weight_of.get(each, 0) for each in (*self._open, mutant)) <= self._most_weight:
                self._open.add(mutant)
        return self._open & weight_of.keys() if weights.max(initial=1) > 1 else set()
