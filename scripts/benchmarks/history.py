"""Replays a Maven project's last commits as pull requests, each with a store from its base. Run nothing beside it."""

import argparse
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd
from projects import MAVEN, MAVEN_ARGUMENTS
from timing import reduce_command, timed, timed_reduce

from pitbridge.model.verdict import DETECTED, UNDETECTED
from pitbridge.runtime.errors import ExitCode

# What the compiled classes say of a mutant, with no source and no line.
COMPILED = ["class", "method", "mutator", "description"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="a clone that is used for nothing else, since commits are checked out")
    parser.add_argument("--count", type=int, default=30, help="of the last commits that change Java")
    parser.add_argument("--fresh-every", type=int, default=1, help="compare every nth commit's verdicts with --fresh")
    parser.add_argument("--untimed", action="store_true", help="leave out `mvn test`, for when other work runs too")
    arguments = parser.parse_args()
    clone = arguments.clone.resolve()
    log = git(clone, "log", "--first-parent", "--min-parents=1", "--format=%h", f"-{arguments.count}", "--", "*.java")
    for place, commit in enumerate(reversed(log.split())):
        try:
            figures = replay(clone, commit, place % arguments.fresh_every == 0, not arguments.untimed)
        except SystemExit as failure:
            # Real history has commits that do not build.
            figures = {"error": str(failure)}
        print(json.dumps({"project": clone.name, "commit": commit, **figures}), flush=True)


def replay(clone: Path, commit: str, checks_reuse: bool, is_timed: bool) -> dict[str, Any]:
    main, gate, fresh = (clone.with_name(f"{clone.name}-{name}") for name in ("main", "gate", "fresh"))
    git(clone, "checkout", "--force", f"{commit}^")
    timed_reduce(clone, main, "--all")
    before = results_in(main)
    shutil.rmtree(gate, ignore_errors=True)
    shutil.copytree(main, gate)
    git(clone, "checkout", "--force", commit)
    command = reduce_command(gate, "--since", f"{commit}^", "--max-survivors", "0")
    gating = timed(command, clone, Path(f"{gate}.log"), good_codes=(ExitCode.DONE, ExitCode.GATE_FAILED))
    summary = json.loads((gate / "summary.json").read_text(encoding="utf-8"))
    judged = results_in(gate) if summary["mutants"] else before[:0]
    whole, of_whole = timed_reduce(clone, main, "--all")
    after = results_in(main)
    undetected_before, undetected = (each[each["status"].isin(UNDETECTED)] for each in (before, after))
    figures = {
        "gate": summary["gate"],
        "mutants": summary["mutants"],
        "old_mutants": summary["since"]["old_mutants"],
        "left_out": list(kinds(after) - kinds(before) - kinds(judged)),
        "new_survivors": (kinds(undetected) - kinds(undetected_before)).total(),
        "reused": of_whole["reused"],
    }
    seconds = {"gate": gating.seconds, "all": whole.seconds}
    if is_timed:
        seconds["test"] = timed([MAVEN, "-B", *MAVEN_ARGUMENTS, "test"], clone, Path(f"{gate}-test.log")).seconds
        figures["seconds"] = seconds
    if checks_reuse:
        seconds["fresh"] = timed_reduce(clone, fresh, "--all", "--fresh")[0].seconds
        differs = after["status"].isin(DETECTED) != results_in(fresh)["status"].isin(DETECTED)
        figures["unlike_fresh"] = after.loc[differs, "key"].tolist()
    return figures


def kinds(results: pd.DataFrame) -> Counter[tuple[str, ...]]:
    """A method has gained a mutant if it has more of one kind. The compiler numbers lambdas through the whole class."""
    rows = results[COMPILED].replace(r"\$\d+", "$", regex=True)
    return Counter(map(tuple, rows.to_numpy().tolist()))


def results_in(out: Path) -> pd.DataFrame:
    mutants, results = (pd.read_csv(out / name, dtype=str, na_filter=False) for name in ("mutants.csv", "results.csv"))
    return mutants.merge(results[["key", "status"]], on="key")


def git(clone: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=clone, check=True, capture_output=True, text=True).stdout


if __name__ == "__main__":
    main()
