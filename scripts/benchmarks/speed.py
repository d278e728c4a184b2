"""Times stock PIT and pitbridge on the benchmark projects, and compares their verdicts. Run nothing beside it."""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shutil
from pathlib import Path
from typing import Any

import pandas as pd
from projects import BY_NAME, MAVEN, MAVEN_ARGUMENTS, SMALL, Project, assemble
from stock import run_stock_pit
from timing import Timing, timed, timed_reduce

from pitbridge.comparison import read_full_statuses
from pitbridge.model.mutants import IDENTITY
from pitbridge.model.verdict import DETECTED
from pitbridge.runtime.java import QUICK_COMPILER, quick_collector

JOBS = os.cpu_count() or 1
OURS = {
    "all": ["--all"],
    "default": [],
    "quarter": ["--share", "25%"],
    "one-worker": ["--all", "--jobs", "1"],
    "all-operators": ["--all", "--mutators", "ALL"],
    "pit-executor": ["--all", "--executor", "pit"],
}
STOCK = {"stock": [], "stock-with-flags": [f"-DjvmArgs={','.join([QUICK_COMPILER, *quick_collector()])}"]}
RUNS = ["floor", *STOCK, *OURS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the projects and all output")
    parser.add_argument("projects", nargs="*", default=[each.name for each in SMALL], help=", ".join(BY_NAME))
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=["floor", *STOCK, "all", "default", "quarter"])
    parser.add_argument("--classes", type=float, default=1, help="time stock PIT on this share of the classes")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    for project in map(BY_NAME.__getitem__, arguments.projects):
        folder = assemble(project, work)
        for run in arguments.runs:
            figures = measure(project, folder, run, arguments.classes)
            print(json.dumps({"project": project.name, "run": run, **figures}), flush=True)


def measure(project: Project, folder: Path, run: str, share_of_classes: float) -> dict[str, Any]:
    out = folder.with_name(f"{project.name}-{run}")
    if run == "floor":
        return figures_of(
            timed([MAVEN, "-B", *MAVEN_ARGUMENTS, "test", "-Dmaven.test.failure.ignore"], folder, Path(f"{out}.log"))
        )
    if run in STOCK and share_of_classes < 1:
        return estimate_stock(project, folder, Path(f"{out}-part.xml"), STOCK[run], share_of_classes)
    if run in STOCK:
        return figures_of(run_stock_pit(project, folder, Path(f"{out}.xml"), JOBS, STOCK[run]))
    shutil.rmtree(out, ignore_errors=True)
    timing, summary = timed_reduce(folder, out, *OURS[run])
    kept = {name: summary[name] for name in ("score", "low", "high", "mutants", "executed", "proved", "phases")}
    if "--mutators" in OURS[run]:
        # Stock PIT's report has other mutants.
        return figures_of(timing) | kept
    return figures_of(timing) | kept | {"differences": differences(out, folder.with_name(f"{project.name}-stock.xml"))}


def figures_of(timing: Timing) -> dict[str, Any]:
    quarters = [timing.memory[len(timing.memory) * n // 4 : len(timing.memory) * (n + 1) // 4] for n in range(4)]
    return {"seconds": timing.seconds, "peak_mb_by_quarter": [max(each, default=0) for each in quarters]}


def estimate_stock(project: Project, folder: Path, report: Path, options: list[str], share: float) -> dict[str, Any]:
    """Only the time spent on mutants is scaled up, by their number. It needs an earlier default run."""
    classes = pd.read_csv(folder.with_name(f"{project.name}-default") / "mutants.csv")["class"]
    chosen = random.Random(1).sample(sorted(set(classes)), round(share * classes.nunique()))
    timing = run_stock_pit(project, folder, report, JOBS, [*options, f"-DtargetClasses={','.join(chosen)}"])
    line = re.findall(r"run mutation analysis : (.*)", report.with_suffix(".log").read_text(errors="replace"))[0]
    units = {"hours": 3600, "minutes": 60, "seconds": 1}
    on_mutants = sum(int(count) * units[unit] for count, unit in re.findall(r"(\d+) (hours|minutes|seconds)", line))
    mutants = int(classes.isin(chosen).sum())
    estimate = timing.seconds + on_mutants * (len(classes) / mutants - 1)
    return figures_of(timing) | {"classes": len(chosen), "mutants": mutants, "estimated_seconds": round(estimate)}


def differences(out: Path, stock_report: Path) -> dict[int, str]:
    """Measured mutants that only one of the two detects, by number. A report with other mutants is an error."""
    if not stock_report.exists():
        return {}
    # A method may be called nan.
    mutants = pd.read_csv(out / "mutants.csv", dtype=dict.fromkeys(IDENTITY, str), keep_default_na=False)
    results = pd.read_csv(out / "results.csv")
    results["stock"] = read_full_statuses(stock_report, mutants)
    differs = results["status"].notna() & (results["status"].isin(DETECTED) != results["stock"].isin(DETECTED))
    return {
        row["number"]: f"{row['class']}.{row['method']}:{row['line']} {row['status']}, stock {row['stock']}"
        for row in results.assign(number=mutants["number"])[differs].to_dict("records")
    }


if __name__ == "__main__":
    main()
