"""Records each sample project's `truth.csv`: what the project's own build says of each mutant."""

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from pitbridge.model.settings import DEFAULT_OUT
from pitbridge.store.results_file import read_results

SAMPLES = Path(__file__).resolve().parent.parent / "sample-projects"
OPTIONS_BY_SAMPLE = {"every-operator": ["--mutators", "ALL"]}
COLUMNS = ["class", "method", "descriptor", "indexes", "mutator", "line", "status"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path, help="project folders (default: every sample that has one)")
    for project in parser.parse_args().projects or sorted(path.parent for path in SAMPLES.glob("*/truth.csv")):
        rows = judged_by_build(project.resolve())
        with (project / "truth.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([COLUMNS, *rows])
        counts = Counter(row[-1] for row in rows)
        print(f"{project}: {', '.join(f'{count} {status}' for status, count in sorted(counts.items()))}", flush=True)


def judged_by_build(project: Path) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(project, Path(scratch) / project.name, ignore=shutil.ignore_patterns("target"))
        options = ["--all", "--executor", "build", *OPTIONS_BY_SAMPLE.get(project.name, [])]
        command = [sys.executable, "-m", "pitbridge", "reduce", *options]
        done = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{done.stderr}\nThe build could not judge {project}")
        return sorted(read_results(copy / DEFAULT_OUT)[COLUMNS].astype(str).to_numpy().tolist())


if __name__ == "__main__":
    main()
