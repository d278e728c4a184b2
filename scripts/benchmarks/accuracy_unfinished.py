"""Whether intervals hold where not every draw is finished: if a run is cut short, merges draws or leaves them open."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import numpy as np
from accuracy_trial import Row, Trial, plan_for

from pitbridge.comparison.replay import replay
from pitbridge.model.verdict import DETECTED, Pending
from pitbridge.scoring.evidence import weigh
from pitbridge.scoring.score import Estimate, estimate
from pitbridge.selection.clusters import Clusters
from pitbridge.selection.dear_tail import DearTail
from pitbridge.selection.options import DEFAULT_MARGIN, Goal
from pitbridge.selection.patience import Patience
from pitbridge.selection.priorities import priorities

# Kills finish at any time of a run, and survivors only from this share of it on.
FIRST_SURVIVOR = 0.7
# The screen misses this share of the kills.
MISSED_KILLS = 0.2
# This share of the mutants are slow, and half of those survive.
SLOW_SHARE = 0.03


def unfinished(trials: list[Trial]) -> Iterator[Row]:
    """On a sample of the default run's size."""
    goal = Goal(margin=DEFAULT_MARGIN)
    for trial in trials:
        population, design = trial.subject.population, trial.design(goal)
        clusters = design.clusters(replay(population, design, goal, [1])[0].estimate.evidence.drawn)
        cut, merged = _cut_short(trial, clusters), _with_tail_merged(trial, clusters)
        left_open = _with_kills_left_open(trial, goal)
        yield {
            "Project": trial.subject.name,
            "Cut at a random moment": _share_that_holds(trial, cut),
            "Dear tail merged": _share_that_holds(trial, merged),
            "Its merged draws": float(len(clusters.sizes) - np.mean([each.evidence.drawn for each in merged])),
            "Its bias": float(np.mean([each.score for each in merged]) - population.score),
            "Kills left open": _share_that_holds(trial, left_open),
            "Runs that can leave one open": f"{np.mean([each.evidence.open_mutants > 0.5 for each in left_open]):.0%}",
            "Their bias": float(np.mean([each.score for each in left_open]) - population.score),
        }


def _cut_short(trial: Trial, clusters: Clusters) -> list[Estimate]:
    population, chance = trial.subject.population, np.random.default_rng(0)
    detected = population.detected[clusters.draw(priorities(population.keys, trial.seeds))]
    ends = chance.uniform(np.where(detected, 0, FIRST_SURVIVOR), 1)
    is_finished = ends <= chance.uniform(size=(len(detected), 1))
    samples = weigh(
        detected & is_finished,
        ~detected & is_finished,
        clusters.weights,
        ordered=clusters.ordered,
        covered=len(population.keys),
        mutants=population.mutants,
    )
    return list(map(Estimate.of, samples))


def _with_tail_merged(trial: Trial, clusters: Clusters) -> list[Estimate]:
    subject, chance = trial.subject, np.random.default_rng(0)
    mutants = subject.mutants.assign(number=range(len(subject.mutants)))
    detected = subject.statuses.isin(DETECTED).to_numpy()
    alive = np.flatnonzero(~detected | (chance.random(len(mutants)) < MISSED_KILLS))
    pending = dict.fromkeys(alive.tolist(), Pending.POOL)
    for kind in (detected, ~detected & (mutants["covering_tests"] > 0)):
        slow = chance.permutation(np.flatnonzero(kind))[: round(SLOW_SHARE * len(subject.covered) / 2)]
        pending |= dict.fromkeys(slow.tolist(), Pending.SLOW_KILL)
    plans = (
        DearTail(mutants, seed, DEFAULT_MARGIN).merged(plan_for(mutants, clusters, seed), pending)
        for seed in trial.seeds
    )
    return [estimate(plan, subject.statuses) for plan in plans]


def _with_kills_left_open(trial: Trial, goal: Goal) -> list[Estimate]:
    """Each run's last round, with as many open draws as it bears. They are all kills, which lowers the score most."""
    population, design, chance = trial.subject.population, trial.design(goal), np.random.default_rng(0)
    clusters_for, patience = cache(design.clusters), Patience(DEFAULT_MARGIN)
    estimates = []
    for seed, outcome in zip(trial.seeds, replay(population, design, goal, trial.seeds), strict=True):
        clusters = clusters_for(outcome.estimate.evidence.drawn)
        (detected,) = population.detected[clusters.draw(priorities(population.keys, [seed]))]
        slow = chance.permutation(np.flatnonzero(detected))[: round(SLOW_SHARE * len(detected))]
        # Each row has one more open draw than the row before.
        is_open = np.zeros((len(slow), len(detected)), dtype=bool)
        is_open[:, slow] = np.tri(len(slow), dtype=bool)
        samples = weigh(
            detected & ~is_open,
            ~detected & ~is_open,
            clusters.weights,
            ordered=clusters.ordered,
            covered=len(population.keys),
            mutants=population.mutants,
        )
        estimates.append([outcome.estimate, *takewhile(patience.can_bear, map(Estimate.of, samples))][-1])
    return estimates


def _share_that_holds(trial: Trial, estimates: list[Estimate]) -> str:
    score = trial.subject.population.score
    return f"{np.mean([each.low - 1e-9 <= score <= each.high + 1e-9 for each in estimates]):.1%}"
