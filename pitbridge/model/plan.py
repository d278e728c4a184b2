"""The mutants that one round runs, and what each stands for."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Flags, Floats, Ints
from pitbridge.model.mutants import MutantTable

NO_CLUSTER = -1
PLAN_COLUMNS = {"cluster": "int64", "representative": "bool", "weight": "float64", "ordered": "bool"}


@dataclass(frozen=True, eq=False)
class Plan:
    """`table` has a row for every mutant.

    `cluster` is -1 for an uncovered mutant. `representative` marks those to run, and `weight` is how many mutants each
    of them stands for. `ordered` says that clusters with neighbouring numbers are alike.
    """

    table: pd.DataFrame

    @classmethod
    def of_nothing(cls) -> "Plan":
        return cls(pd.DataFrame(columns=list(PLAN_COLUMNS)).astype(PLAN_COLUMNS))

    @property
    def covered(self) -> Flags:
        return np.asarray(self.table["cluster"] != NO_CLUSTER)

    @property
    def draws(self) -> Ints:
        """The rows of the representatives, cluster after cluster."""
        rows = np.flatnonzero(self.table["representative"])
        return rows[np.argsort(self.table["cluster"].to_numpy()[rows], kind="stable")]

    @property
    def weights(self) -> Floats:
        """The weight of each of `draws`."""
        return self.table["weight"].to_numpy(dtype=float)[self.draws]

    @property
    def ordered(self) -> bool:
        return bool(self.table["ordered"].all())

    def merged(self, groups: Iterable[Ints]) -> "Plan":
        """Each group has the rows of the only representatives of some clusters. Its first takes over the others."""
        clusters, weights = (self.table[name].to_numpy(copy=True) for name in ("cluster", "weight"))
        for rows in groups:
            clusters[np.isin(clusters, clusters[rows])] = clusters[rows[0]]
            weights[rows[0]], weights[rows[1:]] = weights[rows].sum(), 0
        clusters[self.covered] = np.unique(clusters[self.covered], return_inverse=True)[1]
        return Plan(self.table.assign(cluster=clusters, representative=weights > 0, weight=weights))


@dataclass(frozen=True)
class Change:
    """What a `--since` run knows besides the mutants on the changed lines."""

    reference: str
    # The commit of the merge base.
    base: str
    # The mutants of edited or deleted tests, with the columns `edited_test` and `was_undetected`. They have no score.
    old_code: MutantTable
    # Changed source files that the build did not compile, or that are Groovy.
    left_out: list[str]


@dataclass(frozen=True)
class StoredPlan:
    """A plan with its mutants, and how it was drawn."""

    # All of the export's mutants, or those on the changed lines. The plan has a row for each.
    mutants: MutantTable
    plan: Plan
    method: str
    seed: int
    change: Change | None = None

    @property
    def representatives(self) -> list[int]:
        """By their numbers in the export."""
        return list(map(int, self.mutants["number"].to_numpy()[self.plan.draws]))

    @property
    def old_code_to_run(self) -> list[int]:
        old = self.change.old_code if self.change else self.mutants[:0]
        return list(map(int, old.loc[old["covering_tests"] > 0, "number"]))

    @property
    def to_run(self) -> list[int]:
        return self.representatives + self.old_code_to_run
