"""Holds a run still inside a Java test, so that a test can act at a known point without guessing at times."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from support.command import HANG_LIMIT_SECONDS, kill_all, started
from support.samples import replace_in

# Java conditions on the main class of the JVM that runs the test, and on whether the test has run before.
IN_COVERAGE = "true"
IN_PIT_MINION = 'main.contains("MutationTestMinion")'
IN_SUREFIRE = 'main.contains("surefire")'
IN_WARM_WORKER = '!new java.io.File("target/covered").createNewFile()'

_HOLD = """
    @org.junit.Before
    public void hold() throws Exception {
        String main = System.getProperty("sun.java.command");
        java.io.File project = new java.io.File("%s");
        if (%s && !new java.io.File(project, "target/let-go").exists()) {
            new java.io.FileOutputStream(new java.io.File(project, "held")).close();
            while (new java.io.File(project, "held").exists()) {
                java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
            }
        }
    }

    @Test
"""


@dataclass(frozen=True)
class HeldRun:
    process: subprocess.Popen[str]
    descendants: list[psutil.Process]

    def lingering(self) -> list[str]:
        """The names of the descendants that are still there after ample time to end."""
        deadline = time.monotonic() + 30
        while (alive := _names_of_living(self.descendants)) and time.monotonic() < deadline:
            time.sleep(0.1)
        return alive


@contextmanager
def held_run(project: Path, condition: str, *arguments: str) -> Iterator[HeldRun]:
    """Start `reduce` on a copy of `no-trouble`, and yield once a JVM that meets `condition` is inside a test."""
    hold = _HOLD % (project.as_posix(), condition)
    replace_in(project / "src/test/java/sample/words/PluralTest.java", "    @Test\n", hold)
    with started(project, "reduce", "--all", *arguments) as process:
        deadline = time.monotonic() + HANG_LIMIT_SECONDS
        while not (project / "held").exists():
            assert process.poll() is None, process.communicate()
            assert time.monotonic() < deadline, "the run never reached the test"
            time.sleep(0.05)
        descendants = psutil.Process(process.pid).children(recursive=True)
        try:
            assert any(name.startswith("java") for name in _names_of_living(descendants))
            yield HeldRun(process, descendants)
        finally:
            kill_all(descendants)
            (project / "held").unlink(missing_ok=True)


def _names_of_living(processes: list[psutil.Process]) -> list[str]:
    names = []
    for process in processes:
        try:
            # An orphan stays a zombie in a container whose first process reaps nothing.
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                names.append(process.name())
        except psutil.NoSuchProcess:
            continue
    return names
