"""`reduce --shard`: runs one part of a plan. Every shard makes the same plan, so they need no coordinator."""

import hashlib
from dataclasses import replace

import msgspec
import numpy as np

from pitbridge.commands.outputs import remove_outputs
from pitbridge.commands.request import Request, Shard
from pitbridge.commands.scope import export_and_scope, with_old_survivors_known
from pitbridge.commands.select import first_plan
from pitbridge.executors.verdicts import Verdicts
from pitbridge.export.start import StartedExport
from pitbridge.model.plan import StoredPlan
from pitbridge.since.git import Edits
from pitbridge.store.fingerprint import ENVIRONMENT, OUTSIDE_VALUES
from pitbridge.store.plan_file import write_plan
from pitbridge.store.shard_file import SHARD_FILE, SHARD_FORMAT, ShardRecord, write_shard


def deal(stored: StoredPlan, total: int) -> list[list[int]]:
    """Each shard's representatives. Costs are coarse counts and never times, so that all machines agree."""
    drawn = stored.mutants.iloc[stored.plan.draws]
    cost = np.floor(np.log2(1 + drawn["infecting_tests"] + drawn["steps"] / 10_000) / 2)
    # Alike mutants, which tend to survive or loop alike, are dealt to different shards.
    order = drawn.assign(cost=-cost).sort_values(["cost", "mutator", "number"])["number"].tolist()
    order += stored.old_code_to_run
    return [order[shard::total] for shard in range(total)]


def reduce_shard(started: StartedExport, request: Request, edits: Edits | None, shard: Shard) -> ShardRecord:
    workspace, out = started.workspace, started.workspace.settings.out
    export, jvms, mutants, change = export_and_scope(started, edits)
    stored = replace(first_plan(workspace, export, mutants, request), change=change)
    verdicts = Verdicts(workspace, export, jvms)
    (out / SHARD_FILE).unlink(missing_ok=True)
    remove_outputs(out)
    write_plan(stored, out)
    hands = deal(stored, shard.total)
    verdicts.settle(hands[shard.number - 1], f"Shard {shard}")
    jvms.end_idle()
    write_plan(with_old_survivors_known(workspace, export, stored, edits, verdicts.known, request.baseline), out)
    keys = export.mutants["key"].tolist()
    # The machines of a matrix may differ in these.
    of_the_machine = dict.fromkeys(["the JDK", ENVIRONMENT, OUTSIDE_VALUES], "")
    record = ShardRecord(
        format=SHARD_FORMAT,
        shard=shard.number,
        shards=shard.total,
        code=_digest([keys, export.woven.code, export.manifest.global_inputs | of_the_machine]),
        plan=_digest([[sorted(hand) for hand in hands], stored.plan.weights.round(6).tolist()]),
        executor=verdicts.kind,
        mutants=[keys[number] for number in hands[shard.number - 1]],
        flaky_tests=verdicts.flaky_tests,
        seconds=round(workspace.seconds, 2),
        mutant_seconds=round(workspace.phases["mutants"], 2),
    )
    write_shard(record, out)
    return record


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:32]
