"""`export.json`: names the current export, and holds its build in a form that survives a move to another folder."""

import json
import re
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import JARS
from pitbridge.store.withheld import without_secrets

# Earlier formats lack fields that now have defaults. They can be shown and scored, and no new export reuses them.
EXPORT_FORMAT = 4
MANIFEST_FILE = "export.json"
RUN_AGAIN = "Run `pitbridge reduce` or `pitbridge export` again."


class DamagedStore(UsageError):
    def __init__(self, path: Path, reason: object) -> None:
        super().__init__(f"{path} is damaged: {reason}", RUN_AGAIN)


# These fields were released under other names.
class Manifest(Struct, rename={"targets": "scope", "global_inputs": "surroundings", "fallback_reason": "obstacle"}):
    format: int
    # The export's files are in `store/export-<generation>`. A new export never overwrites the one before.
    generation: int
    build: Build
    # A digest of the flags that choose mutants and tests.
    targets: str
    # A digest of all that the export was made from.
    inputs: str
    # Digests of what every verdict depends on, such as the JDK.
    global_inputs: dict[str, str]
    # Why warm workers cannot run this project's tests. Empty if they can.
    fallback_reason: str
    # Of the export's files.
    checksum: str
    # Digests of the project's files that the tests look at, by their paths from its folder.
    files_read: dict[str, str] = {}
    # The project's classes whose methods are looked up by reflection while the tests run.
    reflected: list[str] = []


class _Header(Struct):
    format: int


def folder_of(out: Path, generation: int) -> Path:
    return out / "store" / f"export-{generation}"


def portable(value: object, project: Path, repository: str) -> str:
    """As JSON, with the paths that differ between machines replaced by names."""
    places = {str(JARS): "<pitbridge>", str(project): "<project>"}
    return with_paths_replaced(value, places | ({repository: "<repository>"} if repository else {}))


def with_paths_replaced(value: object, places: dict[str, str]) -> str:
    """As JSON. Of two paths that match, the longer wins."""
    spelt = {_in_json(path): _in_json(places[path]) for path in sorted(places, key=len, reverse=True)}
    pattern = f"({'|'.join(map(re.escape, spelt))})" + r"(?![\w.-])"
    return re.sub(pattern, lambda found: spelt[found[1]], msgspec.json.encode(value).decode())


def write_manifest(manifest: Manifest, out: Path, project: Path) -> None:
    # The repository's own path stays: where it is wrong the export is stale, and only Maven knows the right one.
    draft = out / f"{MANIFEST_FILE}.new"
    public = replace(manifest, build=without_secrets(manifest.build, project)[0])
    draft.write_text(portable(public, project, repository=""), encoding="utf-8")
    draft.replace(out / MANIFEST_FILE)


def read_manifest(out: Path, project: Path) -> Manifest | None:
    path = out / MANIFEST_FILE
    if not path.exists():
        return None
    try:
        text = path.read_text(encoding="utf-8")
        if (found := msgspec.json.decode(text, type=_Header).format) > EXPORT_FORMAT:
            cause = f"{path} has format {found}, and this pitbridge reads format {EXPORT_FORMAT}"
            raise UsageError(cause, "Upgrade pitbridge, or pass --fresh to replace it.")
        text = text.replace("<pitbridge>", _in_json(str(JARS))).replace("<project>", _in_json(str(project)))
        return msgspec.json.decode(text, type=Manifest)
    except ValueError as error:
        raise DamagedStore(path, error) from error


def _in_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
