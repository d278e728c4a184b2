"""The mutants that one round runs, and what each stands for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pitbridge.errors import UsageError
from pitbridge.selection.arrays import Flags, Floats, Ints
from pitbridge.selection.clusters import Clusters

UNCOVERED = -1
_COLUMNS = {"cluster": "int64", "representative": "bool", "weight": "float64", "ordered": "bool"}


@dataclass(frozen=True, eq=False)
class Plan:
    """`table` has a row for every mutant.

    `cluster` is -1 for an uncovered mutant. `representative` marks those to run, and `weight` is how many mutants each
    of them stands for. `ordered` says that clusters with neighbouring numbers are alike.
    """

    table: pd.DataFrame

    @classmethod
    def of(cls, covered: Flags, clusters: Clusters, drawn: Ints) -> "Plan":
        rows = np.flatnonzero(covered)
        labels, weights = np.full(len(covered), UNCOVERED), np.zeros(len(covered))
        labels[rows] = clusters.labels
        weights[rows[drawn]] = clusters.weights
        columns = {"cluster": labels, "representative": weights > 0, "weight": weights, "ordered": clusters.ordered}
        return cls(pd.DataFrame(columns))

    @classmethod
    def from_table(cls, frame: pd.DataFrame) -> "Plan":
        """Read a stored `table` back. Other columns are ignored."""
        try:
            plan = cls(frame[list(_COLUMNS)].astype(_COLUMNS).reset_index(drop=True))
        except (KeyError, TypeError, ValueError) as error:
            raise UsageError(f"the plan cannot be read: {error}", "Run `pitbridge select` again.") from error
        if not plan._weights_add_up():
            raise UsageError(
                "the weights in the plan do not add up to the sizes of its clusters", "Run `pitbridge select` again."
            )
        return plan

    @property
    def covered(self) -> Flags:
        return np.asarray(self.table["cluster"] != UNCOVERED)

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

    def _weights_add_up(self) -> bool:
        carried = self.table["weight"].where(self.table["representative"], 0)
        surplus = (carried - self.covered).groupby(self.table["cluster"]).sum()
        return bool((self.weights >= 1).all() and (surplus.abs() < 1e-3).all())
