"""How many survivors get a specific reason, and how long `pitbridge show` takes.

    python scripts/benchmarks/reasons.py PROJECT... [--timed 8]

Each project needs the output of `pitbridge reduce --all` in target/pitbridge, from this version. A reason is specific
if it has values that were seen, or names a missing input. Times are those of the whole command, with nothing stored.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from pitbridge.model.settings import DEFAULT_OUT

SEED = 1
LISTINGS_TIMED = 5


def show(project: Path, *arguments: str) -> tuple[float, list[dict[str, Any]]]:
    (project / DEFAULT_OUT / "store/explanations.json").unlink(missing_ok=True)
    command = [sys.executable, "-m", "pitbridge", "show", "--json", *arguments]
    started = time.monotonic()
    ended = subprocess.run(command, cwd=project, check=True, capture_output=True, text=True)
    seconds = time.monotonic() - started
    if "has changed" in ended.stderr:
        sys.exit(f"Run `pitbridge reduce --all` again in {project}.")
    return seconds, json.loads(ended.stdout)["mutants"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--timed", type=int, default=8, help="survivors of each project whose explanation is timed")
    arguments = parser.parse_args()
    all_times = []
    for project in arguments.projects:
        listings = [show(project) for _ in range(LISTINGS_TIMED)]
        keys = sorted(each["key"] for each in listings[0][1] if each["status"] == "SURVIVED")
        times = [show(project, key)[0] for key in random.Random(SEED).sample(keys, min(arguments.timed, len(keys)))]
        whole, mutants = show(project, "--explain")
        reasons = [each["explanation"] for each in mutants if each["status"] == "SURVIVED"]
        print(
            f"{project.name}: {sum(each['is_specific'] for each in reasons)} of {len(reasons)} specific, "
            f"{dict(Counter(each['cause'] for each in reasons))}; list {median(each[0] for each in listings):.2f} s; "
            f"one explanation {median(times):.1f} s, at most {max(times):.1f} s; all {len(mutants)} in {whole:.0f} s",
            flush=True,
        )
        all_times += times
    print(f"Median of {len(all_times)} explanations: {median(all_times):.1f} s")


if __name__ == "__main__":
    main()
