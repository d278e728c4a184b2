"""Ranks executions with the chosen method, and judges the ranking by the failures that are known."""

from collections.abc import Callable
from dataclasses import dataclass

from pitbridge.triage.accuracy import Accuracy, accuracy
from pitbridge.triage.executions import Executions, Observations
from pitbridge.triage.methods.combined import rank_combined
from pitbridge.triage.methods.cover import rank_by_coverage
from pitbridge.triage.methods.profiles import rank_by_profiles
from pitbridge.triage.methods.rules import rank_by_rules
from pitbridge.triage.methods.small_clusters import rank_by_small_clusters
from pitbridge.triage.options import Method, Options
from pitbridge.triage.ranking import Ranking

RANKERS: dict[Method, Callable[[Executions, Options], Ranking]] = {
    Method.COMBINED: rank_combined,
    Method.COVERAGE: rank_by_coverage,
    Method.CLUSTERS: rank_by_small_clusters,
    Method.PROFILES: rank_by_profiles,
    Method.RULES: rank_by_rules,
}


@dataclass(frozen=True)
class Triage:
    # The name of the project or the file.
    subject: str
    options: Options
    observations: Observations
    ranking: Ranking

    @property
    def executions(self) -> Executions:
        return self.observations.executions

    @property
    def accuracy(self) -> Accuracy | None:
        return accuracy(self.ranking, self.observations.failed)

    @property
    def notes(self) -> list[str]:
        return [*self.observations.notes, *self.ranking.notes]

    def is_known_failure(self, execution: int) -> bool:
        return self.observations.failed is not None and bool(self.observations.failed[execution])


def triage(subject: str, observations: Observations, options: Options) -> Triage:
    return Triage(subject, options, observations, RANKERS[options.method](observations.executions, options))
