"""Whether the interval for a change of score holds, after made-up edits to real projects."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd
from accuracy_trial import Row, Trial, plan_for

from pitbridge.model.plan import Plan
from pitbridge.model.verdict import DETECTED, Source, Status
from pitbridge.scoring.difference import score_change
from pitbridge.selection.balanced import balanced
from pitbridge.selection.schedule import share_count

SHARE = 0.25


def changes(trials: list[Trial]) -> Iterator[Row]:
    for trial in trials:
        before = trial.subject.mutants.assign(status=trial.subject.statuses)
        old_clusters = trial.clusters(SHARE)
        old_results = [_results(before, plan_for(before, old_clusters, seed)) for seed in trial.seeds]
        for edit, after, share, seed_offset in _edits(before):
            covered = after[after["covering_tests"] > 0]
            clusters = balanced(covered, share, trial.model).clusters(share_count(share, len(covered)))
            truth = 100 * (after["status"].isin(DETECTED).mean() - before["status"].isin(DETECTED).mean())
            found = [
                score_change(old, _results(after, plan_for(after, clusters, seed + seed_offset)))
                for seed, old in zip(trial.seeds, old_results, strict=True)
            ]
            yield {
                "Project": trial.subject.name,
                "Edit": edit,
                "True change": truth,
                "RMSE": float(np.sqrt(np.mean([(one.change - truth) ** 2 for one in found]))),
                "Half-width": float(np.mean([(one.high - one.low) / 2 for one in found])),
                "Intervals that hold": f"{np.mean([one.low - 1e-9 <= truth <= one.high + 1e-9 for one in found]):.1%}",
            }


def _edits(before: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, float, int]]:
    """A name, the mutants afterwards, the share of them that runs, and how far the seed differs."""
    luck = np.random.default_rng(0).random(len(before))
    status = before["status"]
    fixed = before.assign(status=status.mask((status == Status.SURVIVED) & (luck < 0.3), Status.KILLED))
    weakened = before.assign(status=status.mask(status.isin(DETECTED) & (luck < 0.01), Status.SURVIVED))
    methods = before.groupby(["class", "method"]).ngroup()
    yield "30% of survivors killed", fixed, SHARE, 0
    yield "1% of kills lost", weakened, SHARE, 0
    yield "a tenth of the methods deleted", before[methods % 10 != 0].reset_index(drop=True), SHARE, 0
    yield "30% killed, and a share of 40%", fixed, 0.4, 0
    yield "30% killed, and another seed", fixed, SHARE, 1_000_000


def _results(mutants: pd.DataFrame, plan: Plan) -> pd.DataFrame:
    inferred = plan.covered & ~plan.table["representative"]
    source = np.select([inferred, plan.covered], [Source.INFERRED, Source.RUN], Source.UNCOVERED)
    return plan.table.assign(key=mutants["key"], status=mutants["status"].mask(inferred, ""), source=source)
