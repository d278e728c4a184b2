"""The explanations that have been worked out for the current export. They can be made again, so damage is no error."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.model.explanation import Explanation
from pitbridge.store.manifest import Manifest

# Earlier formats have some reasons that are false, so they are worked out again.
EXPLANATIONS_FORMAT = 3
_FILE = "explanations.json"


class _Stored(Struct):
    format: int
    # The export's checksum.
    export: str
    by_key: dict[str, Explanation]


def read_explanations(store: Path, manifest: Manifest) -> dict[str, Explanation]:
    try:
        stored = msgspec.json.decode((store / _FILE).read_bytes(), type=_Stored)
    except (FileNotFoundError, ValueError):
        return {}
    return stored.by_key if (stored.format, stored.export) == (EXPLANATIONS_FORMAT, manifest.checksum) else {}


def write_explanations(store: Path, manifest: Manifest, by_key: Mapping[str, Explanation]) -> None:
    (store / _FILE).write_bytes(msgspec.json.encode(_Stored(EXPLANATIONS_FORMAT, manifest.checksum, dict(by_key))))
