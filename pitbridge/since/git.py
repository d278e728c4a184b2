"""Which lines have changed since a Git reference."""

import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from pitbridge.runtime.errors import UsageError
from pitbridge.store.fingerprint import SOURCE_SUFFIXES

_SUBMODULE_MODE = "160000"


@dataclass(frozen=True)
class FileEdit:
    # From the project's folder, with slashes. `old_path` is empty for a new file.
    path: str
    old_path: str
    before: bytes
    # None for a deleted file.
    after: bytes | None

    @cached_property
    def lines(self) -> frozenset[int]:
        """The numbers of those that are new or changed, from 1."""
        steps = Indel.editops(_lines(self.before), _lines(self.after or b""))
        return frozenset(step.dest_pos + 1 for step in steps if step.tag == "insert")

    @property
    def is_real(self) -> bool:
        """Other line endings, and spaces before them, are no change."""
        return self.path != self.old_path or _lines(self.before) != _lines(self.after or b"")


@dataclass(frozen=True)
class Edits:
    reference: str
    # The commit of the merge base.
    base: str
    sources: list[FileEdit]
    # Changed files that are no source code.
    others: list[str]


class _Changed(NamedTuple):
    """A file of the project's repository, or of one inside it. The paths start at `folder`."""

    folder: Path
    base: str
    path: str
    old_path: str | None


def edits_since(reference: str, project: Path, out: Path) -> Edits:
    """Between the merge base and the files as they are now, uncommitted and untracked ones included."""
    base = _merge_base(reference, project)
    sources, others = [], []
    # A module can lie beside the project's folder.
    root = Path(os.fsdecode(_git(project, "rev-parse", "--show-toplevel").stdout.rstrip(b"\n"))).resolve()
    for folder, commit, path, old_path in _changed_files(root, base, project):
        file = folder / path
        name = Path(os.path.relpath(file, project)).as_posix()
        if file.is_relative_to(out) or not (file.is_relative_to(project) or path.endswith(SOURCE_SUFFIXES)):
            continue
        if not path.endswith(SOURCE_SUFFIXES):
            # These only go into a message, so a guess at the build's folders does no harm.
            others += [name] if old_path or {"target", "build"}.isdisjoint(Path(path).parts) else []
            continue
        # With the filters, the text is as a checkout would have it.
        before = _git(folder, "cat-file", "--filters", f"{commit}:./{old_path}").stdout if old_path else b""
        old_name = Path(os.path.relpath(folder / old_path, project)).as_posix() if old_path else ""
        sources.append(FileEdit(name, old_name, before, file.read_bytes() if file.is_file() else None))
    return Edits(reference, base, sources, others)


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
    raise UsageError(
        f"Git finds no commit that HEAD shares with {reference}",
        "Give a branch, tag or commit that this clone has, such as origin/main.",
    )


def _changed_files(folder: Path, base: str, project: Path) -> Iterator[_Changed]:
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
            yield _Changed(folder, base, path, old_path)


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


def _lines(text: bytes) -> list[bytes]:
    return [line.rstrip() for line in re.split(rb"\r\n|\r|\n", text)]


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
