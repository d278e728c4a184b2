"""Which files have changed since a Git reference."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pitbridge.runtime.errors import UsageError
from pitbridge.since.difference import Difference, difference
from pitbridge.store.files import SOURCE_SUFFIXES

_SUBMODULE_MODE = "160000"


@dataclass(frozen=True)
class FileEdit:
    # From the project's folder, with slashes. `old_path` is empty for a new file.
    path: str
    old_path: str
    before: bytes
    # None for a deleted file.
    after: bytes | None

    @property
    def lines(self) -> frozenset[int]:
        """Those of the statements that are new or changed, from 1."""
        return self._difference.new_lines

    @property
    def old_lines(self) -> frozenset[int]:
        return self._difference.old_lines

    @property
    def is_real(self) -> bool:
        """Layout and comments are no change."""
        return self.path != self.old_path or self.after is None or self._difference.is_real

    @cached_property
    def _difference(self) -> Difference:
        return difference(self.before, self.after or b"", self.path.endswith(".java"))


class ChangedFile(NamedTuple):
    """A file of the project's repository, or of one inside it. The paths start at `folder`."""

    folder: Path
    base: str
    path: str
    old_path: str | None

    @property
    def file(self) -> Path:
        return self.folder / self.path

    def old_content(self) -> bytes:
        """With Git's filters, so that it is as a checkout would have it."""
        if not self.old_path:
            return b""
        return _git(self.folder, "cat-file", "--filters", f"{self.base}:./{self.old_path}").stdout


@dataclass(frozen=True)
class Edits:
    reference: str
    # The commit of the merge base.
    base: str
    sources: list[FileEdit]
    # The project's changed files that are no source code.
    others: list[str]
    # All that have changed in the repository.
    files: list[ChangedFile]


def edits_since(reference: str, project: Path, out: Path) -> Edits:
    """Between the merge base and the files as they are now, uncommitted and untracked ones included."""
    base = _merge_base(reference, project)
    sources, others = [], []
    # A module can lie beside the project's folder.
    root = Path(os.fsdecode(_git(project, "rev-parse", "--show-toplevel").stdout.rstrip(b"\n"))).resolve()
    files = list(_changed_files(root, base, project))
    for changed in files:
        (folder, _, path, old_path), file = changed, changed.file
        name = Path(os.path.relpath(file, project)).as_posix()
        if file.is_relative_to(out) or not (file.is_relative_to(project) or path.endswith(SOURCE_SUFFIXES)):
            continue
        if not path.endswith(SOURCE_SUFFIXES):
            # These only go into a message, so a guess at the build's folders does no harm.
            others += [name] if old_path or {"target", "build"}.isdisjoint(Path(path).parts) else []
            continue
        old_name = Path(os.path.relpath(folder / old_path, project)).as_posix() if old_path else ""
        sources.append(FileEdit(name, old_name, changed.old_content(), file.read_bytes() if file.is_file() else None))
    return Edits(reference, base, sources, others, files)


def _merge_base(reference: str, project: Path) -> str:
    shallow = _git(project, "rev-parse", "--is-shallow-repository")
    if shallow.returncode:
        details = shallow.stderr.decode(errors="replace").splitlines()[:1]
        raise UsageError(f"{project} is not in a Git repository that can be read", "Leave out --since.", details)
    base = _git(project, "merge-base", "--end-of-options", reference, "HEAD")
    if not base.returncode:
        return base.stdout.decode().strip()
    if shallow.stdout.strip() == b"true":
        raise UsageError(
            f"this clone is shallow, and does not reach back to where it left {reference}",
            "Run `git fetch --unshallow`, or check out with fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab.",
        )
    if _git(project, "rev-parse", "--verify", "--end-of-options", reference).returncode:
        raise UsageError(
            f"this clone has no branch, tag or commit {reference}", "`git branch --all` lists its branches."
        )
    raise UsageError(f"Git finds no commit that HEAD shares with {reference}", "Give the branch that yours began from.")


def _changed_files(folder: Path, base: str, project: Path) -> Iterator[ChangedFile]:
    """Git names only the folder of a submodule, or of an untracked repository. Each is asked in its turn."""
    entries = (each.split("\t", 1) for each in _fields(_git(folder, "ls-files", "--stage", "-z")))
    submodules = {path for stage, path in entries if stage.startswith(_SUBMODULE_MODE)}
    for path, old_path in sorted(_old_paths(base, folder).items()):
        if path in submodules or path.endswith("/"):
            old_commit = _git(folder, "rev-parse", f"{base}:./{old_path}").stdout.decode().strip() if old_path else ""
            try:
                yield from _changed_files(folder / path, _base_inside(folder / path, old_commit), project)
            except UsageError:
                if (folder / path).is_relative_to(project):
                    raise
        else:
            yield ChangedFile(folder, base, path, old_path)


def _base_inside(submodule: Path, commit: str) -> str:
    """A new submodule has no commit to compare with, and all of it is new."""
    if not (submodule / ".git").exists():
        cause = f"the submodule {submodule} has changed, and is not checked out"
        raise UsageError(cause, "Run `git submodule update --init --recursive`.")
    if not commit:
        return _git(submodule, "hash-object", "-t", "tree", "--stdin").stdout.decode().strip()
    if _git(submodule, "cat-file", "-e", commit).returncode:
        cause = f"the submodule {submodule} has changed, and lacks the commit {commit[:12]} that it was at"
        raise UsageError(cause, "Run `git fetch --unshallow` there.")
    return commit


def _old_paths(base: str, folder: Path) -> dict[str, str | None]:
    """For each changed file, its path at `base`, or None if it is new."""
    options = ["--name-status", "--find-renames", "--ignore-submodules=none", "-z"]
    fields = _fields(_git(folder, "diff", *options, base, "--"))
    old_paths: dict[str, str | None] = {}
    deleted = {}
    while fields:
        status, old = fields.pop(), fields.pop()
        old_paths[fields.pop() if status[0] in "RC" else old] = None if status == "A" else old
        if status == "D":
            deleted[Path(old).name] = old
    for path in _fields(_git(folder, "ls-files", "--others", "--exclude-standard", "-z")):
        # Git sees no rename until the new file has been added.
        old_paths[path] = moved_from = deleted.pop(Path(path).name, None)
        if moved_from and moved_from != path:
            del old_paths[moved_from]
    return old_paths


def _fields(done: subprocess.CompletedProcess[bytes]) -> list[str]:
    """Last first, to be taken off with `pop`."""
    if done.returncode:
        raise UsageError("Git cannot list the changes", "Check `git status`.", [done.stderr.decode(errors="replace")])
    return done.stdout.decode(errors="surrogateescape").split("\0")[-2::-1]


def _git(project: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=project, capture_output=True, stdin=subprocess.DEVNULL)
    except FileNotFoundError as error:
        raise UsageError("--since needs Git, which was not found", "Install Git, or leave out --since.") from error
