"""Digests of what an export and its verdicts were made from. They hold no path of the machine."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from pitbridge.export.build import Build
from pitbridge.export.manifest import portable
from pitbridge.jvm import JARS, release_file
from pitbridge.settings import Scope

BUILD_FILES = ("pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties", "lombok.config", ".mvn/*", "gradle/*")
BUILD_LOGIC = ("buildSrc", "build-logic")
USERS_BUILD_FILES = (".m2/settings.xml", ".m2/toolchains.xml", ".gradle/gradle.properties", ".gradle/init.gradle")
SOURCE_SUFFIXES = (".java", ".kt", ".groovy", ".scala")
# Builds stamp these with the time or the commit.
STAMPED_FILES = ("MANIFEST.MF", "git.properties", "build-info.properties", "pom.properties")


def of_scope(scope: Scope) -> str:
    """A digest, since build arguments can hold passwords."""
    return _digest([repr(scope)])


def inputs(build: Build, project: Path, scope: str) -> str:
    """While this is unchanged, the build tool need not run at all."""
    own = [project, *map(Path, build.build_folders), *(project / name for name in BUILD_LOGIC)]
    above = {parent for folder in own for parent in folder.parents if (parent / "pom.xml").is_file()}
    build_files = [
        path for folder in sorted({*own, *above}) for name in BUILD_FILES for path in sorted(folder.glob(name))
    ]
    build_files += [Path.home() / name for name in USERS_BUILD_FILES]
    sources = _outermost([*(folder / "src" for folder in own), *map(Path, build.input_folders)])
    compiled = [Path(folder) for module in build.modules for folder in (*module.classes, *module.test_classes)]
    tools = [os.environ.get("JAVA_HOME", ""), os.path.realpath(shutil.which("java") or ""), scope]
    return _digest(
        [
            *tools,
            *(_file_digest(path) for path in build_files if path.is_file()),
            *(f"{name} {_file_digest(path)}" for name, path in _files(sources)),
            *(f"{name} {_file_digest(path)}" for name, path in _files(compiled) if name.endswith(".class")),
            *(str(Path(entry).exists()) for entry in build.tool_class_path),
            _dependencies(build),
            _jdks(build),
            own_jars(),
        ]
    )


def surroundings(build: Build, project: Path) -> dict[str, str]:
    """What every verdict depends on, by the name that the user is told when it changes."""
    folders = [Path(entry) for suite in build.suites for entry in suite.class_path if Path(entry).is_dir()]
    folders += [*(Path(module.folder, "src") for module in build.modules), *map(Path, build.input_folders)]
    resources = [
        f"{name} {_file_digest(path)}"
        for name, path in _files(_outermost(folders))
        if not name.endswith((".class", *SOURCE_SUFFIXES)) and path.name not in STAMPED_FILES
    ]
    launches = [replace(suite, test_classes=[], class_path=[], java="") for suite in build.suites]
    limits = [(module.name, module.pit["timeoutConstant"], module.pit["timeoutFactor"]) for module in build.modules]
    runners = [module.pit["excludedRunners"] for module in build.modules]
    return {
        "resources": _digest(resources),
        "dependencies": _dependencies(build),
        "the JDK": _jdks(build),
        "test settings": _digest([portable([launches, limits, runners], project, build.repository)]),
        "pitbridge": own_jars(),
    }


def checksum(folder: Path, left_out: str) -> str:
    """Of an export's own files, so that damage is noticed before it can become a verdict."""
    return _digest(f"{name} {_file_digest(path)}" for name, path in _files([folder]) if not name.startswith(left_out))


def _dependencies(build: Build) -> str:
    """Jars, and the classes of modules that are built but not mutated."""
    own = {folder for module in build.modules for folder in (*module.classes, *module.test_classes)}
    entries = [Path(entry) for suite in build.suites for entry in suite.class_path if entry not in own]
    classes = [path for name, path in _files(dict.fromkeys(entries)) if name.endswith(".class")]
    return _digest(_file_digest(path) for path in [*entries, *classes] if path.is_file())


def _jdks(build: Build) -> str:
    releases = [release_file(suite.java) for suite in build.suites]
    return _digest(_file_digest(path) if path.is_file() else "" for path in releases)


def own_jars() -> str:
    return _digest(_file_digest(JARS / f"pitbridge-{name}.jar") for name in ("pit-plugin", "probe", "worker"))


def _outermost(folders: list[Path]) -> list[Path]:
    distinct = dict.fromkeys(folders)
    return [folder for folder in distinct if distinct.keys().isdisjoint(folder.parents)]


def _files(folders: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
        yield from sorted((path.relative_to(folder).as_posix(), path) for path in paths if path.is_file())


def _file_digest(path: Path) -> str:
    status = path.stat()
    return _digest_of_version(path, status.st_mtime_ns, status.st_size)


@cache
def _digest_of_version(path: Path, _modified: int, _size: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(texts))).hexdigest()[:32]
