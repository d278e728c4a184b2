"""Sets `--all` and stock PIT against the project's own build. It needs the `all` run of speed.py."""

import argparse
import json
import os
import random
from pathlib import Path

import pandas as pd
from projects import BY_NAME, MAVEN_ARGUMENTS, SMALL

from pitbridge.comparison import read_full_statuses
from pitbridge.executors.build import BuildExecutor, sharing_runs
from pitbridge.model.settings import Settings, Targets
from pitbridge.model.verdict import DETECTED, Status, Verdict
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.export import require_export
from pitbridge.store.results_file import read_results

KILLS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that speed.py was given")
    parser.add_argument("projects", nargs="*", default=[each.name for each in SMALL], help=", ".join(BY_NAME))
    parser.add_argument("--stock", type=Path, help="a folder with PROJECT.xml.gz, in place of speed.py's stock run")
    arguments = parser.parse_args()
    for name in arguments.projects:
        work = arguments.work.resolve()
        report = arguments.stock / f"{name}.xml.gz" if arguments.stock else work / f"{name}-stock-all.xml"
        print(json.dumps({"project": name} | agreement(work / name, work / f"{name}-all", report)), flush=True)


def agreement(folder: Path, out: Path, stock_report: Path) -> dict[str, object]:
    """The build judges all that pitbridge does not kill, all on which the two differ, and some of the kills."""
    export, results = require_export(out, folder), read_results(out)
    ours, stock = results["status"], read_full_statuses(stock_report, export.mutants).reindex(results.index)
    kills = results.index[ours == Status.KILLED].tolist()
    others = results.index[ours.isin(DETECTED) & ((ours != Status.KILLED) | ~stock.isin(DETECTED))].tolist()
    singly = sorted({*others, *random.Random(1).sample(kills, min(KILLS, len(kills)))})
    # The build's verdicts take long, so they are kept by key for a later call.
    kept = out.with_name(f"{folder.name}-build.json")
    known: dict[str, str] = json.loads(kept.read_text(encoding="utf-8")) if kept.exists() else {}

    def record(mutant: int, verdict: Verdict) -> None:
        known[results["key"][mutant]] = verdict.status
        kept.write_text(json.dumps(dict(known)), encoding="utf-8")

    undetected = results.index[~ours.isin(DETECTED)].tolist()
    is_new = ~results["key"].isin(list(known))
    groups = [*sharing_runs(export, filter(is_new.get, undetected)), *([each] for each in singly if is_new[each])]
    scope = Targets(build_arguments=tuple(MAVEN_ARGUMENTS))
    with open_workspace(Settings(folder, out, jobs=os.cpu_count() or 1, targets=scope)) as workspace:
        BuildExecutor(workspace, export).run_together(groups, record)
    builds = results["key"][[*undetected, *singly]].map(known)
    counts = {"undetected": len(undetected), "other": len(others), "judged": len(builds), "mutants": len(results)}
    return counts | {"pitbridge": differing(results, ours, builds), "stock": differing(results, stock, builds)}


def differing(results: pd.DataFrame, statuses: pd.Series, builds: pd.Series) -> list[str]:
    differs = (statuses[builds.index].isin(DETECTED) != builds.isin(DETECTED)) | (builds == Status.STARTED)
    return [
        f"{results['class'][row]}:{results['line'][row]} {statuses[row]}, by the build {builds[row]}"
        for row in builds.index[differs]
    ]


if __name__ == "__main__":
    main()
