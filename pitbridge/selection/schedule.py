"""How many mutants each round runs, and when to stop."""

import math

from pitbridge.scoring.gate import Decision, Gate
from pitbridge.scoring.score import Estimate
from pitbridge.selection.clusters import Design
from pitbridge.selection.options import Goal

# Over the margin, this is about twice what a project without survivors needs. Fewer would only add a round.
FIRST_FOR_ONE_POINT = 500
FEWEST_FOR_MARGIN = 30
FIRST_FOR_GATE = 50
FIRST_FOR_BUDGET = 20
GATE_GROWTH = 1.5
# An unfinished round says little, so under a budget no round stakes much.
BUDGET_GROWTH = 1.6
AFFORDABLE_SHARE_USED = 0.8
# A small sample misjudges how many more mutants a margin needs.
MARGIN_GROWTH = 2.0
# Counts for a margin are powers of this, so that a small edit seldom changes the plan.
MARGIN_STEP = 1.06
NEARLY_ALL = 0.85
Z_95 = 1.96


def share_count(share: float, covered: int) -> int:
    return min(covered, max(1, round(share * covered)))


def _on_step(count: float) -> int:
    return math.ceil(MARGIN_STEP ** math.floor(math.log(count, MARGIN_STEP)))


class Schedule:
    """The counts that come out are of all representatives so far, those of earlier rounds included."""

    def __init__(self, goal: Goal, covered: int, design: Design, cheap: int = 0) -> None:
        """A round that would leave out no more than `cheap` mutants runs them all."""
        self._goal, self._cheap = goal, cheap
        # Counts within this class leave out the free mutants, which take no time and add no variance.
        self._free = design.free
        self._covered = covered - design.free
        self._fewest = design.fewest - design.free
        self._count = 0
        self.rounds = 0
        self._gate = None if goal.fail_under is None else Gate(goal.fail_under)

    @property
    def gate(self) -> Decision | None:
        return self._gate.decision if self._gate else None

    def first(self, affordable: int | None = None) -> int:
        goal = self._goal
        if goal.share is not None:
            wanted = share_count(goal.share, self._covered)
        elif goal.margin is not None:
            first = 1 / (goal.margin / FIRST_FOR_ONE_POINT + 1 / max(self._covered, 1))
            wanted = self._or_all(_on_step(max(first, FEWEST_FOR_MARGIN)))
        elif goal.fail_under is not None:
            wanted = self._or_all(FIRST_FOR_GATE)
        else:
            wanted = self._covered if goal.budgeted else self._fewest
        if goal.budgeted:
            wanted = min(wanted, FIRST_FOR_BUDGET, FIRST_FOR_BUDGET if affordable is None else affordable)
        self._count = max(wanted, self._fewest)
        return self._free + self._count

    def after(self, estimate: Estimate, affordable: int | None = None, has_open_gate: bool = False) -> int | None:
        """None when the goal is met, or nothing more can be run. `has_open_gate` is for any other gate."""
        if self._gate:
            self._gate.look(estimate)
        self.rounds += 1
        wanted = self._wanted(estimate, has_open_gate or self.gate == Decision.UNDECIDED)
        if self._goal.budgeted:
            wanted = min(wanted, math.ceil(self._count * BUDGET_GROWTH))
        if affordable is not None:
            wanted = min(wanted, self._count + math.floor(affordable * AFFORDABLE_SHARE_USED))
        if wanted <= self._count:
            return None
        self._count = wanted
        return self._free + wanted

    def expected_later(self, undetected_share: float, covered_share: float) -> int:
        """How many mutants the rounds after this one will run, if that share of the drawn ones stays undetected."""
        goal, wanted = self._goal, float(self._count)
        if goal.share is not None:
            wanted = share_count(goal.share, self._covered)
        elif goal.margin is not None:
            deviation = 100 * covered_share * math.sqrt(undetected_share * (1 - undetected_share))
            wanted = self._or_all(round(1 / ((goal.margin / (Z_95 * deviation)) ** 2 + 1 / max(self._covered, 1))))
        elif goal.budgeted:
            wanted = self._covered
        return max(round(wanted) - self._count, 0)

    def _wanted(self, estimate: Estimate, has_open_gate: bool) -> int:
        goal = self._goal
        if self._count == self._covered or goal == Goal(budgeted=True):
            return self._covered
        wanted = self._count
        if goal.share is not None:
            wanted = max(wanted, share_count(goal.share, self._covered))
        if goal.margin is not None and estimate.half_width > goal.margin:
            wanted = self._or_all(self._count_for_margin(estimate.half_width / goal.margin))
        if has_open_gate and wanted == self._count:
            wanted = self._or_all(math.ceil(self._count * GATE_GROWTH))
        return wanted

    def _count_for_margin(self, times_too_wide: float) -> int:
        # The variance is proportional to 1/count - 1/covered.
        spread = (1 / self._count - 1 / self._covered) / min(times_too_wide, 1e6) ** 2
        projected = min(1 / (spread + 1 / self._covered), self._count * MARGIN_GROWTH)
        return max(_on_step(projected), _on_step(self._count * MARGIN_STEP), self._count + 1)

    def _or_all(self, count: int) -> int:
        return self._covered if count >= min(NEARLY_ALL * self._covered, self._covered - self._cheap) else count
