"""Plants kills past the screen, one at a time, into the pools of a project's survivors. It needs speed.py's `all` run.

Exits with 1 if any of them ends as a survivor.
"""

import argparse
import json
import os
import random
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

from pitbridge.executors.warm import WarmExecutor
from pitbridge.judging.judge import Judge
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.settings import Settings
from pitbridge.model.verdict import DETECTED, Status, TestRecord
from pitbridge.runtime.threads import in_threads
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.export import require_export
from pitbridge.store.results_file import read_results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("out", type=Path, help="the output folder of `reduce --all`")
    parser.add_argument("--count", type=int, default=50)
    arguments = parser.parse_args()
    project, out, jobs = arguments.project.resolve(), arguments.out.resolve(), os.cpu_count() or 1
    export, statuses = require_export(out, project), read_results(out)["status"]
    survivors = statuses.index[statuses == Status.SURVIVED].tolist()
    plants = deque(random.Random(1).sample(statuses.index[statuses == Status.KILLED].tolist(), arguments.count))
    missed = []
    with open_workspace(Settings(project, out, jobs=jobs)) as workspace:
        judge = WarmExecutor(export, TestJvms(workspace, export.woven), TestRecord()).judge

        def work(_: int) -> None:
            with suppress(IndexError):
                while True:
                    if not is_detected(judge, plant := plants.popleft(), survivors):
                        missed.append(export.mutants["key"][plant])

        in_threads(jobs, workspace.children, work)
    print(json.dumps({"project": project.name, "planted": arguments.count, "missed": missed}))
    sys.exit(1 if missed else 0)


def is_detected(judge: Judge, plant: int, survivors: list[int]) -> bool:
    """Only the pools that hold the plant run. The project must have one suite."""
    members = [member for mutant in (plant, *survivors) for member in judge.members(mutant)]
    while True:
        own = next((pool for pool in judge.pools(members) if members[0] in pool.members), None)
        if own is None:
            # It has passed a short run, and waits for the others to do so.
            for member in members:
                member.passed = member.own_units
            continue
        for member, verdict in judge.confirm(own):
            if member.mutant == plant:
                return verdict.status in DETECTED
            members.remove(member)


if __name__ == "__main__":
    main()
