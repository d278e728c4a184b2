"""How well the suspects match the failures that are known (Almaghairbe and Roper 2016, section 5.3)."""

from dataclasses import dataclass

import numpy as np

from pitbridge.model.arrays import Flags
from pitbridge.triage.ranking import Ranking


@dataclass(frozen=True)
class Accuracy:
    failures: int
    found: int
    # Counted from 1.
    first_rank: int
    precision: float
    recall: float
    f_measure: float


def accuracy(ranking: Ranking, failed: Flags | None) -> Accuracy | None:
    """None unless some failure is known."""
    if failed is None or not failed.any():
        return None
    ranks = np.flatnonzero(failed[ranking.order])
    found = int((ranks < ranking.suspects).sum())
    return Accuracy(
        failures=len(ranks),
        found=found,
        first_rank=int(ranks[0]) + 1,
        precision=found / max(ranking.suspects, 1),
        recall=found / len(ranks),
        f_measure=2 * found / (ranking.suspects + len(ranks)),
    )
