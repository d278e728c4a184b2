"""`--shard` and `merge`: one plan, run in parts that need no coordinator."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from pitbridge.conclusion import Evidence, remove_outputs
from pitbridge.errors import UsageError
from pitbridge.execution.journal import read_journal, without_flaky_kill
from pitbridge.execution.verdicts import Verdicts
from pitbridge.export.stored import Export, require_export
from pitbridge.plan_file import StoredPlan, read_plan, write_plan
from pitbridge.request import Shard
from pitbridge.verdict import TestRecord, Verdict
from pitbridge.workspace import Workspace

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


def deal(stored: StoredPlan, total: int) -> list[list[int]]:
    """Each shard's representatives. Costs are coarse counts and never times, so that all machines agree."""
    drawn = stored.mutants.iloc[stored.plan.draws]
    cost = np.floor(np.log2(1 + drawn["infecting_tests"] + drawn["steps"] / 10_000) / 2)
    # Alike mutants, which tend to survive or loop alike, are dealt to different shards.
    order = drawn.assign(cost=-cost).sort_values(["cost", "mutator", "number"])["number"].tolist()
    return [order[shard::total] for shard in range(total)]


def run_shard(
    workspace: Workspace, export: Export, stored: StoredPlan, verdicts: Verdicts, shard: Shard
) -> ShardRecord:
    out = workspace.settings.out
    (out / SHARD_FILE).unlink(missing_ok=True)
    remove_outputs(out)
    write_plan(stored, out)
    hands = deal(stored, shard.total)
    verdicts.settle(hands[shard.number - 1], f"Shard {shard}")
    keys = export.mutants["key"].tolist()
    record = ShardRecord(
        format=SHARD_FORMAT,
        shard=shard.number,
        shards=shard.total,
        code=_digest([keys, export.woven.code, export.manifest.surroundings | {"the JDK": ""}]),
        plan=_digest([[sorted(hand) for hand in hands], stored.plan.weights.round(6).tolist()]),
        executor=verdicts.kind,
        mutants=[keys[number] for number in hands[shard.number - 1]],
        flaky_tests=verdicts.flaky_tests,
        seconds=round(workspace.seconds, 2),
        mutant_seconds=round(workspace.phases["mutants"], 2),
    )
    (out / SHARD_FILE).write_bytes(msgspec.json.encode(record))
    return record


def merge_shards(folders: Sequence[Path], project: Path) -> Evidence:
    records = [_read_record(folder) for folder in folders]
    _require_one_run(folders, records)
    export = require_export(folders[0], project)
    numbers = {key: number for number, key in enumerate(export.mutants["key"].tolist())}
    verdicts: dict[int, Verdict] = {}
    flaky = sorted({name for record in records for name in record.flaky_tests})
    # One shard may have taken the word of a test that another has found to be flaky.
    tests = TestRecord(frozenset(flaky))
    for folder, record in zip(folders, records, strict=True):
        entries = read_journal(require_export(folder, project).woven.folder).entries
        if lost := set(record.mutants) - entries.keys():
            raise UsageError(f"{folder} has lost {len(lost)} of its verdicts", f"Run shard {record.shard} again.")
        verdicts |= {numbers[key]: without_flaky_kill(entries[key], tests).verdict for key in record.mutants}
    stored = read_plan(export, folders[0], twins=folders[1:])
    if set(stored.representatives) != verdicts.keys():
        raise UsageError(f"the plan in {folders[0]} is not the one that the shards ran", "Run that shard again.")
    return Evidence(export, stored, verdicts, verdicts.keys(), records[0].executor, flaky)


def _read_record(folder: Path) -> ShardRecord:
    try:
        record = msgspec.json.decode((folder / SHARD_FILE).read_bytes(), type=ShardRecord)
    except (OSError, ValueError) as error:
        cause = f"{folder} is not the output folder of a finished shard"
        raise UsageError(cause, "Give the whole --out folder of each `pitbridge reduce --shard K/N`.") from error
    if record.format != SHARD_FORMAT:
        raise UsageError(f"{folder} is from another version of pitbridge", "Merge with the version that ran it.")
    return record


def _require_one_run(folders: Sequence[Path], records: list[ShardRecord]) -> None:
    checks = [
        ("shards", "splits the run into another number of shards", "Give every shard the same N."),
        ("code", "was run on other code, tests or settings", "Run every shard on the same commit with the same flags."),
        (
            "plan",
            "has another plan",
            "Give every shard the same --share, --method, --seed and --jobs. If coverage varies between runs, "
            "run `pitbridge export` once and give each shard a copy of its output folder.",
        ),
    ]
    for field, difference, next_step in checks:
        values = [getattr(record, field) for record in records]
        usual = Counter(values).most_common(1)[0][0]
        for folder, record, value in zip(folders, records, values, strict=True):
            if value != usual:
                cause = (
                    f"{folder} (shard {record.shard}/{record.shards}) {difference} than {folders[values.index(usual)]}"
                )
                raise UsageError(cause, next_step)
    total, numbers = records[0].shards, [record.shard for record in records]
    for number in range(1, total + 1):
        holders = [str(folder) for folder, held in zip(folders, numbers, strict=True) if held == number]
        if len(holders) > 1:
            raise UsageError(f"shard {number}/{total} is given more than once", "Give each shard once.", holders)
    if missing := [f"{number}/{total}" for number in range(1, total + 1) if number not in numbers]:
        raise UsageError(f"missing: shard {', '.join(missing)}", "Give the output folder of every shard.")


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:32]
