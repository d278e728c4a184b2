"""Protects files from mutants that change or delete them: the user's files, and those that other workers' tests use."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from pitbridge.jvms.resource_locks import has_random_name, resource_id
from pitbridge.model.build import Build
from pitbridge.runtime.backups import Backups


class FileGuard:
    def __init__(self, project: Path, build: Build, backup_folder: Path) -> None:
        self._project, self._backup_folder = project, backup_folder
        self._outputs = build.output_folders
        self._started = time.time()
        self._usual: frozenset[int] = frozenset()

    def expect(self, resources: Iterable[int]) -> None:
        """The tests change these files without any mutant."""
        self._usual = frozenset(resources)

    def new_backups(self) -> Backups:
        return Backups(self._backup_folder)

    def allows(self, file: str, backups: Backups, exclusive: bool) -> bool:
        """Asked before a trial on a mutant first changes the file. Keeps a copy where one is needed."""
        path, project = Path(file), str(self._project)
        is_usual = resource_id(file, project) in self._usual
        is_users = path.is_relative_to(self._project) and not any(map(path.is_relative_to, self._outputs))
        if not path.is_file():
            if is_users and not is_usual and not has_random_name(file, project):
                backups.keep(path)
            return True
        if is_usual:
            if is_users:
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
        return [
            os.path.relpath(each, project) for each in changed if resource_id(str(each), project) not in self._usual
        ]
