"""The benchmark projects, assembled from the pom and source jars that their makers publish."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "sample-projects"
MAVEN = shutil.which("mvn") or "mvn"
# The licence check fails on a tree that was put together from jars.
MAVEN_ARGUMENTS = ["-Drat.skip"]


@dataclass(frozen=True)
class Project:
    coordinates: str
    left_out_tests: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.coordinates.split(":")[1]


SMALL = (
    Project("commons-cli:commons-cli:1.10.0"),
    Project("org.apache.commons:commons-csv:1.14.1"),
    Project("commons-validator:commons-validator:1.7"),
)
LARGER = (
    Project(
        "org.apache.commons:commons-text:1.14.0",
        # These use the network.
        left_out_tests=(
            "InetAddressStringLookupLoopbackAddressTest",
            "InetAddressStringLookupLocalHostTest",
            "DnsStringLookupTest",
            "UrlStringLookupTest",
            "StringSubstitutorWithInterpolatorStringLookupTest",
        ),
    ),
    Project("org.apache.commons:commons-lang3:3.18.0"),
)
SPRING = Project("sample:spring-shop:1.0")
# Both have a parser in a static field, a stress test, and a test that needs another before it.
CLIFFS = (Project("sample:path-queries:1.0"), Project("commons-jxpath:commons-jxpath:1.4.0"))
SHOWCASE = Project("sample:showcase:1.0")
BY_NAME = {project.name: project for project in (*SMALL, *LARGER, *CLIFFS, SPRING, SHOWCASE)}


def assemble(project: Project, work: Path) -> Path:
    """Return the project's folder under `work`, compiled."""
    return compiled(unpacked(project, work))


def compiled(folder: Path) -> Path:
    subprocess.run([MAVEN, "-B", "-q", *MAVEN_ARGUMENTS, "test-compile"], cwd=folder, check=True)
    return folder


def commit_all(folder: Path) -> None:
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for step in (["init"], ["add", "pom.xml", "src"], ["commit", "--allow-empty", "--message", "Base"]):
        subprocess.run([*git, *step], cwd=folder, check=True, capture_output=True)


def unpacked(project: Project, work: Path) -> Path:
    folder = work / project.name
    if (SAMPLES / project.name).exists() and not folder.exists():
        shutil.copytree(SAMPLES / project.name, folder, ignore=shutil.ignore_patterns("target"))
    if not (folder / "pom.xml").exists():
        for kind, part in (("jar:sources", "main"), ("jar:test-sources", "test")):
            unpack(f"{project.coordinates}:{kind}", folder / "src" / part, project.left_out_tests)
        with tempfile.TemporaryDirectory() as downloads:
            shutil.copy(_download(f"{project.coordinates}:pom", Path(downloads)), folder / "pom.xml")
    return folder


def _download(artifact: str, into: Path) -> Path:
    command = ["dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={into}"]
    subprocess.run([MAVEN, "-B", "-q", *command], cwd=into, check=True)
    return next(into.iterdir())


def unpack(sources: str, into: Path, left_out: tuple[str, ...] = ()) -> None:
    with tempfile.TemporaryDirectory() as downloads, zipfile.ZipFile(_download(sources, Path(downloads))) as archive:
        for name in archive.namelist():
            if re.match(r"META-INF/(?!services/)|.*/$", name) or Path(name).stem in left_out:
                continue
            archive.extract(name, into / ("java" if name.endswith(".java") else "resources"))
