"""Everything that a report is written from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from pitbridge.explain.worth import Worth, by_worth
from pitbridge.model.explanation import Explanation, Location
from pitbridge.model.mutants import Mutant, ResultTable, result_rows
from pitbridge.model.suggestion import Suggestion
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
    # The proof for each undetected mutant that is equivalent, by key.
    equivalents: Mapping[str, str] = field(default_factory=dict)
    # What `pitbridge suggest` has proved, by the key of each mutant that it detects.
    suggestions: Mapping[str, Suggestion] = field(default_factory=dict)
    worth: Callable[[Mutant], Worth] = lambda _: Worth()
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
        """Measured survivors that need a test, the worthiest first. They keep their row numbers."""
        return self.in_need[self.in_need["status"] == Status.SURVIVED]

    @cached_property
    def uncovered(self) -> ResultTable:
        """The same for the mutants that no test covers."""
        return self.in_need[self.in_need["status"] == Status.NO_COVERAGE]

    @cached_property
    def in_need(self) -> ResultTable:
        """Undetected mutants that are neither accepted nor equivalent, the worthiest first."""
        rows = self._undetected[~self._undetected["key"].isin([*self.accepted, *self.equivalents])]
        numbers = dict(zip(rows["key"].tolist(), rows.index.tolist(), strict=True))
        return rows.loc[[numbers[each["key"]] for each in by_worth(result_rows(rows), self.worth)]]

    @cached_property
    def accepted_undetected(self) -> ResultTable:
        """Accepted mutants that survive, or that no test covers."""
        return self._undetected[self._undetected["key"].isin(list(self.accepted))]

    @cached_property
    def equivalent(self) -> ResultTable:
        """Without the accepted ones, so that no mutant is counted twice."""
        return self._undetected[self._undetected["key"].isin(list(self.equivalents.keys() - self.accepted.keys()))]

    @property
    def annotated(self) -> ResultTable:
        """What a reviewer is shown: the findings, and on changed lines the uncovered mutants too."""
        return self.in_need if self.summary.since else self.findings

    @cached_property
    def _undetected(self) -> ResultTable:
        return self.measured[self.measured["status"].isin(UNDETECTED)]

    def source_lines(self, source_path: str) -> list[str] | None:
        """None if the file cannot be read, as with generated code."""
        if source_path not in self._sources:
            self._sources[source_path] = source_lines(self.project / source_path, self.source_encoding)
        return self._sources[source_path]
