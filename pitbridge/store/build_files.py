"""The files that tell Maven and Gradle how to build a project."""

from pathlib import Path

from pitbridge.model.build import Build

BUILD_FILES = ("pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties", "lombok.config", ".mvn/*", "gradle/*")
BUILD_LOGIC = ("buildSrc", "build-logic")
USERS_BUILD_FILES = (".m2/settings.xml", ".m2/toolchains.xml", ".gradle/gradle.properties", ".gradle/init.gradle")


def build_files(build: Build, project: Path) -> list[Path]:
    """The project's own."""
    own = own_folders(build, project)
    above = {parent for folder in own for parent in folder.parents if (parent / "pom.xml").is_file()}
    files = (path for folder in sorted({*own, *above}) for name in BUILD_FILES for path in sorted(folder.glob(name)))
    return [path for path in files if path.is_file()]


def text_of_build_files(build: Build, project: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in build_files(build, project))


def users_build_files() -> list[Path]:
    return [path for name in USERS_BUILD_FILES if (path := Path.home() / name).is_file()]


def own_folders(build: Build, project: Path) -> list[Path]:
    return [project, *map(Path, build.build_folders), *(project / name for name in BUILD_LOGIC)]
