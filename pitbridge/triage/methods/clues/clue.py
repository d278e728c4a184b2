"""Something unusual that a few executions have in common."""

from dataclasses import dataclass

from pitbridge.model.arrays import Ints

# A symptom that more than this share of the executions have is normal behaviour, and not a clue.
LARGEST_CHANCE = 0.1


@dataclass(frozen=True)
class Clue:
    # The numbers of the executions that have the clue.
    holders: Ints
    # The share of comparable executions that are as unusual, above 0 and up to 1.
    chance: float
    reason: str
