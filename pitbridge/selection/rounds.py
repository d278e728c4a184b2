"""The plans of one run, each holding the one before."""

from copy import copy, deepcopy
from typing import Self

from pitbridge.model.mutants import MutantTable, is_covered
from pitbridge.model.plan import Plan
from pitbridge.scoring.gate import Decision
from pitbridge.scoring.score import Estimate
from pitbridge.selection.cost import cheap_count
from pitbridge.selection.methods import design_for
from pitbridge.selection.options import Goal, Selection
from pitbridge.selection.priorities import priorities
from pitbridge.selection.schedule import Schedule


class Rounds:
    def __init__(
        self, mutants: MutantTable, selection: Selection, goal: Goal, *, counts_show_cost: bool = False
    ) -> None:
        """Where `counts_show_cost`, a run without any goal gives the exact score if that is cheap."""
        self._covered = is_covered(mutants)
        covered = mutants[self._covered]
        self._priorities = priorities(covered["key"], [selection.seed])
        self._design = design_for(covered, selection, goal)
        cheap = cheap_count(covered) if counts_show_cost and goal == Goal() else 0
        self._schedule = Schedule(goal.or_default(selection.method), len(covered), self._design, cheap)

    @property
    def gate(self) -> Decision | None:
        """None unless the goal has a threshold. Otherwise the decision on the estimates handed to `next_plan`."""
        return self._schedule.gate

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about how the clusters were formed."""
        return self._design.notes

    def rehearsal(self) -> Self:
        """A copy, on which later rounds can be tried out with guessed estimates."""
        other = copy(self)
        other._schedule = deepcopy(self._schedule)
        return other

    def expected_later(self, undetected: int, judged: int) -> int:
        """A guess, for the time left, at how many mutants the rounds after the present one will run."""
        return self._schedule.expected_later((undetected + 1) / (judged + 2), float(self._covered.mean()) or 1.0)

    def next_plan(
        self, estimate: Estimate | None, affordable: int | None = None, has_open_gate: bool = False
    ) -> Plan | None:
        """Give None first, which always yields a plan, and then the last plan's estimate until None comes back.

        `affordable` is how many more mutants are expected to fit in the budget.
        """
        schedule = self._schedule
        count = schedule.first(affordable) if estimate is None else schedule.after(estimate, affordable, has_open_gate)
        if count is None:
            return None
        clusters = self._design.clusters(count)
        return clusters.plan(self._covered, clusters.draw(self._priorities)[0])
