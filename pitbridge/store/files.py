"""Lists the files in folders, and gives their digests."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

SOURCE_SUFFIXES = (".java", ".kt", ".groovy", ".scala")
# Swap files, backups and locks, which an editor keeps beside a file while it is open.
EDITORS_FILE = re.compile(r"\..*\.sw[a-p]|.*~|\.#.*|#.*#|.*___jb_\w+___|4913|\.DS_Store")

# Only the last version of each file is remembered, so that `watch` does not grow.
_known: dict[str, tuple[tuple[int, int, int], str]] = {}


def files_in(folders: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    """Each with its path from its folder."""
    for folder in folders:
        yield from ((name, Path(path)) for name, path in sorted(_walk(str(folder), "", frozenset())))


def file_digest(path: Path) -> str:
    status = path.stat()
    version = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    known = _known.get(str(path))
    if known is None or known[0] != version:
        known = _known[str(path)] = version, digest_of_content(path)
    return known[1]


def digest_of_content(path: Path) -> str:
    """For a file that is looked at once."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _walk(folder: str, start: str, around: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Links are followed, as a compiler follows them, unless they lead in a circle."""
    if Path(folder).is_dir() and (real := os.path.realpath(folder)) not in around:
        for entry in list(os.scandir(folder)):
            if entry.is_dir():
                yield from _walk(entry.path, f"{start}{entry.name}/", around | {real})
            elif entry.is_file() and not EDITORS_FILE.fullmatch(entry.name):
                yield start + entry.name, entry.path
