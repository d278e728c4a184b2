"""Digests of what an export and its verdicts were made from. They hold no path of the machine."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.model.settings import Targets
from pitbridge.runtime.java import JARS, release_file
from pitbridge.store.manifest import Manifest, portable
from pitbridge.store.woven import Woven

BUILD_FILES = ("pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties", "lombok.config", ".mvn/*", "gradle/*")
BUILD_LOGIC = ("buildSrc", "build-logic")
USERS_BUILD_FILES = (".m2/settings.xml", ".m2/toolchains.xml", ".gradle/gradle.properties", ".gradle/init.gradle")
SOURCE_SUFFIXES = (".java", ".kt", ".groovy", ".scala")
# Builds stamp these with the time or the commit.
STAMPED_FILES = ("MANIFEST.MF", "git.properties", "build-info.properties", "pom.properties")


def of_targets(targets: Targets) -> str:
    """A digest, since build arguments can hold passwords."""
    return _digest([repr(targets)])


def inputs(build: Build, project: Path, targets: str) -> str:
    """While this is unchanged, the build tool need not run at all."""
    own = [project, *map(Path, build.build_folders), *(project / name for name in BUILD_LOGIC)]
    above = {parent for folder in own for parent in folder.parents if (parent / "pom.xml").is_file()}
    build_files = [
        path for folder in sorted({*own, *above}) for name in BUILD_FILES for path in sorted(folder.glob(name))
    ]
    build_files += [Path.home() / name for name in USERS_BUILD_FILES]
    sources = _outermost([*(folder / "src" for folder in own), *map(Path, build.input_folders)])
    compiled = map(Path, build.class_folders)
    tools = [os.environ.get("JAVA_HOME", ""), os.path.realpath(shutil.which("java") or ""), targets]
    return _digest(
        [
            *tools,
            *(file_digest(path) for path in build_files if path.is_file()),
            *(f"{name} {file_digest(path)}" for name, path in _files(sources)),
            *(f"{name} {file_digest(path)}" for name, path in _files(compiled) if name.endswith(".class")),
            *(str(Path(entry).exists()) for entry in build.pit_plugins),
            *(str(Path(entry).exists()) for suite in build.suites for entry in suite.gradle.jars),
            _dependencies(build),
            _jdks(build),
            own_code(),
        ]
    )


def is_current(manifest: Manifest, project: Path, targets: str) -> bool:
    """Whether the export was made from the project as it is now, with the flags whose digest is `targets`."""
    return manifest.inputs == inputs(manifest.build, project, targets) and not changed_files(
        manifest.files_read, project
    )


def global_inputs(build: Build, project: Path) -> dict[str, str]:
    """What every verdict depends on, by the name that the user is told when it changes."""
    class_path = _outermost(
        [Path(entry) for suite in build.suites for entry in suite.class_path if Path(entry).is_dir()]
    )
    sources = _outermost([*(Path(module.folder, "src") for module in build.modules), *map(Path, build.input_folders)])
    # On the class path, a file named like a source is a resource. So is a class that the compiler did not put there.
    files = [(name, path) for name, path in _files(class_path) if not _is_compiled(name)]
    files += [(name, path) for name, path in _files(sources) if not name.endswith(SOURCE_SUFFIXES)]
    resources = [f"{name} {file_digest(path)}" for name, path in files if path.name not in STAMPED_FILES]
    launches = [
        replace(suite, test_classes=[], class_path=[], java="", gradle=replace(suite.gradle, jars=[]))
        for suite in build.suites
    ]
    limits = [(module.name, module.pit["timeoutConstant"], module.pit["timeoutFactor"]) for module in build.modules]
    runners = [module.pit["excludedRunners"] for module in build.modules]
    return {
        "resources": _digest(resources),
        "dependencies": _dependencies(build),
        "the JDK": _jdks(build),
        "test settings": _digest([portable([launches, limits, runners], project, build.repository)]),
        "pitbridge": own_code(),
    }


def of_unprobed(woven: Woven) -> str:
    """No footprint shows who runs a class without probes, so every verdict may depend on it."""
    modules = zip(woven.build.modules, woven.unprobed, strict=True)
    paths = (
        Path(folder, name.replace(".", "/") + ".class")
        for module, names in modules
        for name in names
        for folder in (*module.classes, *module.test_classes)
    )
    return _digest(file_digest(path) for path in paths if path.is_file())


def checksum(folder: Path, left_out: str) -> str:
    """Of an export's own files, so that damage is noticed before it can become a verdict."""
    return _digest(f"{name} {file_digest(path)}" for name, path in _files([folder]) if not name.startswith(left_out))


def _dependencies(build: Build) -> str:
    """Jars, and the classes of modules that are built but not mutated."""
    own = set(build.class_folders)
    entries = [Path(entry) for suite in build.suites for entry in suite.class_path if entry not in own]
    classes = [path for name, path in _files(dict.fromkeys(entries)) if name.endswith(".class")]
    return _digest(file_digest(path) for path in [*entries, *classes] if path.is_file())


def _jdks(build: Build) -> str:
    releases = [release_file(suite.java) for suite in build.suites]
    return _digest(file_digest(path) if path.is_file() else "" for path in releases)


@cache
def own_code() -> str:
    """Any change of pitbridge may be one of its rules."""
    jars = [JARS / f"pitbridge-{name}.jar" for name in ("maven-extension", "pit-plugin", "probe", "worker")]
    jars.append(JARS / "pitest.jar")
    sources = sorted(path for pattern in ("*.py", "*.gradle") for path in JARS.parent.rglob(pattern))
    return _digest(map(file_digest, jars + sources))


def digests_of_files(names: Iterable[str], project: Path) -> dict[str, str]:
    """Of a folder, only the names in it count."""
    paths = {name: project / name for name in sorted(names)}
    return {
        name: file_digest(path)
        if path.is_file()
        else _digest(sorted(each.name for each in path.iterdir()))
        if path.is_dir()
        else ""
        for name, path in paths.items()
    }


def changed_files(digests: dict[str, str], project: Path) -> list[str]:
    return [name for name, digest in digests_of_files(digests, project).items() if digest != digests[name]]


def _is_compiled(name: str) -> bool:
    return name.endswith(".class") and not name.startswith(("META-INF/", "module-info"))


def _outermost(folders: list[Path]) -> list[Path]:
    distinct = dict.fromkeys(folders)
    return [folder for folder in distinct if distinct.keys().isdisjoint(folder.parents)]


def _files(folders: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        yield from sorted((path.relative_to(folder).as_posix(), path) for path in _files_in(folder, frozenset()))


def _files_in(folder: Path, around: frozenset[str]) -> Iterator[Path]:
    """Links are followed, as a compiler follows them, unless they lead in a circle."""
    if folder.is_dir() and (real := os.path.realpath(folder)) not in around:
        for entry in list(os.scandir(folder)):
            if entry.is_dir():
                yield from _files_in(Path(entry), around | {real})
            elif entry.is_file():
                yield Path(entry)


def file_digest(path: Path) -> str:
    status = path.stat()
    return _digest_of_version(path, status.st_mtime_ns, status.st_size)


@cache
def _digest_of_version(path: Path, _modified: int, _size: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(texts))).hexdigest()[:32]
