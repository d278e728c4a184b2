"""Whether intervals hold where some draws have no verdict: in a run that is cut short, or that leaves a dear tail."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from accuracy_trial import Row, Trial

from pitbridge.comparison.replay import replay
from pitbridge.model.arrays import Flags
from pitbridge.scoring.evidence import weigh
from pitbridge.scoring.score import Estimate
from pitbridge.selection.clusters import Clusters
from pitbridge.selection.dear_tail import SHARE_OF_MARGIN
from pitbridge.selection.options import DEFAULT_MARGIN, Goal
from pitbridge.selection.priorities import priorities

# Kills finish at any time of a run, and survivors only from this share of it on.
FIRST_SURVIVOR = 0.7


def unfinished(trials: list[Trial]) -> Iterator[Row]:
    """On a sample of the default run's size. The dear mutants are as many as may be left open, and all of one kind."""
    goal = Goal(margin=DEFAULT_MARGIN)
    for trial in trials:
        population, design, chance = trial.subject.population, trial.design(goal), np.random.default_rng(0)
        clusters = design.clusters(replay(population, design, goal, [1])[0].estimate.evidence.drawn)
        draws = clusters.draw(priorities(population.keys, trial.seeds))
        detected = population.detected[draws]
        ends = chance.uniform(np.where(detected, 0, FIRST_SURVIVOR), 1)
        open_draws = {"Cut at a random moment": ends > chance.uniform(size=(len(draws), 1))}
        for kind, members in (("Dear kills", population.detected), ("Dear survivors", ~population.detected)):
            count = round(SHARE_OF_MARGIN * DEFAULT_MARGIN / 100 * population.mutants)
            open_draws[kind] = np.isin(draws, chance.permutation(np.flatnonzero(members))[:count])
        held = {kind: _share_that_holds(trial, clusters, detected, is_open) for kind, is_open in open_draws.items()}
        yield {"Project": trial.subject.name, **held}


def _share_that_holds(trial: Trial, clusters: Clusters, detected: Flags, is_open: Flags) -> str:
    population = trial.subject.population
    samples = weigh(
        detected & ~is_open,
        ~detected & ~is_open,
        clusters.weights,
        ordered=clusters.ordered,
        covered=len(population.keys),
        mutants=population.mutants,
    )
    estimates = map(Estimate.of, samples)
    return f"{np.mean([each.low - 1e-9 <= population.score <= each.high + 1e-9 for each in estimates]):.1%}"
