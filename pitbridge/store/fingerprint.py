"""Digests of what an export and its verdicts were made from. They hold no path of the machine."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.model.settings import Targets
from pitbridge.runtime.java import JARS, release_file
from pitbridge.runtime.secrets import KEY_VARIABLE, SECRET_NAME, keyed_digest
from pitbridge.store.environment import locale_and_zone, named_variables
from pitbridge.store.files import SOURCE_SUFFIXES, digest_of_content, file_digest, files_in
from pitbridge.store.manifest import portable
from pitbridge.store.withheld import is_flag, without_secrets
from pitbridge.store.woven import Woven

# Builds stamp these with the time or the commit.
STAMPED_FILES = ("MANIFEST.MF", "git.properties", "build-info.properties", "pom.properties")
# Among the global inputs. Only machines with the same key can compare it.
OUTSIDE_VALUES = f"a value from outside the project (or {KEY_VARIABLE})"
ENVIRONMENT = "the environment"


def of_targets(targets: Targets) -> str:
    return (keyed_digest if targets.arguments_with_values else digest_of)([repr(targets)])


def global_inputs(build: Build, project: Path) -> dict[str, str]:
    """What every verdict depends on, by the name that the user is told when it changes."""
    class_path = outermost(
        [Path(entry) for suite in build.suites for entry in suite.class_path if Path(entry).is_dir()]
    )
    sources = outermost([*(Path(module.folder, "src") for module in build.modules), *map(Path, build.input_folders)])
    # On the class path, a file named like a source is a resource. So is a class that the compiler did not put there.
    built = _digests((name, path) for name, path in files_in(class_path) if not _is_compiled(name))
    written = _digests((name, path) for name, path in files_in(sources) if not name.endswith(SOURCE_SUFFIXES))
    filled_in = _filled_in(built, written)
    public, withheld = without_secrets(build, project)
    resources = [f"{name} {digest}" for name, digest in (*built, *written) if (name, digest) not in filled_in]
    outside = [*withheld.items(), *sorted(filled_in)]
    launches = [
        replace(suite, test_classes=[], class_path=[], java="", gradle=replace(suite.gradle, jars=[]))
        for suite in public.suites
    ]
    limits = [(module.name, module.pit["timeoutConstant"], module.pit["timeoutFactor"]) for module in build.modules]
    runners = [module.pit["excludedRunners"] for module in build.modules]
    flags = (f"{name}={value}" for name, value in named_variables(build).items() if is_flag(value))
    return {
        "resources": digest_of(resources),
        "dependencies": of_dependencies(build),
        "the JDK": of_jdks(build),
        "test settings": digest_of([portable([launches, limits, runners], project, build.repository)]),
        ENVIRONMENT: digest_of([*locale_and_zone(), *flags]),
        OUTSIDE_VALUES: keyed_digest([portable(outside, project, build.repository)]) if outside else "",
        "pitbridge": own_code(),
    }


def _digests(files: Iterable[tuple[str, Path]]) -> list[tuple[str, str]]:
    return [(name, file_digest(path)) for name, path in files if path.name not in STAMPED_FILES]


def _filled_in(built: list[tuple[str, str]], written: list[tuple[str, str]]) -> set[tuple[str, str]]:
    """The resources into which the build has put values, which can be passwords."""
    names, digests = {name.rpartition("/")[2] for name, _ in written}, {digest for _, digest in written}
    return {(name, digest) for name, digest in built if name.rpartition("/")[2] in names and digest not in digests}


def of_unprobed(woven: Woven) -> str:
    """No footprint shows who runs a class without probes, so every verdict may depend on it."""
    modules = zip(woven.build.modules, woven.unprobed, strict=True)
    paths = (
        Path(folder, name.replace(".", "/") + ".class")
        for module, names in modules
        for name in names
        for folder in (*module.classes, *module.test_classes)
    )
    return digest_of(file_digest(path) for path in paths if path.is_file())


def checksum(folder: Path, left_out: str) -> str:
    """Of an export's own files, so that damage is noticed before it can become a verdict."""
    files = ((name, path) for name, path in files_in([folder]) if not name.startswith(left_out))
    return digest_of(f"{name} {digest_of_content(path)}" for name, path in files)


def of_dependencies(build: Build) -> str:
    """Jars, and the classes of modules that are built but not mutated."""
    own = set(build.class_folders)
    entries = [Path(entry) for suite in build.suites for entry in suite.class_path if entry not in own]
    classes = [path for name, path in files_in(dict.fromkeys(entries)) if name.endswith(".class")]
    return digest_of(file_digest(path) for path in [*entries, *classes] if path.is_file())


def of_jdks(build: Build) -> str:
    releases = [release_file(suite.java) for suite in build.suites]
    return digest_of(file_digest(path) if path.is_file() else "" for path in releases)


@cache
def own_code() -> str:
    """Any change of pitbridge may be one of its rules."""
    jars = [JARS / f"pitbridge-{name}.jar" for name in ("maven-extension", "pit-plugin", "probe", "worker")]
    jars.append(JARS / "pitest.jar")
    sources = sorted(path for pattern in ("*.py", "*.gradle") for path in JARS.parent.rglob(pattern))
    return digest_of(map(file_digest, jars + sources))


def digests_of_files(names: Iterable[str], project: Path) -> dict[str, str]:
    """Of a folder, only the names in it count."""
    return {name: _digest_of_path(name, project) for name in sorted(names)}


def _digest_of_path(name: str, project: Path) -> str:
    if (path := project / name).is_file():
        is_named_so = path.name.startswith(".") or path.suffix == ".env" or SECRET_NAME.search(path.name)
        may_be_secret = is_named_so and "src" not in name.split("/")
        return keyed_digest([file_digest(path)]) if may_be_secret else file_digest(path)
    return digest_of(sorted(each.name for each in path.iterdir())) if path.is_dir() else ""


def changed_files(digests: dict[str, str], project: Path) -> list[str]:
    return [name for name, digest in digests_of_files(digests, project).items() if digest != digests[name]]


def _is_compiled(name: str) -> bool:
    return name.endswith(".class") and not name.startswith(("META-INF/", "module-info"))


def outermost(folders: list[Path]) -> list[Path]:
    distinct = dict.fromkeys(folders)
    return [folder for folder in distinct if distinct.keys().isdisjoint(folder.parents)]


def digest_of(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(texts))).hexdigest()[:32]
