"""Time and peak memory of `pitbridge triage` on a CSV of distinct executions.

python scripts/benchmarks/triage_scale.py WORK [--executions N] [--method M]...
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import subprocess
import sys
import time
from pathlib import Path

METHODS = [f"shop.Service{number // 8}.step{number % 8}" for number in range(400)]
WORDS = [first + second for first in ("red", "big", "old", "wet", "raw") for second in map(chr, range(97, 123))]
PREDICATES = 2_000
NUMERIC_COLUMNS = 10


def write_executions(path: Path, count: int) -> None:
    """Requests of 200 kinds. Each has 40 steps, about 45 true predicates and an output of 20 words and numbers."""
    draw = random.Random(1)
    kinds = [(draw.choices(METHODS, k=36), draw.sample(range(PREDICATES), 40)) for _ in range(200)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "input", "output", "trace", "predicates", *(f"n{i}" for i in range(NUMERIC_COLUMNS))])
        for number in range(count):
            steps, predicates = draw.choice(kinds)
            items = " ".join(f"{word}={draw.randint(1, 9999)}" for word in draw.choices(WORDS, k=8))
            writer.writerow(
                [
                    f"run-{number}",
                    f"order {number} {' '.join(draw.choices(WORDS, k=5))}",
                    f"receipt {draw.getrandbits(64):016x} {items} total {draw.uniform(1, 500):.2f}",
                    " ".join(steps + draw.choices(METHODS, k=4)),
                    " ".join(f"p{each}" for each in [*predicates, *draw.sample(range(PREDICATES), 5)]),
                    *(f"{draw.lognormvariate(3, 1):.2f}" for _ in range(NUMERIC_COLUMNS)),
                ]
            )


def measure(path: Path, method: str) -> tuple[float, float]:
    """Wall seconds, and peak resident megabytes as Linux counts them."""
    command = [sys.executable, "-m", "pitbridge", "triage", str(path), "--method", method, "--out", str(path.parent)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--executions", type=int, default=50_000)
    parser.add_argument("--method", action="append")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    path = arguments.work / f"executions-{arguments.executions}.csv"
    if not path.exists():
        write_executions(path, arguments.executions)
    print(f"{arguments.executions:,} executions, {path.stat().st_size / 1e6:.0f} MB")
    for method in arguments.method or ["combined", "coverage", "clusters", "profiles", "rules"]:
        seconds, megabytes = measure(path, method)
        print(f"| {method} | {seconds:.0f} s | {megabytes:,.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
