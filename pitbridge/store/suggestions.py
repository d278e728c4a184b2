"""The suggestions that have been proved for the current export. They can be made again, so damage is no error."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.model.suggestion import Suggestion
from pitbridge.store.manifest import Manifest

SUGGESTIONS_FORMAT = 1
_FILE = "suggestions.json"


class _Stored(Struct):
    format: int
    # The export's checksum.
    export: str
    by_key: dict[str, Suggestion]


def read_suggestions(store: Path, manifest: Manifest) -> dict[str, Suggestion]:
    """By the key of each mutant that one detects."""
    try:
        stored = msgspec.json.decode((store / _FILE).read_bytes(), type=_Stored)
    except (FileNotFoundError, ValueError):
        return {}
    return stored.by_key if (stored.format, stored.export) == (SUGGESTIONS_FORMAT, manifest.checksum) else {}


def add_suggestions(store: Path, manifest: Manifest, suggestions: Iterable[Suggestion]) -> None:
    by_key = read_suggestions(store, manifest) | {key: each for each in suggestions for key in each.kills}
    (store / _FILE).write_bytes(msgspec.json.encode(_Stored(SUGGESTIONS_FORMAT, manifest.checksum, by_key)))
