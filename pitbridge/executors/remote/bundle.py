"""All that another machine needs to run the mutants, as one archive."""

import io
import os
import shutil
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pitbridge.model.settings import Settings
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import java_version
from pitbridge.store.export import Export, load_export
from pitbridge.store.fingerprint import own_code
from pitbridge.store.manifest import Manifest, folder_of, with_paths_replaced
from pitbridge.store.withheld import for_another_machine

LARGEST_BYTES = 2_000_000_000
_NEVER_SENT = {".git", ".gradle", ".venv", "node_modules"}


@dataclass(frozen=True)
class Bundle:
    archive: bytes
    manifest: Manifest
    # Where the archive holds each folder or jar of the sending machine.
    places: dict[str, str]
    java_version: int


def pack(export: Export, settings: Settings) -> Bundle:
    """The whole project goes, since tests may read any of its files."""
    build, project = export.woven.build, settings.project
    entries = dict.fromkeys(Path(entry) for suite in build.suites for entry in (*suite.class_path, *suite.gradle.jars))
    entries |= dict.fromkeys(map(Path, build.pit_plugins))
    outside = [entry for entry in entries if entry.exists() and not entry.is_relative_to(project)]
    places = {project: "project"} | {entry: f"class-path/{n}/{entry.name}" for n, entry in enumerate(outside)}
    places[export.woven.folder] = folder_of(Path("out"), export.manifest.generation).as_posix()
    files = [each for root, place in places.items() for each in _files(root, place, settings.out)]
    if (size := sum(path.stat().st_size for path, _ in files)) > LARGEST_BYTES:
        cause = f"the project and its dependencies hold {size / 1e9:.1f} GB, and at most 2 GB is sent to a cluster"
        raise UsageError(cause, "Move large files out of the project's folder, or use --shard.")
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", dereference=True) as archive:
        for path, name in files:
            archive.add(path, name, recursive=False)
    by_name = {str(root): place for root, place in places.items()}
    manifest = replace(export.manifest, build=for_another_machine(export.manifest.build))
    return Bundle(buffer.getvalue(), manifest, by_name, java_version(build.suites[0].java))


def unpack(bundle: Bundle, folder: Path) -> Export:
    if bundle.manifest.global_inputs["pitbridge"] != own_code():
        raise UsageError("a machine of the cluster has another pitbridge", "Install the same wheel on all of them.")
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    if java is None or java_version(java) != bundle.java_version:
        cause = f"a machine of the cluster lacks Java {bundle.java_version}, on which the tests run here"
        raise UsageError(cause, "Install it there, and set JAVA_HOME for the Dask worker.")
    with tarfile.open(fileobj=io.BytesIO(bundle.archive)) as archive:
        archive.extractall(folder, filter="data")
    moved = with_paths_replaced(bundle.manifest, {path: str(folder / place) for path, place in bundle.places.items()})
    manifest = msgspec.json.decode(moved, type=Manifest)
    build = replace(manifest.build, java=java, suites=[replace(suite, java=java) for suite in manifest.build.suites])
    return load_export(replace(manifest, build=build), folder / "out")


def _files(root: Path, place: str, out: Path) -> Iterator[tuple[Path, str]]:
    if root.is_file():
        yield root, place
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name not in _NEVER_SENT and Path(parent, name) != out]
        for path in [Path(parent), *(Path(parent, name) for name in names)]:
            if path.is_file() or path.is_dir():
                yield path, Path(place, path.relative_to(root)).as_posix()
