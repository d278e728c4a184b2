"""Finds the places where a sequence goes on otherwise than nearly all others do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pitbridge.model.arrays import Ints

LARGEST_CHANCE = 0.1


@dataclass(frozen=True)
class Surprise:
    before: str
    found: str
    usual: str
    holders: Ints
    # How many executions got as far as `before`.
    among: int
    chance: float


def surprises(steps: Iterable[Iterable[tuple[str, str]]]) -> Iterator[Surprise]:
    """`steps` holds, for each execution, pairs of an item and the item that follows it.

    The chance is that of any follower as rare as this one. So where every execution has its own, such as a
    name or a time stamp, none is a surprise.
    """
    followers: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    among: Counter[str] = Counter()
    for execution, pairs in enumerate(steps):
        distinct = dict.fromkeys(pairs)
        among.update({before for before, _ in distinct})
        for before, found in distinct:
            followers[before][found].append(execution)
    for before, holders in followers.items():
        if len(holders) == 1 or among[before] * LARGEST_CHANCE < 1:
            continue
        sizes = np.array([len(each) for each in holders.values()])
        rising = np.sort(sizes)
        chances = np.cumsum(rising)[np.searchsorted(rising, sizes, side="right") - 1] / among[before]
        usual = list(holders)[sizes.argmax()]
        for found, chance in zip(holders, chances.tolist(), strict=True):
            if chance <= LARGEST_CHANCE:
                yield Surprise(before, found, usual, np.array(holders[found]), among[before], chance)
