"""From a plan and its verdicts to scores with intervals."""

from pitbridge.scoring.groups import group_scores
from pitbridge.scoring.inferred import inferred_statuses
from pitbridge.scoring.score import Estimate, estimate

__all__ = ["Estimate", "estimate", "group_scores", "inferred_statuses"]
