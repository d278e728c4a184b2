"""One method on one project, as the accuracy studies replay it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from accuracy_data import Subject
from accuracy_risk import learn_risk

from pitbridge.model.plan import Plan
from pitbridge.selection.balanced import balanced
from pitbridge.selection.clusters import Clusters, Design
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.selection.priorities import priorities
from pitbridge.selection.risk import RiskModel
from pitbridge.selection.schedule import share_count

Row = Mapping[str, object]


@dataclass(frozen=True)
class Trial:
    subject: Subject
    everyone: list[Subject]
    method: Method
    seeds: range

    @cached_property
    def model(self) -> RiskModel:
        return learn_risk([other for other in self.everyone if other.project != self.subject.project])

    def design(self, goal: Goal) -> Design:
        if self.method == Method.BALANCED:
            return balanced(self.subject.covered, goal.share, self.model)
        return self._design_for_any_goal

    def clusters(self, share: float) -> Clusters:
        return self.design(Goal(share=share)).clusters(share_count(share, len(self.subject.covered)))

    @cached_property
    def _design_for_any_goal(self) -> Design:
        return design_for(self.subject.covered, Selection(self.method), Goal())


def plan_for(mutants: pd.DataFrame, clusters: Clusters, seed: int) -> Plan:
    covered = np.asarray(mutants["covering_tests"] > 0)
    return clusters.plan(covered, clusters.draw(priorities(mutants["key"][covered].tolist(), [seed]))[0])


def geometric_mean(numbers: Iterable[float]) -> float:
    return float(np.exp(np.mean(np.log(list(numbers)))))


def print_table(rows: Iterable[Row]) -> None:
    """In Markdown, each row as soon as it is known."""
    columns: list[str] = []
    for row in rows:
        if not columns:
            columns = list(row)
            print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
        cells = [f"{cell:.2f}" if isinstance(cell := row.get(name, ""), float) else str(cell) for name in columns]
        print("|", " | ".join(cells), "|", flush=True)
