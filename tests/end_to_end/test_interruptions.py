"""However pitbridge ends, and in whichever phase, no JVM stays behind."""

import os
import signal

import pytest
from support.command import HANG_LIMIT_SECONDS
from support.holding import IN_COVERAGE, IN_PIT_MINION, IN_WARM_WORKER, held_run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

COVERAGE = pytest.param(IN_COVERAGE, "warm", id="coverage")
WARM_WORKER = pytest.param(IN_WARM_WORKER, "warm", id="warm-worker")
PIT_EXECUTOR = pytest.param(IN_PIT_MINION, "pit", id="pit-executor")


@pytest.mark.parametrize(("phase", "executor"), [COVERAGE, WARM_WORKER])
def test_ctrl_c_leaves_no_jvm(project, phase, executor):
    with held_run(project, phase, "--executor", executor) as run:
        # A terminal signals the whole foreground group.
        os.killpg(run.process.pid, signal.SIGINT)

        assert_interrupted(run)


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
