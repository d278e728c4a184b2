"""Something unusual that a few executions have in common."""

from dataclasses import dataclass

from pitbridge.model.arrays import Ints

# Anything commoner than this is no clue.
LARGEST_CHANCE = 0.1


@dataclass(frozen=True)
class Clue:
    holders: Ints
    # The share of comparable executions that are as unusual, above 0 and up to 1.
    chance: float
    reason: str
