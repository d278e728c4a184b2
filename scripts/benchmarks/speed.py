"""Times stock PIT and pitbridge on the benchmark projects, and compares their verdicts. Run nothing beside it."""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import progress_line
from projects import BY_NAME, MAVEN, MAVEN_ARGUMENTS, SMALL, compiled, unpacked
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


@dataclass(frozen=True)
class Subject:
    """A compiled project, and the part of it that every run gets."""

    folder: Path
    work: Path
    # Empty for all of them.
    classes: list[str]
    excluded_tests: list[str]

    def output(self, run: str) -> Path:
        return self.work / f"{self.folder.name}-{run}"

    def stock_report(self, run: str = "stock") -> Path:
        """One for each choice of classes, since only a report of the same mutants can be compared."""
        return Path(f"{self.output(run)}-{len(self.classes) or 'all'}.xml")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the projects and all output")
    projects = f"{', '.join(BY_NAME)}, or the path of a Maven module in a checkout"
    parser.add_argument("projects", nargs="*", default=[each.name for each in SMALL], help=projects)
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=["floor", "stock", "all", "default"])
    parser.add_argument("--classes", type=float, default=1, help="mutate a seeded choice of this share of the classes")
    parser.add_argument("--exclude-tests", nargs="+", default=[], help="test classes to leave out, such as a.b.*")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    for project in arguments.projects:
        folder = compiled(unpacked(BY_NAME[project], work) if project in BY_NAME else Path(project).resolve())
        subject = Subject(folder, work, chosen_classes(folder, arguments.classes), arguments.exclude_tests)
        for run in arguments.runs:
            print(json.dumps({"project": folder.name, "run": run, **measure(subject, run)}), flush=True)


def chosen_classes(folder: Path, share: float) -> list[str]:
    classes = folder / "target" / "classes"
    paths = (file.relative_to(classes).with_suffix("") for file in classes.rglob("*.class"))
    names = sorted(".".join(path.parts) for path in paths if not re.search(r"[$-]", str(path)))
    return random.Random(1).sample(names, round(share * len(names))) if share < 1 else []


def measure(subject: Subject, run: str) -> dict[str, Any]:
    out, folder, excluded = subject.output(run), subject.folder, subject.excluded_tests
    if run == "floor":
        patterns = ",".join(["**/*$*", *(f"{name.replace('.', '/').replace('*', '**')}" for name in excluded)])
        command = [MAVEN, "-B", *MAVEN_ARGUMENTS, "test", "-Dmaven.test.failure.ignore"]
        return figures_of(
            timed(command + [f"-Dsurefire.excludes={patterns}"] * bool(excluded), folder, Path(f"{out}.log"))
        )
    if run in STOCK:
        globs = [glob for name in subject.classes for glob in (name, f"{name}$*")]
        lists = {"targetClasses": globs, "excludedTestClasses": excluded}
        options = [f"-D{name}={','.join(values)}" for name, values in lists.items() if values]
        return figures_of(run_stock_pit(folder, subject.stock_report(run), JOBS, [*STOCK[run], *options]))
    shutil.rmtree(out, ignore_errors=True)
    lists = {"--class": subject.classes, "--exclude-tests": excluded}
    options = [f"{name}={value}" for name, values in lists.items() for value in values]
    timing, summary = timed_reduce(folder, out, "--pit-mutants", *OURS[run], *options, on_terminal=True)
    kept = {name: summary[name] for name in ("score", "low", "high", "mutants", "executed", "proved", "phases")}
    kept |= progress_line.figures(timing.shown, timing.seconds)
    if "--mutators" in OURS[run]:
        # Stock PIT's report has other mutants.
        return figures_of(timing) | kept
    return figures_of(timing) | kept | {"differences": differences(out, subject.stock_report())}


def figures_of(timing: Timing) -> dict[str, Any]:
    quarters = [timing.memory[len(timing.memory) * n // 4 : len(timing.memory) * (n + 1) // 4] for n in range(4)]
    return {"seconds": timing.seconds, "peak_mb_by_quarter": [max(each, default=0) for each in quarters]}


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
