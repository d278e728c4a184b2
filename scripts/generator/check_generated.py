"""Looks for wrong verdicts in generated projects, and for stale ones after edits. Exits with 1 if it finds any."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from program_edits import edit_many, edit_one
from programs import Program

from pitbridge.build_tools.test_runs import BuildEnding, BuildResult
from pitbridge.executors.build import BuildExecutor
from pitbridge.model.settings import DEFAULT_OUT, Settings
from pitbridge.model.verdict import DETECTED, Status
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.export import require_export
from pitbridge.store.results_file import read_results

JOBS = 2
# One round in this many makes a single edit, which may void every verdict.
SINGLE_EDIT_EVERY = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the projects")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2, 3])
    parser.add_argument("--units", type=int, default=40, help="packages in each project")
    parser.add_argument("--most", type=int, help="judge at most this many mutants of each unit by the build")
    parser.add_argument("--rounds", type=int, default=0, help="of edits, each compared with --fresh")
    arguments = parser.parse_args()
    os.environ["MAVEN_OPTS"] = f"-XX:TieredStopAtLevel=1 {os.environ.get('MAVEN_OPTS', '')}"
    faults = 0
    for seed in arguments.seeds:
        folder = arguments.work.resolve() / f"seed-{seed}"
        shutil.rmtree(folder, ignore_errors=True)
        program = Program(seed, arguments.units)
        program.write(folder)
        results = reduce(folder, folder / DEFAULT_OUT)
        builds = judged_by_build(folder, arguments.most)
        wrong = differing(results.iloc[list(builds)], list(builds.values()))
        report(
            f"Seed {seed}, {program.framework}: {len(wrong)} of {len(builds)} verdicts differ from the build's", wrong
        )
        faults += len(wrong) + sum(check_edits(program, folder, turn) for turn in range(1, arguments.rounds + 1))
    sys.exit(1 if faults else 0)


def reduce(folder: Path, out: Path, *options: str) -> pd.DataFrame:
    command = [sys.executable, "-m", "pitbridge", "reduce", "--all", f"--jobs={JOBS}", f"--out={out}", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode or "slower JVMs" in done.stderr:
        sys.exit(f"{done.stderr}\nWarm workers could not score {folder}")
    return read_results(out)


def judged_by_build(folder: Path, most: int | None) -> dict[int, bool]:
    """Whether the build detects each mutant. Units share nothing, so a run takes one mutant of each."""
    detected: dict[int, bool] = {}
    with open_workspace(Settings(folder, folder / DEFAULT_OUT, jobs=JOBS)) as workspace:
        export = require_export(folder / DEFAULT_OUT, folder)
        units = export.mutants["class"].str.partition(".")[0].sample(frac=1, random_state=1)

        def read(group: Sequence[int], result: BuildResult, _: BuildResult) -> list[Sequence[int]]:
            failing = {owner.partition(".")[0] for owner, _ in result.failed}
            # A class that cannot even be set up can stop the others, or be reported under another name.
            has_run = {test.test_class.partition(".")[0] for test in result.reported if not test.was_skipped}
            is_clear = result.ending != BuildEnding.TIMED_OUT and failing <= set(units[list(group)])
            if len(group) == 1:
                detected[group[0]] = result.ending != BuildEnding.PASSED
                return []
            if not is_clear or not set(units[list(group)]) <= has_run:
                return [group[::2], group[1::2]]
            detected.update({mutant: units[mutant] in failing for mutant in group})
            return []

        turns = units.groupby(units).cumcount()
        groups = [group.index.tolist() for _, group in units.groupby(turns)]
        BuildExecutor(workspace, export).each_result(groups[:most], read)
    return detected


def check_edits(program: Program, folder: Path, turn: int) -> int:
    before = read_results(folder / DEFAULT_OUT).set_index("key")["status"].isin(DETECTED)
    edits = edit_many(program, len(program.units) // 2) if turn % SINGLE_EDIT_EVERY else edit_one(program)
    program.write(folder)
    results, fresh = reduce(folder, folder / DEFAULT_OUT), reduce(folder, folder / "target" / "fresh", "--fresh")
    truth = fresh.set_index("key")["status"].isin(DETECTED)
    moved, reused = (
        (before.reindex(truth.index).dropna() != truth[truth.index.isin(before.index)]).sum(),
        results["source"] == "reused",
    )
    stale = differing(results, truth.tolist())
    title = (
        f"  {len(edits)} edits changed {moved} verdicts; {reused.sum()} were reused; {len(stale)} differ from --fresh"
    )
    report(title, [*stale, *edits] if stale else [])
    return len(stale)


def differing(results: pd.DataFrame, detected: Sequence[bool]) -> list[str]:
    return [
        f"{row['class']}:{row['line']} {row['description']} [{row['key']}] is {row['status']} ({row['source']})"
        for row, truth in zip(results.to_dict("records"), detected, strict=True)
        if (row["status"] in DETECTED) != truth or row["status"] == Status.STARTED
    ]


def report(title: str, lines: Sequence[str]) -> None:
    print(title, *(f"    {line}" for line in lines), sep="\n", flush=True)


if __name__ == "__main__":
    main()
