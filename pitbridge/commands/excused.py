"""The undetected mutants of a run that need no test: the accepted ones, and the equivalent ones."""

from collections.abc import Iterator
from pathlib import Path

from pitbridge.explain.equivalents import equivalents_among
from pitbridge.model.mutants import ResultTable, mutant_rows
from pitbridge.model.verdict import UNDETECTED
from pitbridge.store.accept_comments import needless_comments, read_accept_comments
from pitbridge.store.accepted import read_accepted, reasons_by_key, stale_entries
from pitbridge.store.export import Export


class Excused:
    def __init__(self, export: Export, project: Path, results: ResultTable, old_code: ResultTable) -> None:
        self._export, self._project, self._results = export, project, results
        self.entries = export.accepted_entries(project)
        # Both are by key, and hold the reason or the proof.
        self.accepted = reasons_by_key(self.entries, results) | reasons_by_key(self.entries, old_code)
        undetected = (mutant_rows(rows[rows["status"].isin(UNDETECTED)]) for rows in (results, old_code))
        self.equivalents = equivalents_among((row for rows in undetected for row in rows), export)

    def needless(self, is_whole: bool) -> Iterator[str]:
        """A line for each entry or comment that accepts nothing. `is_whole` says that no class is left out."""
        left_out = set(self._export.left_out_keys)
        entries = {entry: why for entry, why in read_accepted(self._project).items() if entry not in left_out}
        yield from stale_entries(entries, self._results, whole_project=is_whole)
        yield from needless_comments(read_accept_comments(self._export.woven), self._results, is_whole)
