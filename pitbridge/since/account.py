"""What a `--since` run says besides its score: `since` in `summary.json`."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from pitbridge.model.explanation import Location
from pitbridge.model.mutants import Mutant, ResultTable, file_and_line, mutant_rows, steady_keys
from pitbridge.model.plan import Change, StoredPlan
from pitbridge.model.verdict import DETECTED, UNDETECTED, Status, Verdict
from pitbridge.reports.excerpts import change_in_brief
from pitbridge.since.git import Edits
from pitbridge.store.export import Export
from pitbridge.store.results_file import read_results
from pitbridge.store.summary_file import is_of_a_change
from pitbridge.text.names import short_method_name


def old_code_results(
    export: Export, stored: StoredPlan, verdicts: Mapping[int, Verdict], baseline: Path | None
) -> ResultTable:
    """The mutants of edited tests, with a `status` that is empty for those that were not run."""
    rows = stored.change.old_code if stored.change else stored.mutants[:0].assign(edited_test="", was_undetected=False)
    statuses = [
        verdicts[number].status.value if number in verdicts else "" if tests else Status.NO_COVERAGE.value
        for number, tests in zip(rows["number"].tolist(), rows["covering_tests"].tolist(), strict=True)
    ]
    known = rows["was_undetected"].astype(bool)
    if len(rows) and baseline and not is_of_a_change(baseline):
        before = read_results(baseline)
        undetected = set(before.loc[before["status"].isin(UNDETECTED), "key"])
        known |= rows["key"].isin(
            list(undetected & steady_keys(before[~before["key"].isin(export.left_out_keys)], export.scored))
        )
    return rows.assign(status=pd.Series(statuses, index=rows.index, dtype=object), was_undetected=known)


def with_verdicts(old_code: ResultTable, verdicts: Mapping[int, Verdict], first_row: int) -> ResultTable:
    """Adds the rest of each verdict, and numbers the rows from `first_row`."""
    known = [verdicts.get(number) for number in old_code["number"].tolist()]
    return old_code.set_axis(range(first_row, first_row + len(old_code))).assign(
        source=[each.source.value if each else "" for each in known],
        killing_test=[each.killing_test if each else "" for each in known],
        note=[each.note if each else "" for each in known],
    )


def account_of(
    change: Change,
    old_code: ResultTable,
    accepted: Collection[str],
    locate: Callable[[Mutant], Location],
    equivalent: Collection[str] = (),
) -> dict[str, Any]:
    rows = old_code[~old_code["status"].isin(DETECTED)].sort_values(["was_undetected", "source_path", "line"])
    undetected = [
        {
            "key": mutant["key"],
            "place": file_and_line(mutant),
            "method": short_method_name(mutant["class"], mutant["method"]),
            "change": change_in_brief(mutant, locate(mutant)),
            **facts,
            "accepted": mutant["key"] in accepted,
            "equivalent": mutant["key"] in equivalent,
        }
        for mutant, facts in zip(
            mutant_rows(rows), rows[["status", "edited_test", "was_undetected"]].to_dict("records"), strict=True
        )
    ]
    return _account(change.reference, change.base, len(old_code), undetected, change.left_out)


def account_of_nothing(edits: Edits) -> dict[str, Any]:
    return _account(edits.reference, edits.base, 0, [], [])


def _account(reference: str, base: str, judged: int, undetected: list[Any], left_out: list[str]) -> dict[str, Any]:
    return {"reference": reference, "base": base, "old_mutants": judged, "undetected": undetected, "left_out": left_out}
