"""JVMs that are started before they are needed, and that can outlive one run."""

import shutil
import tempfile
import threading
from pathlib import Path

from msgspec.structs import replace

from pitbridge.jvms.command_line import QUICK, agent_arguments, as_started, jvm_arguments
from pitbridge.jvms.driver import Driver
from pitbridge.jvms.test_jvm import TestJvm
from pitbridge.model.build import Build, Suite
from pitbridge.runtime.processes import Children


class Spares:
    """Test JVMs that have loaded the test framework and nothing of the project.

    To the project's classes each is a new JVM, so it can serve whatever they have become since it started.
    """

    def __init__(self) -> None:
        # For every request so far, whether or not it was met.
        self.wanted: list[Suite] = []
        self._waiting: list[tuple[Suite, TestJvm]] = []
        self._lock = threading.Lock()

    @property
    def folders(self) -> set[Path]:
        return {jvm.log.parent for _, jvm in self._waiting}

    def add(self, suite: Suite, jvm: TestJvm) -> None:
        self._waiting.append((_without_tests(suite), jvm))

    def take(self, suite: Suite, children: Children) -> TestJvm | None:
        with self._lock:
            self.wanted.append(suite)
            found = next((each for each in self._waiting if each[0] == _without_tests(suite)), None)
            if found is None:
                return None
            jvm = found[1]
            children.take_over(jvm.process, jvm.children)
            self._waiting.remove(found)
        jvm.children = children
        return jvm

    def hand_over(self) -> list[tuple[Suite, TestJvm]]:
        with self._lock:
            waiting, self._waiting = self._waiting, []
        return waiting


class Standby:
    def __init__(self, children: Children, folder: Path) -> None:
        self.spares = Spares()
        self._children, self.folder = children, folder
        self._driver: Driver | None = None

    def driver(self, build: Build) -> Driver:
        if self._driver is None or not self._driver.suits(build):
            self.end_driver()
            self._driver = Driver(self._children, build, self.folder)
        return self._driver

    def end_driver(self) -> None:
        if self._driver is not None:
            self._driver.end()
            self._driver = None

    def end(self) -> None:
        self.end_driver()
        self.prepare([])

    def prepare(self, suites: list[Suite]) -> None:
        """Makes `spares` anew, with one for each of `suites`. Whoever holds the old ones gets no more."""
        left, self.spares = self.spares.hand_over(), Spares()
        for suite in map(as_started, suites):
            if kept := next((each for each in left if each[0] == _without_tests(suite)), None):
                left.remove(kept)
            self.spares.add(suite, kept[1] if kept else self._start(suite))
        for _, jvm in left:
            jvm.end()

    def clear_logs(self) -> None:
        """Of spares that have ended."""
        for folder in set(self.folder.glob("spare-*")) - self.spares.folders:
            shutil.rmtree(folder, ignore_errors=True)

    def _start(self, suite: Suite) -> TestJvm:
        files = Path(tempfile.mkdtemp(prefix="spare-", dir=self.folder), "worker")
        arguments = jvm_arguments(suite, agent_arguments(), QUICK, files)
        return TestJvm(self._children, suite, arguments, files.with_suffix(".log"), is_spare=True)


def _without_tests(suite: Suite) -> Suite:
    return replace(suite, test_classes=[])
