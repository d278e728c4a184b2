"""`merge`: joins the shards of one run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pitbridge.commands.outputs import Measurements
from pitbridge.model.verdict import TestRecord, Verdict
from pitbridge.runtime.errors import UsageError
from pitbridge.store.change_file import read_change
from pitbridge.store.export import require_export
from pitbridge.store.journal import read_journal, without_flaky_kill
from pitbridge.store.plan_file import read_plan
from pitbridge.store.shard_file import ShardRecord, read_shard


def merge_shards(folders: Sequence[Path], project: Path) -> Measurements:
    records = [read_shard(folder) for folder in folders]
    _require_one_run(folders, records)
    export = require_export(folders[0], project)
    numbers = {key: number for number, key in enumerate(export.mutants["key"].tolist())}
    verdicts: dict[int, Verdict] = {}
    flaky = sorted({name for record in records for name in record.flaky_tests})
    # One shard may have counted a kill by a test that another has found to be flaky.
    tests = TestRecord(frozenset(flaky))
    for folder, record in zip(folders, records, strict=True):
        entries = read_journal(require_export(folder, project).woven.folder).entries
        if lost := set(record.mutants) - entries.keys():
            raise UsageError(f"{folder} has lost {len(lost)} of its verdicts", f"Run shard {record.shard} again.")
        verdicts |= {numbers[key]: without_flaky_kill(entries[key], tests).verdict for key in record.mutants}
    stored = read_plan(export, folders[0], twins=folders[1:])
    if set(stored.to_run) != verdicts.keys():
        raise UsageError(f"the plan in {folders[0]} is not the one that the shards ran", "Run that shard again.")
    if stored.change:
        # Each shard has asked the base about its own mutants.
        tables = (change.old_code for folder in folders if (change := read_change(export.mutants, folder)[0]))
        known = [key for rows in tables for key, was in zip(rows["key"], rows["was_undetected"], strict=True) if was]
        old_code = stored.change.old_code.assign(was_undetected=stored.change.old_code["key"].isin(known))
        stored = replace(stored, change=replace(stored.change, old_code=old_code))
    return Measurements(export, stored, verdicts, verdicts.keys(), records[0].executor, flaky)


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
