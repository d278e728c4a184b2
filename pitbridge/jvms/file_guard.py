"""Lets no mutant lose or spoil a file: not for the user, and not for the tests on other workers."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from pitbridge.jvms.resource_locks import claim_of, is_made_up
from pitbridge.model.build import Build
from pitbridge.runtime.backups import KeptFiles


class FileGuard:
    def __init__(self, project: Path, build: Build, copies: Path) -> None:
        self._project, self._copies = project, copies
        self._outputs = build.output_folders
        self._started = time.time()
        self._claims: frozenset[int] = frozenset()

    def expect(self, claims: Iterable[int]) -> None:
        """The tests change these files without any mutant."""
        self._claims = frozenset(claims)

    def new_copies(self) -> KeptFiles:
        return KeptFiles(self._copies)

    def allows(self, file: str, kept: KeptFiles, exclusive: bool) -> bool:
        """Asked before a trial on a mutant first changes the file. Keeps a copy where one is needed."""
        path, project = Path(file), str(self._project)
        is_usual = claim_of(file, project) in self._claims
        is_users = path.is_relative_to(self._project) and not any(map(path.is_relative_to, self._outputs))
        if not path.is_file():
            if is_users and not is_usual and not is_made_up(file, project):
                kept.keep(path)
            return True
        if is_usual:
            if is_users:
                kept.keep(path)
            return True
        if path.stat().st_mtime >= self._started:
            # The tests made it themselves.
            return True
        if exclusive:
            kept.keep(path)
        return exclusive

    def unusual(self, changed: Iterable[Path]) -> list[str]:
        """From the project's folder."""
        project = str(self._project)
        return [os.path.relpath(each, project) for each in changed if claim_of(str(each), project) not in self._claims]
