"""Runs the project's own `mvn test` or `gradle test` on a copy, with mutated classes in place of its own."""

import os
import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from pitbridge.build_tools.call import Call, RunningBuild, TookTooLong
from pitbridge.build_tools.gradle.calls import gradle_test_call
from pitbridge.build_tools.maven.calls import maven_test_call
from pitbridge.build_tools.project import uses_maven
from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.model.build import Build
from pitbridge.runtime.workspace import Workspace

_TESTS_FAILED = re.compile(
    r"Failed to execute goal \S*maven-(surefire|failsafe)-plugin|The forked VM terminated without"
    r"|Execution failed for task '\S*[tT]est'|There were failing tests|Process 'Gradle Test Executor"
)
_NO_REPORTS = re.compile(r"(^|/)(src|resources|(test-)?classes|junitreports)/")


class BuildEnding(Enum):
    PASSED = auto()
    TESTS_FAILED = auto()
    TIMED_OUT = auto()
    # It failed outside the tests, or compiled the mutant away, which says nothing about the mutant.
    BROKE = auto()


class ReportedTest(NamedTuple):
    """As the build's own reports give it. Either name may be a display name."""

    test_class: str
    name: str
    # The class for which the report is named.
    report: str = ""
    was_skipped: bool = False
    has_failed: bool = False
    # The report lies outside the project's folder, as for a module that is only needed by it.
    is_outside: bool = False


@dataclass(frozen=True)
class BuildResult:
    ending: BuildEnding
    reported: Sequence[ReportedTest]
    seconds: float
    log: Path

    @property
    def failed(self) -> frozenset[tuple[str, str]]:
        """Classes and names."""
        return frozenset((test.test_class, test.name) for test in self.reported if test.has_failed)


class BuildRuns:
    def __init__(self, workspace: Workspace, build: Build, folder: Path, ignores_failures: bool) -> None:
        settings = workspace.settings
        self._workspace, self._folder, self._ignores_failures = workspace, folder, ignores_failures
        # As in a clean checkout, nothing that an earlier build or its tests have made is there.
        copy = ProjectCopy(settings.project, settings.out, folder, left_out=build.output_folders)
        self._copy = workspace.at_end.enter_context(copy)
        self._settings = replace(settings, project=self._copy.path_of(settings.project))

    def on_original(self) -> BuildResult:
        """This comes first, and compiles the copy."""
        compiled = self._run(None, None, runs_tests=False)
        self._remove_reports()
        self._copy.save()
        return self._run(None, None) if compiled.ending == BuildEnding.PASSED else compiled

    def with_sources(self, sources: Mapping[Path, bytes]) -> BuildResult:
        """`sources` has new contents for some of the user's files. Only their copies are changed."""
        for original, content in sources.items():
            place = self._copy.path_of(original)
            # A folder beside the build is only linked, and a write there would reach the user's own file.
            if not place.resolve().is_relative_to(self._copy.root.resolve()):
                return BuildResult(BuildEnding.BROKE, [], 0, self._folder / "log")
            place.write_bytes(content)
        self._remove_reports()
        return self._run(None, None)

    def on_mutants(self, classes: Mapping[Path, Path], seconds: float) -> BuildResult:
        """`classes` has a mutant's class file for each of the user's that it replaces."""
        self._copy.reset()
        places = {self._copy.path_of(original): mutant for original, mutant in classes.items()}
        for place, mutant in places.items():
            # With its old time, so that the compiler sees no reason to start.
            status = place.stat()
            shutil.copyfile(mutant, place)
            os.utime(place, ns=(status.st_atime_ns, status.st_mtime_ns + 1))
        listing = self._folder / "mutants"
        listing.write_text("".join(f"{mutant}\n{place}\n" for place, mutant in places.items()), encoding="utf-8")
        result = self._run(listing, seconds)
        were_in_place = all(each.is_file() and each.read_bytes() == places[each].read_bytes() for each in places)
        return result if were_in_place else replace(result, ending=BuildEnding.BROKE)

    def _run(self, mutants: Path | None, seconds: float | None, runs_tests: bool = True) -> BuildResult:
        call_for = maven_test_call if uses_maven(self._settings.project) else gradle_test_call
        call: Call = call_for(self._settings, mutants, self._ignores_failures, runs_tests)
        log, started = self._folder / "log", time.monotonic()
        try:
            code = RunningBuild(self._workspace, call, log).exit_code(seconds)
        except TookTooLong:
            ending = BuildEnding.TIMED_OUT
        else:
            if _TESTS_FAILED.search(log.read_text(encoding="utf-8", errors="replace")):
                ending = BuildEnding.TESTS_FAILED
            else:
                ending = BuildEnding.BROKE if code else BuildEnding.PASSED
        reported = [
            test._replace(is_outside=not report.is_relative_to(self._settings.project))
            for report in self._reports()
            for test in _tests_in(report)
        ]
        return BuildResult(ending, reported, time.monotonic() - started, log)

    def _reports(self) -> list[Path]:
        """A project may hold such files as its tests' resources."""
        named = (path for path in self._copy.files() if path.name.startswith("TEST-") and path.suffix == ".xml")
        return [path for path in named if not _NO_REPORTS.search(path.relative_to(self._copy.root).as_posix())]

    def _remove_reports(self) -> None:
        for report in self._reports():
            report.unlink()


def _tests_in(report: Path) -> Iterator[ReportedTest]:
    try:
        cases = list(ElementTree.parse(report).iter("testcase"))
    except ElementTree.ParseError:
        # The tests' JVM ended while the report was being written.
        return
    for case in cases:
        marks = {child.tag for child in case}
        has_failed = "skipped" not in marks and bool(marks & {"failure", "error"})
        owner = report.stem.removeprefix("TEST-")
        yield ReportedTest(case.get("classname", ""), case.get("name", ""), owner, "skipped" in marks, has_failed)
