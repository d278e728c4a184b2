"""How many seeded faults each triage method reveals in the top 2% of executions.

    python scripts/benchmarks/triage_faults.py WORK [--set reported|tuning] [--seconds N]

Everything is kept in WORK, so a run that is stopped goes on where it was. Delete WORK/ranks after changing a method.
"""

from __future__ import annotations

import argparse
import json
import math
import pickle
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from projects import MAVEN_ARGUMENTS, SMALL, assemble
from scipy.stats import bootstrap, hypergeom
from triage_seeding import Fate, Run, Seeded, Seeder, fails

from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.model.settings import Settings, Targets
from pitbridge.runtime.workspace import open_workspace
from pitbridge.selection.priorities import priorities
from pitbridge.triage.executions import Executions
from pitbridge.triage.methods.profiles import rank_by_profiles
from pitbridge.triage.options import Method, Options
from pitbridge.triage.ranking import Ranking
from pitbridge.triage.recording import assembly
from pitbridge.triage.result import RANKERS

TOP_SHARE = 0.02
SEED = 9
# Each mutant has a lot between 0 and 1. The default method was chosen on the tuning set only.
LOTS = {"reported": (0.0, 0.06), "tuning": (0.93, 1.0)}
# So one project had no say in it at all.
PROJECTS = {"reported": SMALL, "tuning": tuple(project for project in SMALL if project.name != "commons-csv")}
METHODS: dict[str, Callable[[Executions, Options], Ranking]] = {
    **{method.value: ranker for method, ranker in RANKERS.items()},
    Method.PROFILES.value: partial(rank_by_profiles, compares_choices=False),
}
CONTROL = "combined, on the run without the fault"


@dataclass(frozen=True)
class Fault:
    project: str
    file: Path
    # In the order of the executions.
    run: Run
    # The executions that reveal it.
    revealing: list[int]
    # Some failing test was ended by an exception, rather than only by an assertion.
    crashes: bool

    @property
    def top(self) -> int:
        return math.floor(TOP_SHARE * len(self.run))

    @property
    def random_chance(self) -> float:
        return float(hypergeom.sf(0, len(self.run), len(self.revealing), self.top))


def record(work: Path, chosen: str, keep_time: Callable[[], None]) -> None:
    for project in PROJECTS[chosen]:
        folder = work / "faults" / project.name / chosen
        if (folder / "done").exists():
            continue
        folder.mkdir(parents=True, exist_ok=True)
        source = work / project.name
        if not (source / "target" / "test-classes").exists():
            assemble(project, work)
        settings = Settings(source, folder.with_name("export"), targets=Targets(build_arguments=tuple(MAVEN_ARGUMENTS)))
        with open_workspace(settings) as workspace:
            export, pool = finish_export(start_export(workspace))
            pool.end_idle()
            seeder = Seeder(workspace, export, folder.with_name("original.pickle"))
            keys, (low, high) = export.mutants["key"], LOTS[chosen]
            lots = priorities(keys, [SEED])[0] / 2.0**64
            for mutant in np.flatnonzero((low <= lots) & (lots < high)).tolist():
                if not (file := folder / f"{keys[mutant]}.pickle").exists():
                    keep_time()
                    file.write_bytes(pickle.dumps(seeder.seed(mutant)))
        (folder / "done").touch()


@cache
def original_run(work: Path, project: str) -> Run:
    run: Run = pickle.loads((work / "faults" / project / "original.pickle").read_bytes())
    return run


def faults(work: Path, chosen: str, fates: Counter[str]) -> Iterator[Fault]:
    for file in sorted((work / "faults").glob(f"*/{chosen}/*.pickle")):
        seeded: Seeded = pickle.loads(file.read_bytes())
        fates[seeded.fate] += 1
        if seeded.fate == Fate.FAULT:
            project = file.parent.parent.name
            run = original_run(work, project) | seeded.changed
            # A test that threw after a failed assertion may have been cut short by it, which would give it away.
            revealing = [
                number
                for number, each in enumerate(run.values())
                if fails(each) and not (each.failure and each.record.assertion_failed)
            ]
            yield Fault(project, file, run, revealing, any(each.failure for each in run.values()))


def revealed(work: Path, fault: Fault, keep_time: Callable[[], None]) -> dict[str, float]:
    @cache
    def executions(name: str) -> Executions:
        return assembly.assemble(
            list((original_run(work, fault.project) if name == "original" else fault.run).values())
        )

    def kept(name: str, method: str) -> float:
        file = work / "ranks" / method / f"{fault.project}-{name}.json"
        if not file.exists():
            keep_time()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(METHODS[method](executions(name), Options()).order[: fault.top].tolist()))
        return float(not set(fault.revealing).isdisjoint(json.loads(file.read_text())))

    found = {method: kept(fault.file.stem, method) for method in METHODS}
    return found | {CONTROL: kept("original", Method.COMBINED), "random (expected)": fault.random_chance}


def print_table(groups: dict[str, list[dict[str, float]]]) -> None:
    """The first group is all faults, and gets a 95% bootstrap interval."""
    print("| Method | " + " | ".join(f"{name} ({len(rows)})" for name, rows in groups.items()) + " |")
    print("|---" * (len(groups) + 1) + "|")
    for method in groups["All"][0]:
        cells = []
        for name, rows in groups.items():
            found, chance = (np.array([row[key] for row in rows]) for key in (method, "random (expected)"))
            cell = f"{found.mean():.1%}"
            if not np.array_equal(found, chance):
                cell += f", {found.sum() / chance.sum():.2f}x"
                if name == "All":
                    low, high = bootstrap(
                        (found, chance), lambda a, b: a.sum() / b.sum(), paired=True, method="percentile", rng=SEED
                    ).confidence_interval
                    cell += f" ({low:.2f} to {high:.2f})"
            cells.append(cell)
        print(f"| {method} | " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--set", choices=LOTS, default="reported")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after about this long")
    parser.add_argument("--record-only", action="store_true")
    arguments = parser.parse_args()
    work, deadline = arguments.work.resolve(), time.monotonic() + arguments.seconds

    def keep_time() -> None:
        if time.monotonic() > deadline:
            raise SystemExit("Out of time. Run it again to go on.")

    record(work, arguments.set, keep_time)
    if arguments.record_only:
        return
    fates: Counter[str] = Counter()
    groups: dict[str, list[dict[str, float]]] = {"All": []} | {project.name: [] for project in PROJECTS[arguments.set]}
    for fault in faults(work, arguments.set, fates):
        row = revealed(work, fault, keep_time)
        for name in ("All", fault.project, *([] if fault.crashes else ["No test throws"])):
            groups.setdefault(name, []).append(row)
    print(f"{fates.total()} mutants drawn: " + ", ".join(f"{count} {fate}" for fate, count in fates.most_common()))
    print_table(groups)


if __name__ == "__main__":
    main()
