"""Runs every test class once on the original, to learn what each test covers.

They run in the build's order and in the build's JVMs, since what one class leaves can decide what the next one reaches.
Suites run side by side, and those that may have disturbed each other run again, one at a time.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

from msgspec.structs import replace

from pitbridge.export.build_order import in_build_order
from pitbridge.export.class_runs import run_class
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.jvms.worker import Worker, WorkerStartError
from pitbridge.model.build import Suite
from pitbridge.model.coverage import ClassRun, TestClass
from pitbridge.runtime.errors import OutOfTime
from pitbridge.runtime.processes import Stopped
from pitbridge.runtime.threads import in_threads
from pitbridge.text.names import short_test_name
from pitbridge.text.printable import shortened

MOST_FAILURES_SAID, LONGEST_BRIEF_FAILURE = 3, 200


def take_coverage(
    jvms: TestJvms, suites: Sequence[Suite], runs: dict[TestClass, ClassRun], lost: int
) -> list[ClassRun]:
    """The classes that `runs` lacks are added to it as they finish. Failed tests are still among the result's.

    `lost` are the holders whose initialisers had been credited to a class that has since changed or gone.
    """
    missing = sum((number, name) not in runs for number, suite in enumerate(suites) for name in suite.test_classes)
    jvms.workspace.progress.begin("Running the tests without mutants", missing)
    said: list[str] = []
    known, waiting = set(runs), iter(list(enumerate(suites)))
    by_suite: dict[int, list[ClassRun]] = {}
    start_errors: list[WorkerStartError] = []

    def work(_: int) -> None:
        try:
            for number, suite in waiting:
                by_suite[number] = _of_suite(jvms, number, suite, runs, lost, said)
        except WorkerStartError as error:
            # An error in a thread would end the whole command, and the caller still has other JVMs to try.
            start_errors.append(error)

    try:
        in_threads(min(jvms.jobs, len(suites)), jvms.workspace.children, work)
    finally:
        new = [run for each, run in runs.items() if each not in known]
        disturbed = disturbed_suites(new) if jvms.jobs > 1 else []
        for run in (each for each in new if each.suite in disturbed):
            del runs[run.suite, run.test_class]
    if start_errors:
        raise start_errors[0]
    if disturbed:
        jvms.workspace.progress.begin("Running tests that may have clashed", len(new) + len(known) - len(runs))
    for number in disturbed:
        by_suite[number] = _of_suite(jvms, number, suites[number], runs, lost, said)
    return [run for number in range(len(suites)) for run in by_suite[number]]


def disturbed_suites(runs: Collection[ClassRun]) -> list[int]:
    """Of several that ran side by side: those with a failure, and those that used a file or port of another."""
    if len({run.suite for run in runs}) < 2:
        return []
    users: defaultdict[int, set[int]] = defaultdict(set)
    for run in runs:
        for resource in (*run.resources, *run.files_read.values()):
            users[resource].add(run.suite)
    shared = (users[resource] for run in runs for resource in run.resources if len(users[resource]) > 1)
    return sorted({run.suite for run in runs if run.failures}.union(*shared))


def _of_suite(
    jvms: TestJvms, number: int, suite: Suite, runs: dict[TestClass, ClassRun], lost: int, said: list[str]
) -> list[ClassRun]:
    ordered: list[ClassRun] = []
    # Nothing is known yet of how long its tests compute, and with probes the quick compiler can be ten times slower.
    optimises = (
        jvms.jobs > 1 and not suite.fork_every and not any((number, name) in runs for name in suite.test_classes)
    )
    for fork, classes in enumerate(suite.forks):
        own: list[ClassRun] = []
        with _OneJvm(jvms, number, suite, optimises) as jvm:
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
    return shortened(" ".join(failure.split()), LONGEST_BRIEF_FAILURE)


def _engine_place(suite: Suite, run: ClassRun) -> int:
    """The JUnit Platform runs all of one engine's classes before the next one's, in the order of their jars."""
    names = (f"{run.engine}-engine", f"{run.engine}-core")
    return next((place for place, entry in enumerate(suite.class_path) if Path(entry).name.startswith(names)), 0)


def _say_failure(jvms: TestJvms, suite: Suite, run: ClassRun, said: list[str]) -> None:
    if run.failures and not suite.ignores_failures and len(said) < MOST_FAILURES_SAID:
        name, failure = next(iter(run.failures.items()))
        if name not in said:
            said.append(name)
            text = f"{short_test_name(name)} fails, and will get another try: {in_brief(failure)}"
            jvms.workspace.progress.say(text)


class _OneJvm:
    """Runs classes one after another in a JVM that is started only if one is needed, and then kept as a warm worker."""

    def __init__(self, jvms: TestJvms, number: int, suite: Suite, optimises: bool = False) -> None:
        self._jvms, self._number, self._suite, self._optimises = jvms, number, suite, optimises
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
                self._worker = self._jvms.start(self._number, self._optimises)
            worker, self._last_class = self._worker, name
            self._jvms.workspace.progress.waiting_for = lambda: worker.long_test and short_test_name(worker.long_test)
            run, made = run_class(worker, self._number, self._suite, name, defaults, is_last)
        except Stopped:
            raise OutOfTime([short_test_name((self._worker and self._worker.long_test) or name)]) from None
        self._jvms.files.note_made(made)
        return run

    def run_again(self, runs: Sequence[ClassRun], run: ClassRun) -> ClassRun:
        return self.run(run.test_class, list(takewhile(lambda each: each is not run, runs)), is_last=run is runs[-1])
