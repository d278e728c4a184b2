"""The part of an export that ties mutants to their sources: each class's instructions, and each source's digest."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

import msgspec

from pitbridge.model.listing import Method
from pitbridge.store.files import file_digest
from pitbridge.store.woven import Woven

_SOURCES_FILE = "sources.json"


def write_source_digests(woven: Woven, project: Path, source_paths: Iterable[str]) -> None:
    digests = {name: file_digest(project / name) for name in sorted(set(source_paths)) if (project / name).is_file()}
    (woven.folder / _SOURCES_FILE).write_bytes(msgspec.json.encode(digests))


class Listings:
    """An export of format 1 has neither listings nor digests."""

    def __init__(self, woven: Woven) -> None:
        self._woven = woven
        self._archives: dict[int, ZipFile | None] = {}
        self._methods: dict[tuple[int, str], list[Method]] = {}

    def methods(self, module: int, class_name: str) -> list[Method]:
        if module not in self._archives:
            path = self._woven.parts[module] / "listings.zip"
            self._archives[module] = ZipFile(path) if path.exists() else None
        if (module, class_name) not in self._methods:
            archive = self._archives[module]
            name = class_name.replace(".", "/")
            # A class without mutants has none.
            stored = archive.read(name) if archive and name in archive.NameToInfo else b"[]"
            self._methods[module, class_name] = msgspec.json.decode(stored, type=list[Method])
        return self._methods[module, class_name]

    def method(self, module: int, class_name: str, name: str, descriptor: str) -> Method | None:
        own = self.methods(module, class_name)
        return next((each for each in own if each.name == name and each.descriptor == descriptor), None)

    def is_as_compiled(self, project: Path, source_path: str) -> bool:
        path = project / source_path
        return path.is_file() and self._digests.get(source_path) == file_digest(path)

    @cached_property
    def _digests(self) -> dict[str, str]:
        path = self._woven.folder / _SOURCES_FILE
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.exists() else {}
