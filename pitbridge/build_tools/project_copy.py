"""A copy of the project for its build to run in, so that no mutant can touch the user's own files."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Self

# These are large, and no build writes to them.
_LINKED = {".git", ".hg", ".venv", "node_modules"}
_PRIVILEGE_NOT_HELD = 1314
_MARKS_OF_A_BUILD = ("pom.xml", "settings.gradle", "settings.gradle.kts")


class ProjectCopy:
    """The whole build is copied. What lies around it in its repository is linked, since a build may read that too."""

    def __init__(self, project: Path, out: Path, folder: Path, left_out: Collection[Path] = ()) -> None:
        above = [project, *project.parents]
        repository = next((each for each in above if (each / ".git").exists()), None)
        within = above[: above.index(repository) + 1] if repository else above
        root = [project, *(each for each in within if any((each / name).is_file() for name in _MARKS_OF_A_BUILD))][-1]
        self._top = repository or root.parent
        self._folder, self._saved = folder / "copy", folder / "saved"
        self.original = root
        self.root = self.path_of(root)
        self._stamps: dict[Path, tuple[int, int]] = {}
        self._folders: set[str] = set()
        for parent in reversed([each for each in root.parents if each.is_relative_to(self._top)]):
            self.path_of(parent).mkdir(parents=True)
            for neighbour in (each for each in parent.iterdir() if not root.is_relative_to(each)):
                _link(self.path_of(neighbour), neighbour)
        self._copy(root, {out, *left_out})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for folder in (self._folder, self._saved):
            shutil.rmtree(folder, ignore_errors=True)

    def moved(self, text: str) -> str:
        """With each path into the build leading into the copy."""
        return re.sub(re.escape(str(self.original)) + r"(?![\w.-])", lambda _: str(self.root), text)

    def has_changed(self, original: Path) -> bool:
        path = self.path_of(original)
        return path in self._stamps and not (path.is_file() and _stamp(path) == self._stamps[path])

    def path_of(self, original: Path) -> Path:
        return self._folder / original.relative_to(self._top)

    def files(self) -> Iterator[Path]:
        for parent, _, names in os.walk(self.root):
            yield from (path for name in names if not (path := Path(parent, name)).is_symlink())

    def save(self) -> None:
        shutil.copytree(self.root, self._saved, symlinks=True)
        self._stamps = {path: _stamp(path) for path in self.files()}
        self._folders = {parent for parent, _, _ in os.walk(self.root)}

    def reset(self) -> None:
        """To what `save` found."""
        present = {path: _stamp(path) for path in self.files()}
        for path in present.keys() - self._stamps.keys():
            path.unlink()
        folders = {parent for parent, _, _ in os.walk(self.root)}
        for folder in folders - self._folders:
            shutil.rmtree(folder, ignore_errors=True)
        for folder in self._folders - folders:
            Path(folder).mkdir(parents=True, exist_ok=True)
        for path in (each for each, stamp in self._stamps.items() if present.get(each) != stamp):
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self._saved / path.relative_to(self.root), path)

    def _copy(self, root: Path, unwanted: set[Path]) -> None:
        def left_out(parent: str, names: list[str]) -> list[str]:
            self.path_of(Path(parent)).mkdir(parents=True, exist_ok=True)
            linked = [name for name in names if name in _LINKED or _leads_back(Path(parent, name))]
            for name in linked:
                _link(self.path_of(Path(parent, name)), Path(parent, name).resolve())
            return linked + [
                name for name in names if Path(parent, name) in unwanted or _is_special(Path(parent, name))
            ]

        # Other links are followed, so that a mutant which writes through one changes only the copy.
        shutil.copytree(root, self.root, ignore=left_out, dirs_exist_ok=True)


def _link(place: Path, target: Path) -> None:
    """Windows allows links only with a privilege. A file is then copied, and the copy does without a folder."""
    try:
        place.symlink_to(target, target_is_directory=target.is_dir())
    except OSError as error:
        if getattr(error, "winerror", None) != _PRIVILEGE_NOT_HELD:
            raise
        if target.is_file():
            shutil.copy2(target, place)


def _leads_back(path: Path) -> bool:
    return path.is_symlink() and path.parent.resolve().is_relative_to(path.resolve())


def _is_special(path: Path) -> bool:
    return not (path.is_file() or path.is_dir())


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size
