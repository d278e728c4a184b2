"""`results.csv`: every mutant with its status, and how that is known."""

from pathlib import Path

import pandas as pd

from pitbridge.errors import UsageError
from pitbridge.execution.verdicts import statuses_of
from pitbridge.export.mutants import IDENTITY, TEXT_COLUMNS
from pitbridge.plan_file import StoredPlan
from pitbridge.reports.tables import is_whole, read_table, with_row_count, write_table
from pitbridge.scoring import inferred_statuses
from pitbridge.summary import stated_mutants
from pitbridge.verdict import UNCOVERED, Source, Verdict

RESULTS_FILE = "results.csv"
_VERDICT_TEXTS = ["status", "source", "inferred_status", "killing_test", "note"]
_COLUMNS = [*IDENTITY, "key", "source_path", "line", "description", "cluster", "representative", "weight"]


def results_table(stored: StoredPlan, verdicts: dict[int, Verdict]) -> pd.DataFrame:
    mutants, plan = stored.mutants, stored.plan
    numbers = zip(mutants["number"].tolist(), plan.covered.tolist(), strict=True)
    rows = [verdicts.get(number) if covered else UNCOVERED for number, covered in numbers]
    guesses = inferred_statuses(plan, statuses_of(mutants, verdicts))
    return pd.concat([mutants, plan.table], axis=1).assign(
        status=[verdict.status.value if verdict else "" for verdict in rows],
        source=[(verdict.source if verdict else Source.INFERRED).value for verdict in rows],
        inferred_status=guesses.reindex(mutants.index, fill_value=""),
        killing_test=[verdict.killing_test if verdict else "" for verdict in rows],
        note=[verdict.note if verdict else "" for verdict in rows],
        seconds=[verdict.seconds if verdict else 0.0 for verdict in rows],
    )


def write_results(results: pd.DataFrame, out: Path) -> None:
    write_table(with_row_count(results[[*_COLUMNS, *_VERDICT_TEXTS, "seconds"]]), out / RESULTS_FILE)


def read_results(folder: Path) -> pd.DataFrame:
    path = folder / RESULTS_FILE
    if not path.is_file():
        raise UsageError(
            f"{folder} holds no {RESULTS_FILE}", "Give the output folder of an earlier `pitbridge reduce`."
        )
    results = read_table(path, [*TEXT_COLUMNS, *_VERDICT_TEXTS])
    if missing := [name for name in [*_COLUMNS, *_VERDICT_TEXTS] if name not in results]:
        cause = f"{path} is not as pitbridge wrote it: it lacks the column {missing[0]}"
        raise UsageError(cause, "Use the file unchanged. A spreadsheet may save it with other separators.")
    stated = stated_mutants(folder)
    if not is_whole(results, [len(results) if stated < 0 else stated]):
        cause = f"{path} is incomplete: it was cut short, or rows were removed"
        raise UsageError(cause, "Use the file unchanged, or run `pitbridge reduce` there again.")
    return results
