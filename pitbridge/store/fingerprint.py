"""Digests of what an export and its verdicts were made from. They hold no path of the machine."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.model.settings import Targets
from pitbridge.runtime.java import JARS, release_file
from pitbridge.store.files import digest_of_content, file_digest, files_in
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
        _dependencies(build),
        _jdks(build),
        own_code(),
    ]
    return InputFiles(
        {name: file_digest(path) for name, path in sources},
        class_digests(build.class_folders, project),
        _digest(rest),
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
    made = tuple(f"{folder}{os.sep}" for folder in build.output_folders)
    sources, others = list[tuple[str, Path]](), [(path.name, path) for path in build_files(build, project)]
    for name, path in _from_project(source_folders(build, project), project):
        (sources if name.endswith(SOURCE_SUFFIXES) and not str(path).startswith(made) else others).append((name, path))
    return sources, others


def _not_generated(files: list[tuple[str, Path]], build: Build) -> list[tuple[str, Path]]:
    made = tuple(f"{folder}{os.sep}" for folder in build.output_folders)
    return [(name, path) for name, path in files if not str(path).startswith(made)]


def _from_project(folders: Iterable[Path], project: Path) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        start = start_of(folder, project)
        yield from ((start + name, path) for name, path in files_in([folder]))


def source_folders(build: Build, project: Path) -> list[Path]:
    """With those of resources."""
    return _outermost([*(folder / "src" for folder in _own_folders(build, project)), *map(Path, build.input_folders)])


def _own_folders(build: Build, project: Path) -> list[Path]:
    return [project, *map(Path, build.build_folders), *(project / name for name in BUILD_LOGIC)]


def is_current(manifest: Manifest, project: Path, targets: str) -> bool:
    """Whether the export was made from the project as it is now, with the flags whose digest is `targets`."""
    return manifest.inputs == input_files(manifest.build, project, targets).digest and not changed_files(
        manifest.files_read, project
    )


def global_inputs(build: Build, project: Path) -> dict[str, str]:
    """What every verdict depends on, by the name that the user is told when it changes."""
    class_path = _outermost(
        [Path(entry) for suite in build.suites for entry in suite.class_path if Path(entry).is_dir()]
    )
    sources = _outermost([*(Path(module.folder, "src") for module in build.modules), *map(Path, build.input_folders)])
    # On the class path, a file named like a source is a resource. So is a class that the compiler did not put there.
    files = [(name, path) for name, path in files_in(class_path) if not _is_compiled(name)]
    files += [(name, path) for name, path in files_in(sources) if not name.endswith(SOURCE_SUFFIXES)]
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
    files = ((name, path) for name, path in files_in([folder]) if not name.startswith(left_out))
    return _digest(f"{name} {digest_of_content(path)}" for name, path in files)


def _dependencies(build: Build) -> str:
    """Jars, and the classes of modules that are built but not mutated."""
    own = set(build.class_folders)
    entries = [Path(entry) for suite in build.suites for entry in suite.class_path if entry not in own]
    classes = [path for name, path in files_in(dict.fromkeys(entries)) if name.endswith(".class")]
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


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(texts))).hexdigest()[:32]
