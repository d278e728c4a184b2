"""The files that an export was made from, with their digests, which it keeps in `input-files.json`."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.store.files import file_digest, files_in
from pitbridge.store.fingerprint import (
    SOURCE_SUFFIXES,
    changed_files,
    digest_of,
    of_dependencies,
    of_jdks,
    outermost,
    own_code,
)
from pitbridge.store.manifest import Manifest

BUILD_FILES = ("pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties", "lombok.config", ".mvn/*", "gradle/*")
BUILD_LOGIC = ("buildSrc", "build-logic")
USERS_BUILD_FILES = (".m2/settings.xml", ".m2/toolchains.xml", ".gradle/gradle.properties", ".gradle/init.gradle")
INPUT_FILES_FORMAT = 1
_FILE = "input-files.json"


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


def inputs_as_built(build: Build, project: Path, targets: str, started: float, before: InputFiles | None) -> InputFiles:
    """A file that was saved after the build had `started` may not be what it read, unless it is as it was `before`."""
    now = input_files(build, project, targets)
    sources, others = _sources_and_others(build, project)
    for name, path in sources:
        if path.stat().st_ctime >= started and not (before and before.sources.get(name) == now.sources.get(name)):
            now.sources[name] = ""
    if before:
        now.sources.update(dict.fromkeys(before.sources.keys() - now.sources.keys(), ""))
        if before.rest == now.rest:
            return now
    is_saved = any(path.stat().st_ctime >= started for _, path in _not_generated(others, build))
    return replace(now, rest="") if is_saved or (before and before.other_files > now.other_files) else now


def source_digests(build: Build, project: Path) -> dict[str, str]:
    """It opens nothing that a running build may be writing."""
    return {name: file_digest(path) for name, path in _sources_and_others(build, project)[0]}


def class_digests(folders: Iterable[str], project: Path) -> dict[str, str]:
    files = _from_project(map(Path, folders), project)
    return {name: file_digest(path) for name, path in files if name.endswith(".class")}


def build_files(build: Build, project: Path) -> list[Path]:
    own = _own_folders(build, project)
    above = {parent for folder in own for parent in folder.parents if (parent / "pom.xml").is_file()}
    files = [path for folder in sorted({*own, *above}) for name in BUILD_FILES for path in sorted(folder.glob(name))]
    return [path for path in [*files, *(Path.home() / name for name in USERS_BUILD_FILES)] if path.is_file()]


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
    return outermost([*(folder / "src" for folder in _own_folders(build, project)), *map(Path, build.input_folders)])


def _own_folders(build: Build, project: Path) -> list[Path]:
    return [project, *map(Path, build.build_folders), *(project / name for name in BUILD_LOGIC)]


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
