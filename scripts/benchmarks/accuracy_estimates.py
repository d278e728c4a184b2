"""Error and interval coverage: at fixed shares, for a margin, near 0 and 100, and for parts of a project."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from accuracy_trial import Row, Trial, geometric_mean, plan_for

from pitbridge.comparison.accuracy import measure
from pitbridge.comparison.replay import Population, replay
from pitbridge.model.arrays import Flags
from pitbridge.scoring import group_scores
from pitbridge.selection.clusters import Deepening, Design
from pitbridge.selection.options import DEFAULT_MARGIN, Goal, Method
from pitbridge.selection.priorities import priorities
from pitbridge.selection.risk import survival_log_odds

SHARES = (0.1, 0.25)
DRAWS_FOR_COST = 300
RARE_SHARES = (0.001, 0.003, 0.01, 0.02, 0.05)


def shares(trials: list[Trial]) -> Iterator[Row]:
    # Alone, fcm runs one mutant of each cluster.
    for share in (*SHARES, None) if trials[0].method == Method.FCM else SHARES:
        goal, label = Goal(share=share), f"{share:.0%}" if share else "one each"
        errors, widths = [], []
        for trial in trials:
            population = trial.subject.population
            found = measure(population, trial.design(goal), goal, trial.seeds)
            errors.append(found.rmse / _uniform_error(population, found.mean_mutants_run))
            widths.append(found.mean_half_width / found.rmse)
            yield {
                "Project": trial.subject.name,
                "Share": label,
                "RMSE": found.rmse,
                "Bias": found.bias,
                "RMSE / uniform": errors[-1],
                "Intervals that hold": f"{found.interval_coverage:.1%}",
                "Half-width / RMSE": widths[-1],
            }
        means = {"RMSE / uniform": geometric_mean(errors), "Half-width / RMSE": geometric_mean(widths)}
        yield {"Project": "geometric mean", "Share": label, **means}


def margins(trials: list[Trial]) -> Iterator[Row]:
    goal = Goal(margin=DEFAULT_MARGIN)
    for trial in trials:
        population, design = trial.subject.population, trial.design(goal)
        found = measure(population, design, goal, trial.seeds)
        uniform = Deepening(np.zeros(len(population.keys), dtype=np.int64))
        yield {
            "Project": trial.subject.name,
            "Covered": len(population.keys),
            "Run": round(found.mean_mutants_run - design.free),
            "Share run": f"{(found.mean_mutants_run - design.free) / len(population.keys):.0%}",
            "Free": design.free,
            "Run by `random`": round(measure(population, uniform, goal, trial.seeds[:DRAWS_FOR_COST]).mean_mutants_run),
            "Survivors' test time / `random`'s": _survivor_time(trial, design) / _survivor_time(trial, uniform)
            if "test_seconds" in trial.subject.covered
            else "",
            "Rounds": f"{found.mean_rounds:.1f}",
            "RMSE": found.rmse,
            "Bias": found.bias,
            "Intervals that hold": f"{found.interval_coverage:.1%}",
        }


def extremes(trials: list[Trial]) -> Iterator[Row]:
    """Real mutants with made-up verdicts, nearly all alike."""
    goals = {f"{share:.0%}": Goal(share=share) for share in SHARES} | {"margin 2": Goal(margin=DEFAULT_MARGIN)}
    for trial in trials:
        designs = {goal: trial.design(goal) for goal in goals.values()}
        for kind, rare_share, detected in made_up_verdicts(trial):
            population = replace(trial.subject.population, detected=detected)
            held = {
                label: f"{measure(population, designs[goal], goal, trial.seeds).interval_coverage:.1%}"
                for label, goal in goals.items()
            }
            yield {"Project": trial.subject.name, "Rare verdicts": kind, "Their share": f"{rare_share:.1%}", **held}


def made_up_verdicts(trial: Trial, rare_shares: tuple[float, ...] = RARE_SHARES) -> Iterator[tuple[str, float, Flags]]:
    covered = trial.subject.covered
    anywhere = np.random.default_rng(0).permutation(len(covered))
    log_odds = survival_log_odds(covered, trial.model)[anywhere]
    unexpected_first = anywhere[np.argsort(log_odds > np.median(log_odds), kind="stable")]
    kinds = {
        "survivors, anywhere": (anywhere, False),
        "survivors, where least expected": (unexpected_first, False),
        "kills, anywhere": (anywhere, True),
    }
    for kind, (order, rare_verdict) in kinds.items():
        for rare_share in rare_shares:
            detected = np.full(len(covered), not rare_verdict)
            detected[order[: round(rare_share * len(covered))]] = rare_verdict
            yield kind, rare_share, detected


def groups(trials: list[Trial]) -> Iterator[Row]:
    """Of the intervals for packages and classes that are neither thin nor exact, at the larger share."""
    for trial in trials:
        mutants, statuses = trial.subject.mutants, trial.subject.statuses
        truth = group_scores(mutants, plan_for(mutants, trial.clusters(1), 0), statuses)["score"]
        clusters = trial.clusters(SHARES[-1])
        scores = pd.concat(
            group_scores(mutants, plan_for(mutants, clusters, seed), statuses).assign(truth=truth)
            for seed in trial.seeds
        )
        shown = scores[~scores["thin"] & ~scores["exact"] & (scores["level"] != "module")]
        held = shown["truth"].between(shown["low"] - 1e-9, shown["high"] + 1e-9)
        yield {"Project": trial.subject.name, "Intervals": len(shown), "Intervals that hold": f"{held.mean():.1%}"}


def _survivor_time(trial: Trial, design: Design) -> float:
    """A survivor runs all of its infecting tests, and so costs far more than a kill."""
    population, covered = trial.subject.population, trial.subject.covered
    seconds = np.where(population.detected | (covered["infecting_tests"] == 0), 0, covered["test_seconds"])
    seeds = trial.seeds[:DRAWS_FOR_COST]
    runs = zip(replay(population, design, Goal(margin=DEFAULT_MARGIN), seeds), seeds, strict=True)
    drawn = (
        design.clusters(run.estimate.evidence.drawn).draw(priorities(population.keys, [seed])) for run, seed in runs
    )
    return float(np.mean([seconds[rows].sum() for rows in drawn]))


def _uniform_error(population: Population, count: float) -> float:
    """The exact RMSE of a uniform sample of the covered mutants, in points."""
    covered = len(population.keys)
    variance = population.detected.var(ddof=1) * (1 / count - 1 / covered)
    return float(100 * covered / population.mutants * np.sqrt(variance))
