"""Everything that a report is written from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from pitbridge.model.explanation import Explanation, Location
from pitbridge.model.mutants import Mutant, ResultTable
from pitbridge.model.summary import Summary
from pitbridge.model.verdict import UNDETECTED, Source, Status
from pitbridge.store.sources import source_lines


@dataclass(frozen=True, eq=False)
class Report:
    project: Path
    # One row for each mutant, numbered from 0. A text that is absent is empty, never NaN.
    results: ResultTable
    summary: Summary
    # The score of each module, package and class.
    groups: pd.DataFrame
    # From a row of `results` or `old_code` to the names of its covering tests, as PIT spells them.
    covering_tests: Callable[[int], list[str]]
    # Why each accepted survivor is accepted, by key.
    accepted: Mapping[str, str]
    source_encoding: str = "utf-8"
    locate: Callable[[Mutant], Location] = lambda _: Location()
    # By key. Empty without --explain.
    explanations: Mapping[str, Explanation] = field(default_factory=dict)
    # Some of the code is in folders below the project's, with builds of their own.
    has_modules: bool = False
    # With --since, the mutants of edited tests, which have no score. Their rows are numbered on from `results`.
    old_code: ResultTable = field(default_factory=pd.DataFrame)
    _sources: dict[str, list[str] | None] = field(default_factory=dict, init=False)

    @cached_property
    def measured(self) -> ResultTable:
        """The rows of `results` whose status is no guess: run, reused, proved or uncovered."""
        return self.results[self.results["source"] != Source.INFERRED]

    @cached_property
    def survivors(self) -> ResultTable:
        """Measured survivors, accepted ones included."""
        return self.measured[self.measured["status"] == Status.SURVIVED]

    @cached_property
    def findings(self) -> ResultTable:
        """Measured survivors that are not accepted, in the order of the source. They keep their row numbers."""
        unaccepted = self.survivors[~self.survivors["key"].isin(list(self.accepted))]
        return unaccepted.sort_values(["source_path", "line"], kind="stable")

    @cached_property
    def uncovered(self) -> ResultTable:
        """Mutants that no test covers, and that are not accepted."""
        rows = self.measured[self.measured["status"] == Status.NO_COVERAGE]
        return rows[~rows["key"].isin(list(self.accepted))]

    @cached_property
    def accepted_undetected(self) -> ResultTable:
        """Accepted mutants that survive, or that no test covers."""
        rows = self.measured[self.measured["status"].isin(UNDETECTED)]
        return rows[rows["key"].isin(list(self.accepted))]

    @cached_property
    def annotated(self) -> ResultTable:
        """What a reviewer is shown: the findings, and on changed lines the uncovered mutants too."""
        if not self.summary.since:
            return self.findings
        rows = self.measured[self.measured["status"].isin(UNDETECTED) & ~self.measured["key"].isin(list(self.accepted))]
        return rows.sort_values(["source_path", "line"], kind="stable")

    def source_lines(self, source_path: str) -> list[str] | None:
        """None if the file cannot be read, as with generated code."""
        if source_path not in self._sources:
            self._sources[source_path] = source_lines(self.project / source_path, self.source_encoding)
        return self._sources[source_path]
