"""How many jobs this machine can bear. A container sees all of its host's cores and memory, and may use less."""

import math
import os
from pathlib import Path

import psutil

# A warm worker, a clean JVM or two, and a share of what pitbridge and PIT's JVM take.
BYTES_PER_JOB = 2**30


def usual_job_count(control_group: Path = Path("/sys/fs/cgroup")) -> int:
    """The file names are those of cgroup v2 and v1. Inside a container, the top group is its own."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota = _numbers(control_group, "cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")
    if len(quota) == 2:
        cores = min(cores, math.ceil(quota[0] / quota[1]))
    memory = min(
        [psutil.virtual_memory().total, *_numbers(control_group, "memory.max", "memory/memory.limit_in_bytes")]
    )
    return max(min(cores, memory // BYTES_PER_JOB), 1)


def _numbers(folder: Path, *names: str) -> list[int]:
    """No limit is spelt `max` or -1."""
    files = (folder / name for name in names)
    return [
        int(word) for file in files if os.access(file, os.R_OK) for word in file.read_text().split() if word.isdigit()
    ]
