"""How often `--fail-under` decides otherwise than the full run, and how many mutants it needs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from accuracy_estimates import made_up_verdicts
from accuracy_trial import Row, Trial

from pitbridge.comparison.replay import Population, replay
from pitbridge.scoring.gate import Decision
from pitbridge.selection.clusters import Design
from pitbridge.selection.options import Goal

# Of the threshold from the score, in points. The nearest on either side are the hardest.
DISTANCES = (0.0, 0.001, -1.0, 1.0, -5.0, 5.0, -15.0, 15.0)


def gate(trials: list[Trial]) -> Iterator[Row]:
    for trial in trials:
        population, design = trial.subject.population, trial.design(Goal())
        found = {
            distance: _replay_gate(population, design, population.score + distance, trial.seeds)
            for distance in DISTANCES
            if 0 <= population.score + distance <= 100
        }
        misled = next(detected for kind, _, detected in made_up_verdicts(trial, (0.1,)) if "least" in kind)
        misleading = replace(population, detected=misled)
        misled_wrong = max(
            _replay_gate(misleading, design, misleading.score + d, trial.seeds)[0] for d in DISTANCES[:2]
        )
        yield {
            "Project": trial.subject.name,
            "Most wrong": f"{max(wrong for wrong, _ in found.values()):.1%}",
            "With survivors where least expected": f"{misled_wrong:.1%}",
            "Free": design.free,
            **{
                f"Run at {distance:+.0f}": round(found[distance][1] - design.free) if distance in found else ""
                for distance in sorted(DISTANCES[2:])
            },
        }


def _replay_gate(population: Population, design: Design, threshold: float, seeds: range) -> tuple[float, float]:
    """The share of wrong decisions, and the mean number of representatives."""
    outcomes = replay(population, design, Goal(fail_under=threshold), seeds)
    right = Decision.PASSED if population.score >= threshold else Decision.FAILED
    wrong = np.mean([outcome.gate != right for outcome in outcomes])
    return float(wrong), float(np.mean([outcome.estimate.evidence.drawn for outcome in outcomes]))
