"""Which lines have changed since a Git reference."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import Indel

from pitbridge.runtime.errors import UsageError
from pitbridge.store.fingerprint import SOURCE_SUFFIXES


@dataclass(frozen=True)
class FileEdit:
    # From the project's folder, with slashes.
    path: str
    # Numbers of lines that are new or changed, from 1.
    lines: frozenset[int]
    removed_text: str
    is_deleted: bool


@dataclass(frozen=True)
class Edits:
    reference: str
    sources: list[FileEdit]
    # Changed files that are no source code.
    others: list[str]


def edits_since(reference: str, project: Path, out: Path) -> Edits:
    """Between the merge base and the files as they are now, uncommitted and untracked ones included."""
    base = _merge_base(reference, project)
    old_paths = _old_paths(base, project)
    sources, others = [], []
    for path, old_path in sorted(old_paths.items()):
        if (project / path).is_relative_to(out) or _is_build_output(path):
            continue
        if not path.endswith(SOURCE_SUFFIXES):
            others.append(path)
            continue
        before = _git(project, "show", f"{base}:./{old_path}").stdout if old_path else b""
        edit = _edit(path, before, (project / path).read_bytes() if (project / path).is_file() else None)
        if edit.lines or edit.removed_text:
            sources.append(edit)
    return Edits(reference, sources, others)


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


def _old_paths(base: str, project: Path) -> dict[str, str | None]:
    """For each changed file, its path at `base`, or None if it is new."""
    fields = _fields(_git(project, "diff", "--name-status", "--relative", "--find-renames", "-z", base, "--"))
    old_paths: dict[str, str | None] = {}
    deleted = {}
    while fields:
        status, old = fields.pop(), fields.pop()
        old_paths[fields.pop() if status[0] in "RC" else old] = None if status == "A" else old
        if status == "D":
            deleted[Path(old).name] = old
    for path in _fields(_git(project, "ls-files", "--others", "--exclude-standard", "-z")):
        # Git sees no rename until the new file has been added.
        old_paths[path] = moved_from = deleted.pop(Path(path).name, None)
        if moved_from and moved_from != path:
            del old_paths[moved_from]
    return old_paths


def _is_build_output(path: str) -> bool:
    parts = Path(path).parts
    return any(part in ("target", "build") and "src" not in parts[:place] for place, part in enumerate(parts))


def _edit(path: str, before: bytes, after: bytes | None) -> FileEdit:
    old, new = (re.split(rb"\r\n|\r|\n", text) for text in (before, after or b""))
    steps = Indel.editops([line.rstrip() for line in old], [line.rstrip() for line in new])
    lines = frozenset(step.dest_pos + 1 for step in steps if step.tag == "insert")
    removed = b"\n".join(old[step.src_pos] for step in steps if step.tag == "delete")
    return FileEdit(path, lines, removed.decode(errors="replace"), after is None)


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
