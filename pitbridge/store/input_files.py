"""The files that an export was made from, with their digests, which it keeps in `input-files.json`."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.runtime.secrets import keyed_digest
from pitbridge.store.build_files import build_files, own_folders, text_of_build_files, users_build_files
from pitbridge.store.environment import locale_and_zone, named_variables
from pitbridge.store.files import SOURCE_SUFFIXES, file_digest, files_in
from pitbridge.store.fingerprint import (
    changed_files,
    digest_of,
    of_dependencies,
    of_jdks,
    outermost,
    own_code,
)
from pitbridge.store.manifest import Manifest

INPUT_FILES_FORMAT = 1
_FILE = "input-files.json"
_VARIABLE = re.compile(r"(?:env|environmentVariable)\W+(\w+)")


class InputFiles(Struct):
    """What an export was made from. Files are known by their paths from the project's folder."""

    # Without generated ones. The digest is empty for a file that was saved or deleted while it was being compiled.
    sources: dict[str, str]
    classes: dict[str, str]
    # A digest of all else: build files, resources, dependencies, the JDK and the flags.
    rest: str
    # How many build files and resources there are, so that one which is deleted during a build shows.
    other_files: int

    @property
    def digest(self) -> str:
        """While this is unchanged, the build tool need not run at all."""
        return hashlib.sha256(msgspec.msgpack.encode(self)).hexdigest()[:32]

    def classes_in(self, folders: Iterable[str], project: Path) -> dict[str, str]:
        starts = tuple(start_of(folder, project) for folder in folders)
        return {name: digest for name, digest in self.classes.items() if name.startswith(starts)}


def start_of(folder: str | Path, project: Path) -> str:
    """What the names of the folder's files begin with."""
    return f"{Path(os.path.relpath(folder, project)).as_posix()}/".removeprefix("./")


def input_files(build: Build, project: Path, targets: str) -> InputFiles:
    sources, others = _sources_and_others(build, project)
    tools = [os.environ.get("JAVA_HOME", ""), os.path.realpath(shutil.which("java") or ""), targets]
    rest = [
        *tools,
        *locale_and_zone(),
        _of_users_settings(build, project),
        *(f"{name} {file_digest(path)}" for name, path in others),
        *(str(Path(entry).exists()) for entry in build.pit_plugins),
        *(str(Path(entry).exists()) for suite in build.suites for entry in suite.gradle.jars),
        of_dependencies(build),
        of_jdks(build),
        own_code(),
    ]
    return InputFiles(
        {name: file_digest(path) for name, path in sources},
        class_digests(build.class_folders, project),
        digest_of(rest),
        len(_not_generated(others, build)),
    )


def _of_users_settings(build: Build, project: Path) -> str:
    """With the environment variables that the project names."""
    in_build_files = os.environ.keys() & set(_VARIABLE.findall(text_of_build_files(build, project)))
    names = sorted(in_build_files | named_variables(build).keys())
    values = [*(f"{name}={os.environ[name]}" for name in names), *map(file_digest, users_build_files())]
    return keyed_digest(values) if values else ""


def inputs_as_built(build: Build, project: Path, targets: str, started: float, before: InputFiles | None) -> InputFiles:
    """A file that was saved after the build had `started` may not be what it read, unless it is as it was `before`."""
    now = input_files(build, project, targets)
    sources, others = _sources_and_others(build, project)
    for name, path in sources:
        if _last_change(path) >= started and not (before and before.sources.get(name) == now.sources.get(name)):
            now.sources[name] = ""
    if before:
        now.sources.update(dict.fromkeys(before.sources.keys() - now.sources.keys(), ""))
        if before.rest == now.rest:
            return now
    is_saved = any(_last_change(path) >= started for _, path in _not_generated(others, build))
    return replace(now, rest="") if is_saved or (before and before.other_files > now.other_files) else now


def _last_change(path: Path) -> float:
    """A tool can set a file's modification time back, and not its ctime. On Windows that is the time of creation."""
    status = path.stat()
    return max(status.st_ctime, status.st_mtime) if sys.platform == "win32" else status.st_ctime


def source_digests(build: Build, project: Path) -> dict[str, str]:
    """It opens nothing that a running build may be writing."""
    return {name: file_digest(path) for name, path in _sources_and_others(build, project)[0]}


def class_digests(folders: Iterable[str], project: Path) -> dict[str, str]:
    files = _from_project(map(Path, folders), project)
    return {name: file_digest(path) for name, path in files if name.endswith(".class")}


def _sources_and_others(build: Build, project: Path) -> tuple[list[tuple[str, Path]], list[tuple[str, Path]]]:
    made = _output_prefixes(build)
    sources, others = list[tuple[str, Path]](), [(path.name, path) for path in build_files(build, project)]
    for name, path in _from_project(source_folders(build, project), project):
        (sources if name.endswith(SOURCE_SUFFIXES) and not str(path).startswith(made) else others).append((name, path))
    return sources, others


def _not_generated(files: list[tuple[str, Path]], build: Build) -> list[tuple[str, Path]]:
    made = _output_prefixes(build)
    return [(name, path) for name, path in files if not str(path).startswith(made)]


def _output_prefixes(build: Build) -> tuple[str, ...]:
    return tuple(f"{folder}{os.sep}" for folder in build.output_folders)


def _from_project(folders: Iterable[Path], project: Path) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        start = start_of(folder, project)
        yield from ((start + name, path) for name, path in files_in([folder]))


def source_folders(build: Build, project: Path) -> list[Path]:
    """With those of resources."""
    return outermost([*(folder / "src" for folder in own_folders(build, project)), *map(Path, build.input_folders)])


def is_current(manifest: Manifest, project: Path, targets: str) -> bool:
    """Whether the export was made from the project as it is now, with the flags whose digest is `targets`."""
    return is_made_from(manifest, project, input_files(manifest.build, project, targets))


def is_made_from(manifest: Manifest, project: Path, files: InputFiles) -> bool:
    return manifest.inputs == files.digest and not changed_files(manifest.files_read, project)


class _Stored(Struct):
    format: int
    files: InputFiles


def write_input_files(folder: Path, files: InputFiles) -> None:
    (folder / _FILE).write_bytes(msgspec.json.encode(_Stored(INPUT_FILES_FORMAT, files)))


def read_input_files(folder: Path) -> InputFiles | None:
    try:
        stored = msgspec.json.decode((folder / _FILE).read_bytes(), type=_Stored)
    except (OSError, ValueError):
        return None
    return stored.files if stored.format == INPUT_FILES_FORMAT else None
