"""`input-files.json` in an export: a digest of each source and class file that it was made from."""

from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.store.fingerprint import InputFiles

INPUT_FILES_FORMAT = 1
_FILE = "input-files.json"


class _Stored(Struct):
    format: int
    files: InputFiles


def write_input_files(folder: Path, files: InputFiles) -> None:
    (folder / _FILE).write_bytes(msgspec.json.encode(_Stored(INPUT_FILES_FORMAT, files)))


def read_input_files(folder: Path) -> InputFiles | None:
    try:
        stored = msgspec.json.decode((folder / _FILE).read_bytes(), type=_Stored)
    except (OSError, ValueError):
        return None
    return stored.files if stored.format == INPUT_FILES_FORMAT else None
