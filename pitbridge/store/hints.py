"""`hints.json` in an export's folder: earlier verdicts that no longer stand, and still say what to try first."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.model.verdict import Verdict

HINTS_FORMAT = 1
_FILE = "hints.json"


class _Stored(Struct):
    format: int
    by_key: dict[str, Verdict]


def read_hints(folder: Path) -> dict[str, Verdict]:
    try:
        stored = msgspec.json.decode((folder / _FILE).read_bytes(), type=_Stored)
    except (FileNotFoundError, ValueError):
        return {}
    return stored.by_key if stored.format == HINTS_FORMAT else {}


def write_hints(folder: Path, by_key: Mapping[str, Verdict]) -> None:
    (folder / _FILE).write_bytes(msgspec.json.encode(_Stored(HINTS_FORMAT, dict(by_key))))
