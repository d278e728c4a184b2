"""How many of the covered survivors a 10% sample and then 40% more with `--find-survivors` bring to light."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from accuracy_trial import Row, Trial, geometric_mean, plan_for

from pitbridge.commands.reduce import SEARCH_STEPS
from pitbridge.model.verdict import Status
from pitbridge.selection.survivors import likeliest_survivors

SAMPLE = 0.1
IN_ALL = 0.5


def survivors(trials: list[Trial]) -> Iterator[Row]:
    found = []
    for trial in trials:
        shares = [_share_found(trial, seed) for seed in trial.seeds]
        found.append(float(np.mean(shares)))
        yield {"Project": trial.subject.name, "Survivors found": f"{found[-1]:.1%}", "Worst draw": f"{min(shares):.1%}"}
    yield {"Project": "geometric mean", "Survivors found": f"{geometric_mean(found):.1%}"}


def _share_found(trial: Trial, seed: int) -> float:
    mutants, statuses = trial.subject.mutants, trial.subject.statuses
    run = plan_for(mutants, trial.clusters(SAMPLE), seed).draws
    for total in np.linspace(len(run), IN_ALL * len(trial.subject.covered), SEARCH_STEPS + 1)[1:]:
        run = np.append(run, likeliest_survivors(mutants, statuses[run], int(total) - len(run), trial.model))
    return float((statuses[run] == Status.SURVIVED).sum() / (~trial.subject.population.detected).sum())
