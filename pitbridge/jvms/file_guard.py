"""Protects the user's files from mutants, and tests from the files that other runs of them have left."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.jvms.resource_locks import has_random_name, resource_id
from pitbridge.model.build import Build
from pitbridge.model.coverage import ClassRun, TestClass
from pitbridge.runtime.backups import Backups, remove_if_empty_or_file
from pitbridge.runtime.workspace import Workspace


class FileGuard:
    def __init__(self, workspace: Workspace, build: Build) -> None:
        self._workspace, self._project = workspace, workspace.settings.project
        self._outputs = build.output_folders
        self._class_path = {Path(entry) for suite in build.suites for entry in suite.class_path}
        self._started = time.time()
        self._runs: dict[TestClass, ClassRun] = {}
        # The ids of the files and ports that the tests use without any mutant.
        self.usual: frozenset[int] = frozenset()
        # The files that tests change, and that a clean checkout does not have.
        self._leftovers: set[Path] = set()
        self._own: set[Path] = set()
        # The user's files that tests have changed without any mutant, and copies of them.
        self._rewritten: set[Path] = set()
        self._originals, self._lock = self.new_backups(), threading.Lock()
        workspace.at_end.callback(self._remove_own)
        workspace.at_end.callback(self._originals.put_back)

    def expect(self, runs: Iterable[ClassRun]) -> None:
        """These are what the tests do without any mutant."""
        self._runs = {(run.suite, run.test_class): run for run in runs}
        self.usual = frozenset(resource for run in self._runs.values() for resource in run.resources)
        changed = self._changed_by(self._runs)
        self.note_made(path for path in changed if not path.exists())
        in_outputs = {path for path in changed if self._is_output(path) and self._class_path.isdisjoint(path.parents)}
        self._leftovers = self._own | in_outputs | self._ignored_by_git(set(filter(self._is_users, changed)))

    def note_made(self, paths: Iterable[Path]) -> None:
        """These were not there before this command's tests ran."""
        temporary = Path(tempfile.gettempdir())
        self._own.update(path for path in paths if any(map(path.is_relative_to, (self._project, temporary))))

    def new_backups(self) -> Backups:
        return Backups(self._workspace.backups)

    def allows_original(self, file: str) -> bool:
        """It may change any file. But tests that run singly or twice can leave other contents than the build does."""
        path = Path(file)
        with self._lock:
            is_new = path not in self._rewritten and self._is_users(path)
            if (
                is_new
                and not path.is_relative_to(self._workspace.settings.out)
                and path.stat().st_mtime < self._started
            ):
                self._rewritten.add(path)
                self._originals.keep(path)
        return True

    def allows(self, file: str, backups: Backups, exclusive: bool) -> bool:
        """Asked before a trial on a mutant first changes the file. Keeps a copy where one is needed."""
        path, project = Path(file), str(self._project)
        if path.is_relative_to(self._workspace.scratch):
            # It lies in a copy of the project.
            return True
        is_usual = resource_id(file, project) in self.usual
        if not path.is_file():
            if path.is_relative_to(project) and not is_usual and not has_random_name(file, project):
                backups.keep(path)
            return True
        if is_usual:
            if self._is_users(path):
                backups.keep(path)
            return True
        if path.stat().st_mtime >= self._started:
            # The tests made it themselves.
            return True
        if exclusive:
            backups.keep(path)
        return exclusive

    def unusual(self, changed: Iterable[Path]) -> list[str]:
        """From the project's folder."""
        project = str(self._project)
        return [os.path.relpath(each, project) for each in changed if resource_id(str(each), project) not in self.usual]

    def any_change_the_project(self, classes: Iterable[TestClass]) -> bool:
        return any(path.is_relative_to(self._project) for path in self._changed_by(classes))

    def shared_by(self, classes: Iterable[TestClass]) -> frozenset[int]:
        """The ids of the ports and files that they use even when they run in a copy of the project."""
        runs = [self._runs[each] for each in classes if each in self._runs]
        inside = (self._project / name for run in runs for name in run.files_changed if not Path(name).is_absolute())
        copied = {resource_id(str(path), str(self._project)) for path in inside}
        return frozenset(resource for run in runs for resource in run.resources) - copied

    def remove_leftovers(self, classes: Iterable[TestClass], copy: ProjectCopy | None) -> None:
        """In the project, only its copy loses any."""
        own = self._changed_by(classes)
        for path in sorted(self._leftovers, reverse=True):
            if not path.is_relative_to(self._project):
                if path in own:
                    remove_if_empty_or_file(path)
            elif copy:
                remove_if_empty_or_file(copy.path_of(path))

    def _remove_own(self) -> None:
        """The next run could not tell them from the user's files."""
        for path in sorted(self._own, reverse=True):
            if not self._is_output(path):
                remove_if_empty_or_file(path)

    def _changed_by(self, classes: Iterable[TestClass]) -> set[Path]:
        runs = (self._runs[each] for each in classes if each in self._runs)
        return {self._project / name for run in runs for name in run.files_changed}

    def _is_output(self, path: Path) -> bool:
        return not self._outputs.isdisjoint(path.parents)

    def _is_users(self, path: Path) -> bool:
        return path.is_relative_to(self._project) and not any(map(path.is_relative_to, self._outputs))

    def _ignored_by_git(self, paths: set[Path]) -> set[Path]:
        with suppress(OSError):
            if paths:
                command, names = ["git", "check-ignore", "-z", "--stdin"], b"\0".join(map(os.fsencode, paths))
                listed = subprocess.run(command, cwd=self._project, input=names, capture_output=True).stdout
                return {Path(os.fsdecode(name)) for name in listed.split(b"\0") if name}
        return set()
