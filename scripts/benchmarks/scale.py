"""Times the selection among very many mutants: the thesis's covered ones, copied into ever new packages.

Run one method per call, since the peak memory is that of the whole process.
"""

from __future__ import annotations

import argparse
import math
import resource
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_data import THESIS_PROJECTS, thesis_subject

from pitbridge.selection.options import Goal, Method, Selection
from pitbridge.selection.rounds import Rounds


def many_mutants(data: Path, count: int) -> pd.DataFrame:
    real = pd.concat(thesis_subject(project, data).covered for project in THESIS_PROJECTS).drop(columns="id")
    random = np.random.default_rng(0)
    # Shifted lines keep a copy from lying exactly on its original, which would be easier to cluster.
    copies = [
        real.assign(**{"class": f"copy{copy}." + real["class"], "line": real["line"] + int(random.integers(500))})
        for copy in range(math.ceil(count / len(real)))
    ]
    keys = [random.bytes(8).hex() for _ in range(count)]
    return pd.concat(copies, ignore_index=True).head(count).assign(key=keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", type=Method)
    parser.add_argument("data", type=Path, help="the folder that holds basarat-2021/")
    parser.add_argument("--mutants", type=int, default=350_000)
    arguments = parser.parse_args()
    mutants = many_mutants(arguments.data, arguments.mutants)
    started, used_before = time.perf_counter(), time.process_time()
    rounds = Rounds(mutants, Selection(arguments.method), Goal(share=0.25))
    rounds.next_plan(None)
    times = f"{time.perf_counter() - started:.1f} s ({time.process_time() - used_before:.1f} s of processor time)"
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{arguments.method}: {len(mutants):,} mutants, {times}, {peak_bytes / 1e9:.2f} GB", *rounds.notes)


if __name__ == "__main__":
    main()
