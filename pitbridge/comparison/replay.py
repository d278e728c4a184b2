"""Repeats a run under many seeds, with verdicts that are looked up instead of run."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pitbridge.model.arrays import Flags, Hashes
from pitbridge.scoring.evidence import weigh
from pitbridge.scoring.gate import Decision
from pitbridge.scoring.score import Estimate
from pitbridge.selection.clusters import Design
from pitbridge.selection.options import Goal
from pitbridge.selection.priorities import priorities
from pitbridge.selection.schedule import Schedule

PRIORITIES_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Population:
    """The covered mutants with their true outcomes, and the number of all mutants."""

    keys: list[str]
    detected: Flags
    mutants: int

    @property
    def score(self) -> float:
        return 100 * int(self.detected.sum()) / self.mutants


@dataclass(frozen=True)
class Outcome:
    estimate: Estimate
    gate: Decision | None
    rounds: int


def replay(population: Population, design: Design, goal: Goal, seeds: Sequence[int]) -> list[Outcome]:
    """What a run with each seed would end with. The clusters are formed once; only the draw changes."""
    batch = max(1, PRIORITIES_AT_ONCE // max(len(population.keys), 1))
    return [
        outcome
        for start in range(0, len(seeds), batch)
        for outcome in _replay_batch(
            population, design, goal, priorities(population.keys, seeds[start : start + batch])
        )
    ]


def _replay_batch(population: Population, design: Design, goal: Goal, all_priorities: Hashes) -> list[Outcome]:
    covered = len(population.keys)
    schedules = [Schedule(goal, covered, design) for _ in all_priorities]
    # Runs whose next round has the same size share its clusters, and are weighed together.
    waiting: defaultdict[int, list[int]] = defaultdict(list)
    for run, schedule in enumerate(schedules):
        waiting[schedule.first()].append(run)
    outcomes = {}
    while waiting:
        count = min(waiting)
        runs = waiting.pop(count)
        clusters = design.clusters(count)
        detected = population.detected[clusters.draw(all_priorities[runs])]
        samples = weigh(
            detected, ~detected, clusters.weights, ordered=clusters.ordered, covered=covered, mutants=population.mutants
        )
        for run, evidence in zip(runs, samples, strict=True):
            estimate = Estimate.of(evidence)
            if (following := schedules[run].after(estimate)) is None:
                outcomes[run] = Outcome(estimate, schedules[run].gate, schedules[run].rounds)
            else:
                waiting[following].append(run)
    return [outcomes[run] for run in range(len(schedules))]
