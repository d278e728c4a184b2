"""Merges clusters whose representatives would be dear to finish, so that one of them stands for the others too.

The one with the lowest priority stays. That is the draw which the merged cluster would have had, so the score is as
fair as before. The interval widens a little, and further cheap draws make up for that.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from pitbridge.model.arrays import Floats, Ints
from pitbridge.model.mutants import MutantTable, full_method_names
from pitbridge.model.plan import Plan
from pitbridge.model.verdict import Pending
from pitbridge.scoring.interval import Z
from pitbridge.selection.priorities import priorities

# Saving one run is worth this share of the variance that the margin allows. These are not measured in each run, so
# that the same findings of the screen lead to the same merges.
WORTH_OF_A_POOL, WORTH_OF_A_SLOW_KILL = 0.05, 0.1
# For each of the two kinds. The interval is an approximation, which needs weights that are not too uneven.
MOST_ADDED_VARIANCE = 0.2
# Confirmation has at least this many pools anyway.
FEWEST_POOLS = 2


class DearTail:
    def __init__(self, mutants: MutantTable, seed: int, margin: float) -> None:
        self._numbers = mutants["number"].to_numpy()
        self._methods = full_method_names(mutants)
        self._infects = mutants["infecting_tests"].to_numpy() > 0
        (self._priorities,) = priorities(mutants["key"], [seed])
        # In squared mutants.
        self._allowed_variance = (margin / Z / 100 * len(mutants)) ** 2

    def merged(self, plan: Plan, pending: Mapping[int, Pending]) -> Plan:
        """`pending` has what the screen left to do, by the mutants' numbers. An exact score stays exact."""
        draws, weights = plan.draws, plan.weights
        if weights.max(initial=1) == 1:
            return plan
        # Survivors of one method need a pool each, so the method with the most of them sets the number of pools.
        by_method: defaultdict[str, list[int]] = defaultdict(list)
        slow_kills = []
        for place, (row, number) in enumerate(zip(draws.tolist(), self._numbers[draws].tolist(), strict=True)):
            if pending.get(number) == Pending.POOL and self._infects[row]:
                by_method[self._methods[row]].append(place)
            elif pending.get(number) == Pending.SLOW_KILL:
                slow_kills.append(place)
        groups = [
            *self._groups(by_method.values(), weights, WORTH_OF_A_POOL, FEWEST_POOLS),
            *self._groups([slow_kills], weights, WORTH_OF_A_SLOW_KILL, 1),
        ]
        return plan.merged([rows[np.argsort(self._priorities[rows])] for rows in map(draws.__getitem__, groups)])

    def _groups(self, crowds: Iterable[list[int]], weights: Floats, worth: float, fewest: int) -> list[Ints]:
        """Cuts each crowd of draws into as many groups as there are to be runs, for the number that gains most."""
        crowds = [each for each in crowds if len(each) > fewest]
        most_runs = max(map(len, crowds), default=0)
        best, best_gain = list[Ints](), 0.0
        for runs in range(fewest, most_runs):
            groups = [part for each in crowds for part in np.array_split(np.array(each), runs) if len(part) > 1]
            # At worst, half of a group are kills.
            added = sum(weights[each].sum() ** 2 - weights[each] @ weights[each] for each in groups) / 4
            share = added / self._allowed_variance
            if share <= MOST_ADDED_VARIANCE and (gain := worth * (most_runs - runs) - share) > best_gain:
                best, best_gain = groups, gain
        return best
