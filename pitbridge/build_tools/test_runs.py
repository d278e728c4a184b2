"""Runs the project's own `mvn test` or `gradle test` on a copy, with mutated classes in place of its own."""

import os
import re
import shutil
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from xml.etree import ElementTree

from pitbridge.build_tools.call import Call, RunningBuild, TookTooLong
from pitbridge.build_tools.gradle.calls import gradle_test_call
from pitbridge.build_tools.maven.calls import maven_test_call
from pitbridge.build_tools.project import uses_maven
from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.runtime.workspace import Workspace

_TESTS_FAILED = re.compile(
    r"Failed to execute goal \S*maven-surefire-plugin|The forked VM terminated without"
    r"|Execution failed for task '\S*[tT]est'"
)
_NO_REPORTS = re.compile(r"(^|/)(src|resources|(test-)?classes)/")


class BuildEnding(Enum):
    PASSED = auto()
    TESTS_FAILED = auto()
    TIMED_OUT = auto()
    # It failed outside the tests, or compiled the mutant away, which says nothing about the mutant.
    BROKE = auto()


@dataclass(frozen=True)
class BuildResult:
    ending: BuildEnding
    # Classes and names, from the build's own reports.
    tests: frozenset[tuple[str, str]]
    failed: frozenset[tuple[str, str]]
    seconds: float
    log: Path


class BuildRuns:
    def __init__(self, workspace: Workspace, folder: Path, ignores_failures: bool) -> None:
        settings = workspace.settings
        self._workspace, self._folder, self._ignores_failures = workspace, folder, ignores_failures
        self._copy = workspace.at_end.enter_context(ProjectCopy(settings.project, settings.out, folder))
        self._settings = replace(settings, project=self._copy.path_of(settings.project))

    def on_original(self) -> BuildResult:
        """This comes first, and compiles the copy."""
        self._remove_reports()
        result = self._run(None, None)
        self._remove_reports()
        self._copy.save()
        return result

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

    def _run(self, mutants: Path | None, seconds: float | None) -> BuildResult:
        call_for = maven_test_call if uses_maven(self._settings.project) else gradle_test_call
        call: Call = call_for(self._settings, mutants, self._ignores_failures)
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
        cases = [case for report in self._reports() for case in _cases_in(report)]
        failed = frozenset(name for name, has_failed in cases if has_failed)
        return BuildResult(ending, frozenset(name for name, _ in cases), failed, time.monotonic() - started, log)

    def _reports(self) -> list[Path]:
        """A project may hold such files as its tests' resources."""
        named = (path for path in self._copy.files() if path.name.startswith("TEST-") and path.suffix == ".xml")
        return [path for path in named if not _NO_REPORTS.search(path.relative_to(self._copy.root).as_posix())]

    def _remove_reports(self) -> None:
        for report in self._reports():
            report.unlink()


def _cases_in(report: Path) -> Iterator[tuple[tuple[str, str], bool]]:
    try:
        cases = list(ElementTree.parse(report).iter("testcase"))
    except ElementTree.ParseError:
        # The tests' JVM ended while the report was being written.
        return
    for case in cases:
        if case.find("skipped") is None:
            has_failed = case.find("failure") is not None or case.find("error") is not None
            yield (case.get("classname", ""), case.get("name", "")), has_failed
