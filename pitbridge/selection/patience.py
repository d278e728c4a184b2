"""How long a run for a margin waits for its last representatives, once the margin is met without them."""

import math

from pitbridge.scoring.score import Estimate

# Long enough for an ordinary hang to reach its time limit.
SECONDS_OF_PATIENCE = 10.0


class Patience:
    def __init__(self, margin: float) -> None:
        self._margin, self._deadline = margin, math.inf

    def can_bear(self, score: Estimate) -> bool:
        """Draws without a verdict count as undetected, and must lower the score by no more than the margin."""
        lowered = 100 * score.evidence.open_mutants / score.evidence.mutants
        return max(score.half_width, lowered) <= self._margin

    def is_over(self, score: Estimate, now: float) -> bool:
        if can_bear := self.can_bear(score):
            self._deadline = min(self._deadline, now + SECONDS_OF_PATIENCE)
        return can_bear and now >= self._deadline
