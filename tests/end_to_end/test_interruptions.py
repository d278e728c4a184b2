"""However pitbridge ends, and in whichever phase, no JVM stays behind."""

import json
import os
import signal
import time

import pytest
from support.command import HANG_LIMIT_SECONDS
from support.holding import IN_COVERAGE, IN_PIT_MINION, IN_WARM_WORKER, held_run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

COVERAGE = pytest.param(IN_COVERAGE, "warm", id="coverage")
WARM_WORKER = pytest.param(IN_WARM_WORKER, "warm", id="warm-worker")
PIT_EXECUTOR = pytest.param(IN_PIT_MINION, "pit", id="pit-executor")


def test_ctrl_c_leaves_no_jvm(project):
    with held_run(project, IN_COVERAGE) as run:
        # A terminal signals the whole foreground group.
        os.killpg(run.process.pid, signal.SIGINT)

        assert_interrupted(run)


def test_ctrl_c_among_the_mutants_gives_the_estimate_so_far_and_passes_no_gate(project):
    out, score = project / "target/pitbridge", 100 * 8 / 11
    with held_run(project, IN_WARM_WORKER, "--jobs", "2", "--fail-under", "70") as run:
        while run.process.poll() is None and b"KILLED" not in next(out.glob("store/*/verdicts.jsonl")).read_bytes():
            time.sleep(0.05)
        os.killpg(run.process.pid, signal.SIGINT)

        assert_interrupted(run)
    summary = json.loads((out / "summary.json").read_text(encoding="utf-8"))
    assert (summary["cut_short"], summary["gate"], summary["exact"]) == ("interrupted", "undecided", False)
    assert 0 < summary["low"] < score < summary["high"]
    assert (out / "report.html").exists()


@pytest.mark.parametrize(("phase", "executor"), [WARM_WORKER, PIT_EXECUTOR])
def test_sigterm_leaves_no_jvm(project, phase, executor):
    with held_run(project, phase, "--executor", executor) as run:
        run.process.terminate()

        assert_interrupted(run)


@pytest.mark.parametrize(("phase", "executor"), [COVERAGE, WARM_WORKER, PIT_EXECUTOR])
def test_killed_pitbridge_leaves_no_jvm(project, phase, executor):
    with held_run(project, phase, "--executor", executor) as run:
        run.process.kill()

        assert run.lingering() == []


def assert_interrupted(run):
    _, stderr = run.process.communicate(timeout=HANG_LIMIT_SECONDS)
    assert run.process.returncode == 130, stderr
    assert "Traceback" not in stderr
    assert run.lingering() == []
