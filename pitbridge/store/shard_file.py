"""`shard.json`: what one shard has run."""

from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.runtime.errors import UsageError

SHARD_FILE = "shard.json"
SHARD_FORMAT = 1


class ShardRecord(Struct):
    """Written when a shard has run all of its mutants."""

    format: int
    shard: int
    shards: int
    # Digests that all shards of one run must share.
    code: str
    plan: str
    executor: str
    # The keys of this shard's mutants.
    mutants: list[str]
    flaky_tests: list[str]
    seconds: float
    mutant_seconds: float


def read_shard(folder: Path) -> ShardRecord:
    try:
        record = msgspec.json.decode((folder / SHARD_FILE).read_bytes(), type=ShardRecord)
    except (OSError, ValueError) as error:
        cause = f"{folder} is not the output folder of a finished shard"
        raise UsageError(cause, "Give the whole --out folder of each `pitbridge reduce --shard K/N`.") from error
    if record.format != SHARD_FORMAT:
        raise UsageError(f"{folder} is from another version of pitbridge", "Merge with the version that ran it.")
    return record


def write_shard(record: ShardRecord, out: Path) -> None:
    (out / SHARD_FILE).write_bytes(msgspec.json.encode(record))
