"""`--scheduler`, on a real Dask scheduler with workers in processes of their own."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from support.builds import PLURAL_TEST, add_to_test
from support.command import HANG_LIMIT_SECONDS, Outcome, pitbridge, started
from support.samples import truth

# On the cluster, the first JVM to get here says which process started it, and then waits to be killed.
HOLD = """@org.junit.Before public void hold() throws Exception {
    java.nio.file.Path held = java.nio.file.Path.of("%s");
    if (System.getenv("ON_CLUSTER") != null && new java.io.File(held + ".first").createNewFile()) {
        java.nio.file.Files.writeString(held, System.getenv("PITBRIDGE_OWNER_PID"));
        Thread.sleep(600_000);
    }
}"""


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """The scheduler's address, and two workers."""
    record = tmp_path / "scheduler.json"
    with ExitStack() as stack, monkeypatch.context() as patch:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", record]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        patch.setenv("ON_CLUSTER", "yes")
        scheduler = dask("scheduler", "--port", "0")
        workers = [dask("worker", "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path) for _ in range(2)]
        patch.undo()
        yield json.loads(awaited_text(record, scheduler))["address"], workers


def awaited_text(path, writer):
    deadline = time.monotonic() + HANG_LIMIT_SECONDS
    while not (path.exists() and path.read_text()):
        assert writer.poll() is None, writer.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return path.read_text()


def test_verdicts_are_right_though_a_worker_is_killed_and_no_jvm_stays(project, cluster, tmp_path):
    address, workers = cluster
    add_to_test(project, PLURAL_TEST, HOLD % (tmp_path / "held").as_posix())

    with started(project, "reduce", "--all", "--fail-under", "80", "--scheduler", address) as process:
        holder = int(awaited_text(tmp_path / "held", process))
        (victim,) = [worker for worker in workers if worker.pid == holder]
        (other,) = [worker for worker in workers if worker is not victim]
        victim.kill()
        stdout, stderr = process.communicate(timeout=HANG_LIMIT_SECONDS)

    outcome = Outcome(process.returncode, stdout, stderr, project / "target/pitbridge")
    assert outcome.exit_code == 1, outcome.output
    assert outcome.statuses == truth("no-trouble")
    assert psutil.Process(other.pid).children() == []


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1:1", "127.0.0.1:port"])
def test_address_that_is_no_address_is_refused_before_any_build(project, address):
    pitbridge(project, "reduce", "--scheduler", address).assert_refused(2, "Dask scheduler")

    assert not (project / "target/classes").exists()
