"""`results.csv`: every mutant with its status, and how that is known."""

from pathlib import Path

from pitbridge.model.mutants import IDENTITY, TEXT_COLUMNS, ResultTable
from pitbridge.runtime.errors import UsageError
from pitbridge.store.summary_file import stated_mutants
from pitbridge.store.tables import is_whole, read_table, with_row_count, write_table

RESULTS_FILE = "results.csv"
_VERDICT_TEXTS = ["status", "source", "inferred_status", "killing_test", "note"]
_COLUMNS = [*IDENTITY, "key", "source_path", "line", "description", "cluster", "representative", "weight"]


def write_results(results: ResultTable, out: Path) -> None:
    write_table(with_row_count(results[[*_COLUMNS, *_VERDICT_TEXTS, "seconds"]]), out / RESULTS_FILE)


def read_results(folder: Path) -> ResultTable:
    path = folder / RESULTS_FILE
    if not path.is_file():
        raise UsageError(
            f"{folder} holds no {RESULTS_FILE}", "Give the output folder of an earlier `pitbridge reduce`."
        )
    results = read_table(path, TEXT_COLUMNS)
    if missing := [name for name in [*_COLUMNS, *_VERDICT_TEXTS] if name not in results]:
        cause = f"{path} is not as pitbridge wrote it: it lacks the column {missing[0]}"
        raise UsageError(cause, "Use the file unchanged. A spreadsheet may save it with other separators.")
    stated = stated_mutants(folder)
    # A change may have no mutant on its lines.
    if (stated or len(results)) and not is_whole(results, [len(results) if stated < 0 else stated]):
        cause = f"{path} is incomplete: it was cut short, or rows were removed"
        raise UsageError(cause, "Use the file unchanged, or run `pitbridge reduce` there again.")
    return results
