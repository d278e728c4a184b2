"""The default for --jobs heeds a container's limits."""

import os
from types import SimpleNamespace

import psutil
import pytest
from support.builds import write

from pitbridge.runtime.machine import usual_job_count

GB = 2**30


@pytest.mark.parametrize(
    ("files", "jobs"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000\n", "memory.max": "max\n"}, 64),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"memory.max": f"{4 * GB}\n"}, 4),
        ({"memory.max": f"{GB // 2}\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
        ({"memory/memory.limit_in_bytes": f"{8 * GB}\n"}, 8),
    ],
)
def test_jobs_fit_the_limits_on_processor_time_and_memory(tmp_path, monkeypatch, files, jobs):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=256 * GB))
    for name, text in files.items():
        write(tmp_path / name, text)

    assert usual_job_count(tmp_path) == jobs
