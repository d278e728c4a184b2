"""`show`: looks up single mutants, and runs them again."""

from dataclasses import replace
from typing import Any

from pitbridge.commands.select import as_planned
from pitbridge.executors.verdicts import Verdicts
from pitbridge.export.finish import finish_export
from pitbridge.export.start import StartedExport
from pitbridge.model.mutants import MutantTable, ResultTable, mutant_rows
from pitbridge.model.verdict import UNCOVERED, Source, Verdict
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.accepted import read_accepted
from pitbridge.store.export import Export, require_export, require_unchanged
from pitbridge.store.journal import read_journal
from pitbridge.store.results_file import RESULTS_FILE, read_results
from pitbridge.text.operators import plain_change

SHORTEST_PREFIX = 4
_SHOWN = ["key", "module", "class", "method", "mutator", "source_path", "line"]


def look_up(workspace: Workspace, name: str, started: StartedExport | None) -> list[dict[str, Any]]:
    """With `started`, the export is brought up to date and the mutants are run."""
    settings = workspace.settings
    accepted = read_accepted(settings.project)
    rows, export, verdicts = _stored(workspace, name) if started is None else _run_again(started, name)
    results = read_results(settings.out) if (settings.out / RESULTS_FILE).exists() else None
    shown = []
    for row in mutant_rows(rows):
        verdict = verdicts.get(row["key"])
        if not verdict and not row["covering_tests"]:
            verdict = UNCOVERED
        encoding = export.woven.build.modules[export.module_numbers[row["number"]]].encoding or "utf-8"
        path = settings.project / row["source_path"]
        lines = path.read_text(encoding, errors="replace").split("\n") if path.is_file() else []
        shown.append(
            {column: value for column, value in row.items() if column in _SHOWN}
            | {
                "source_line": lines[row["line"] - 1].strip() if 0 < row["line"] <= len(lines) else "",
                "change": plain_change(row["mutator"], row["description"], row["opcode"]),
                "covering_tests": export.coverage.test_names(row["number"]),
                "status": verdict.status if verdict else "",
                "source": verdict.source if verdict else Source.INFERRED,
                "killing_test": verdict.killing_test if verdict else "",
                "note": verdict.note if verdict else "",
                "accepted": accepted.get(row["key"], ""),
                "cluster": None if results is None else _cluster(results, row["key"]),
            }
        )
    return shown


def _stored(workspace: Workspace, name: str) -> tuple[MutantTable, Export, dict[str, Verdict]]:
    """The mutants with their last verdicts by key, whichever executor gave them."""
    settings = workspace.settings
    export = require_export(settings.out, settings.project)
    rows = _matching(export.mutants, name)
    try:
        require_unchanged(export, settings.project)
    except UsageError:
        workspace.note(
            "The project or pitbridge has changed since the last run, so this may be out of date. --run measures anew."
        )
    entries = read_journal(export.woven.folder).entries
    verdicts = {key: entries[key].verdict for key in rows["key"] if key in entries}
    reused = {key: replace(each, source=Source.REUSED) for key, each in verdicts.items() if each.source == Source.RUN}
    return rows, export, verdicts | reused


def _run_again(started: StartedExport, name: str) -> tuple[MutantTable, Export, dict[str, Verdict]]:
    export, pool = finish_export(started)
    rows = _matching(export.mutants, name)
    covered = rows[as_planned(rows, started.workspace.settings.executor)["covering_tests"] > 0]
    keys = dict(zip(covered["number"].tolist(), covered["key"], strict=True))
    verdicts = Verdicts(started.workspace, export, pool)
    for number in keys:
        verdicts.known.pop(number, None)
    verdicts.settle(keys, "Running")
    return rows, export, {key: verdicts.known[number] for number, key in keys.items() if number in verdicts.known}


def _matching(mutants: MutantTable, name: str) -> MutantTable:
    name = name.strip().strip("[]")
    file, colon, line = name.rpartition(":")
    if colon:
        in_file = ("/" + mutants["source_path"]).str.endswith("/" + file.replace("\\", "/").removeprefix("./"))
        rows = mutants[in_file & (mutants["line"].astype(str) == line)]
    else:
        rows = mutants[mutants["key"].str.startswith(name.lower()) & (len(name) >= SHORTEST_PREFIX)]
        if len(rows) > 1:
            raise UsageError(f"{len(rows)} keys start with {name}", "Give more of the key.", rows["key"])
    if rows.empty:
        next_step = f"Give a key from the results (its first {SHORTEST_PREFIX} characters will do), or File.java:line."
        raise UsageError(f"there is no mutant {name}", next_step)
    return rows


def _cluster(results: ResultTable, key: str) -> dict[str, Any] | None:
    """As of the last result."""
    own = results[(results["key"] == key) & (results["source"] != Source.UNCOVERED)]
    if own.empty:
        return None
    members = results[results["cluster"] == own["cluster"].iloc[0]]
    return {
        "number": int(own["cluster"].iloc[0]),
        "size": len(members),
        "representatives": members.loc[members["representative"].astype(bool), "key"].tolist(),
        "inferred_status": own["inferred_status"].iloc[0],
    }
