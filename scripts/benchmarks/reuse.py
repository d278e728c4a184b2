"""Measures reuse, resuming, --since and shards on a copy of one benchmark project."""

from __future__ import annotations

import argparse
import json
import random
import shutil
import statistics
import subprocess
import time
from pathlib import Path

import pandas as pd
from edits import MIXED, edit_method
from projects import BY_NAME, assemble, commit_all
from timing import reduce_command, timed, timed_reduce

from pitbridge.model.verdict import DETECTED


def main() -> None:
    checks = {each.__name__: each for each in (unchanged, edits, stale, kills, shards, since)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for the projects and all output")
    parser.add_argument("project", choices=BY_NAME)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--count", type=int, default=20, help="of reruns, edits, kills, shards or changed lines")
    arguments = parser.parse_args()
    original = assemble(BY_NAME[arguments.project], arguments.work.resolve())
    folder = original.with_name(f"{original.name}-{arguments.check}")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(original, folder)
    print(checks[arguments.check](folder, folder / "target" / "pitbridge", arguments.count))


def unchanged(folder: Path, out: Path, count: int) -> str:
    timed_reduce(folder, out, "--all")
    reruns = [timed_reduce(folder, out, "--all") for _ in range(count)]
    seconds = statistics.median(timing.seconds for timing, _ in reruns)
    return f"Median {seconds} s; {sum(summary['executed'] for _, summary in reruns)} mutants run"


def edits(folder: Path, out: Path, count: int) -> str:
    timed_reduce(folder, out, "--all")
    draw, shares = random.Random(1), []
    for _ in range(count):
        edit = edit_method(folder, draw)
        timing, summary = timed_reduce(folder, out, "--all")
        shares.append(summary["reused"] / (summary["reused"] + summary["executed"]))
        print(f"{shares[-1]:.1%} reused, {timing.seconds} s: {edit}", flush=True)
    return f"Median {statistics.median(shares):.1%} reused"


def stale(folder: Path, out: Path, count: int) -> str:
    """Each edit comes on top of those before, as does the store."""
    timed_reduce(folder, out, "--all")
    draw, fresh, wrong, moved = random.Random(1), out.with_name("fresh"), 0, 0
    for _ in range(count):
        before, edit = _detected(out), draw.choice(MIXED)(folder, draw)
        _, summary = timed_reduce(folder, out, "--all")
        timed_reduce(folder, fresh, "--all", "--fresh")
        ours, truth = _detected(out), _detected(fresh)
        differing = [key for key in truth if ours[key] != truth[key]]
        wrong, moved = wrong + len(differing), moved + sum(before.get(key, now) != now for key, now in truth.items())
        print(f"{summary['reused']} reused, differing from --fresh: {differing}; {edit}", flush=True)
    return f"{wrong} verdicts differ from --fresh; the edits changed {moved}"


def kills(folder: Path, out: Path, count: int) -> str:
    timing, _ = timed_reduce(folder, out, "--all")
    truth, draw, same = _detected(out), random.Random(1), 0
    for _ in range(count):
        shutil.rmtree(out)
        command = reduce_command(out, "--all")
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            time.sleep(moment := draw.uniform(0, timing.seconds))
            process.kill()
        _, summary = timed_reduce(folder, out, "--all")
        same += _detected(out) == truth
        print(f"Killed at {moment:.1f} s; {summary['reused']} reused; {same} the same so far", flush=True)
    return f"{same} of {count} resumed runs gave the unbroken run's verdicts"


def shards(folder: Path, out: Path, count: int) -> str:
    seconds = []
    for number in range(1, count + 1):
        own = out.with_name(f"shard-{number}")
        timed(reduce_command(own, "--all", "--shard", f"{number}/{count}"), folder, own.with_suffix(".log"))
        record = json.loads((own / "shard.json").read_text(encoding="utf-8"))
        seconds.append((record["mutant_seconds"], record["plan"]))
    times, plans = zip(*seconds, strict=True)
    return f"Slowest over mean {max(times) / statistics.mean(times):.2f}: {times}; {len(set(plans))} plan"


def since(folder: Path, out: Path, count: int) -> str:
    """Five times over, `count` lines are added to one method."""
    commit_all(folder)
    timed_reduce(folder, base := out.with_name("base"), "--share", "1%")
    draw, seconds = random.Random(1), []
    for _ in range(5):
        subprocess.run(["git", "checkout", "."], cwd=folder, check=True, capture_output=True)
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(base, out)
        edit = edit_method(folder, draw, lines=count)
        timing, summary = timed_reduce(folder, out, "--since", "HEAD")
        seconds.append(timing.seconds)
        print(f"{timing.seconds} s, {summary['mutants']} mutants, {summary['phases']}: {edit}", flush=True)
    return f"Median {statistics.median(seconds)} s"


def _detected(out: Path) -> dict[str, bool]:
    results = pd.read_csv(out / "results.csv", dtype=str)
    return dict(zip(results["key"], results["status"].isin(DETECTED), strict=True))


if __name__ == "__main__":
    main()
