"""Runs every test class once on the original, to learn what each test covers.

They run in the build's order and in the build's JVMs, since what one class leaves can decide what the next one reaches.
"""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

from msgspec.structs import replace

from pitbridge.export.build_order import in_build_order
from pitbridge.export.class_runs import run_class
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.jvms.worker import Worker
from pitbridge.model.build import Suite
from pitbridge.model.coverage import ClassRun, TestClass
from pitbridge.runtime.errors import OutOfTime
from pitbridge.runtime.processes import Stopped
from pitbridge.text.names import short_test_name

MOST_FAILURES_SAID, LONGEST_BRIEF_FAILURE = 3, 200


def take_coverage(
    jvms: TestJvms, suites: Sequence[Suite], runs: dict[TestClass, ClassRun], lost: int
) -> list[ClassRun]:
    """The classes that `runs` lacks are added to it as they finish. Failed tests are still among the result's.

    `lost` are the holders whose initialisers had been credited to a class that has since changed or gone.
    """
    missing = sum((number, name) not in runs for number, suite in enumerate(suites) for name in suite.test_classes)
    jvms.workspace.progress.begin("Running the tests without mutants", missing)
    ordered: list[ClassRun] = []
    said: list[str] = []
    for number, suite in enumerate(suites):
        for fork, classes in enumerate(suite.forks):
            own: list[ClassRun] = []
            with _OneJvm(jvms, number, suite) as jvm:
                for name in classes:
                    if (number, name) not in runs:
                        runs[number, name] = jvm.run(name, own, is_last=name == classes[-1])
                        _say_failure(jvms, suite, runs[number, name], said)
                        jvms.workspace.progress.advance()
                    own.append(runs[number, name])
            own.sort(key=partial(_engine_place, suite))
            with _OneJvm(jvms, number, suite) as replay:
                in_order = in_build_order(own, partial(replay.run_again, own), lost)
            ordered += [run if run.fork == fork else replace(run, fork=fork) for run in in_order]
    return ordered


def in_brief(failure: str) -> str:
    return " ".join(failure.split())[:LONGEST_BRIEF_FAILURE]


def _engine_place(suite: Suite, run: ClassRun) -> int:
    """The JUnit Platform runs all of one engine's classes before the next one's, in the order of their jars."""
    names = (f"{run.engine}-engine", f"{run.engine}-core")
    return next((place for place, entry in enumerate(suite.class_path) if Path(entry).name.startswith(names)), 0)


def _say_failure(jvms: TestJvms, suite: Suite, run: ClassRun, said: list[str]) -> None:
    if run.failures and not suite.ignores_failures and len(said) < MOST_FAILURES_SAID:
        name, failure = next(iter(run.failures.items()))
        said.append(name)
        jvms.workspace.progress.say(f"{short_test_name(name)} fails, and will get another try: {in_brief(failure)}")


class _OneJvm:
    """Runs classes one after another in a JVM that is started only if one is needed, and then kept as a warm worker."""

    def __init__(self, jvms: TestJvms, number: int, suite: Suite) -> None:
        self._jvms, self._number, self._suite = jvms, number, suite
        self._worker: Worker | None = None
        self._last_class = ""

    def __enter__(self) -> "_OneJvm":
        return self

    def __exit__(self, *_: object) -> None:
        self._jvms.workspace.progress.waiting_for = str
        if self._worker is not None:
            self._jvms.keep(self._number, self._worker)

    def run(self, name: str, earlier: Sequence[ClassRun], is_last: bool) -> ClassRun:
        """`earlier` are the runs of all classes that the build has before it in the same JVM."""
        # Where some of those did not run here, the JVM is given the defaults that they leave.
        follows_on = self._worker and self._worker.is_alive and earlier and earlier[-1].test_class == self._last_class
        changes = (test.defaults for run in earlier for test in run.tests)
        defaults = None if follows_on or not earlier else {key: each[key] for each in changes for key in each}
        try:
            if self._worker is None or not self._worker.is_alive:
                self._worker = self._jvms.start(self._number)
            worker, self._last_class = self._worker, name
            self._jvms.workspace.progress.waiting_for = lambda: worker.long_test and short_test_name(worker.long_test)
            run, made = run_class(worker, self._number, self._suite, name, defaults, is_last)
        except Stopped:
            raise OutOfTime([short_test_name((self._worker and self._worker.long_test) or name)]) from None
        self._jvms.files.note_made(made)
        return run

    def run_again(self, runs: Sequence[ClassRun], run: ClassRun) -> ClassRun:
        return self.run(run.test_class, list(takewhile(lambda each: each is not run, runs)), is_last=run is runs[-1])
