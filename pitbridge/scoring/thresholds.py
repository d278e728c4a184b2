"""The gates on scores: of all mutants, of the covered ones, and of each module or package that has a threshold."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Flags
from pitbridge.model.limits import Limits
from pitbridge.model.mutants import MutantTable, is_covered
from pitbridge.model.plan import Plan
from pitbridge.scoring.gate import Decision, Gate, GateResult
from pitbridge.scoring.groups import Sample
from pitbridge.scoring.score import outcomes


class Thresholds:
    def __init__(self, mutants: MutantTable, limits: Limits, accepted: Collection[str]) -> None:
        wanted = [
            ("score", "", limits.score, np.ones(len(mutants), dtype=bool)),
            ("strength", "", limits.strength, is_covered(mutants)),
            *(("part", name, limit, in_part(mutants, name)) for name, limit in limits.parts),
        ]
        self._gates = [(kind, name, Gate(limit), rows) for kind, name, limit, rows in wanted if limit is not None]
        self._accepted = np.asarray(mutants["key"].isin(list(accepted) if limits.ignores_accepted else []))
        self._covered = is_covered(mutants)
        self.results: list[GateResult] = []

    @property
    def needed_first(self) -> Flags:
        """An accepted mutant that is detected stays in, so each needs a verdict."""
        return np.asarray(self._accepted & self._covered)

    @property
    def is_open(self) -> bool:
        return any(result.decision == Decision.UNDECIDED for result in self.results)

    def left_out(self, statuses: pd.Series) -> Flags:
        """Unless all accepted mutants were run, all are left out. Keeping the drawn kills would raise the score."""
        detected, undetected = outcomes(statuses, np.arange(len(self._accepted)))
        are_known = (detected | undetected)[self.needed_first].all()
        return self._accepted & ~detected if are_known else self._accepted

    def look(self, plan: Plan, statuses: pd.Series) -> None:
        """Once for each complete round."""
        self.results = []
        sample, kept = Sample(plan, statuses), ~self.left_out(statuses)
        for kind, name, gate, members in self._gates:
            rows = np.flatnonzero(members & kept)
            gate.look(estimate := sample.estimate(rows))
            value = estimate.score if estimate.evidence.drawn or (len(rows) and estimate.exact) else None
            self.results.append(GateResult(kind, name, gate.threshold, value, gate.decision))


def in_part(mutants: MutantTable, name: str) -> Flags:
    """A module, or else a package with those below it."""
    in_module = np.asarray(mutants["module"] == name)
    return in_module if in_module.any() else np.asarray(mutants["class"].str.startswith(f"{name}."), dtype=bool)
