"""The middle of `reduce`: runs ever larger samples until the answer is good enough, or the run is cut short."""

import time
from collections.abc import Mapping

from pitbridge.commands.request import Request
from pitbridge.commands.select import rounds_for
from pitbridge.executors.verdicts import Verdicts
from pitbridge.model.mutants import MutantTable, statuses_of
from pitbridge.model.plan import Plan
from pitbridge.model.summary import Cut
from pitbridge.model.verdict import Verdict
from pitbridge.runtime.errors import OutOfTime
from pitbridge.runtime.workspace import Workspace, cut_short_by_a_stop
from pitbridge.scoring import estimate
from pitbridge.scoring.score import Estimate
from pitbridge.scoring.thresholds import Thresholds
from pitbridge.selection.dear_tail import DearTail
from pitbridge.selection.options import Method
from pitbridge.selection.patience import Patience
from pitbridge.selection.rounds import Rounds
from pitbridge.store.export import Export
from pitbridge.text.figures import percent

# The interval on the progress line is worked out no more often than this.
SECONDS_BETWEEN_INTERVALS = 1.0


class RoundRunner:
    def __init__(
        self, workspace: Workspace, export: Export, mutants: MutantTable, thresholds: Thresholds, verdicts: Verdicts
    ) -> None:
        self._workspace, self._mutants, self._thresholds, self._verdicts = workspace, mutants, thresholds, verdicts
        self._export, self._numbers = export, mutants["number"].to_numpy()
        # The last plan whose every draw has its verdict, and those that have been begun since.
        self._plans: list[Plan] = []
        self._shown = (0.0, "")
        self._tail: DearTail | None = None
        self._patience: Patience | None = None
        self._searched = 0

    def run(self, request: Request, searched: int) -> Plan:
        """Returns the plan that the score rests on. `searched` more mutants will follow the rounds."""
        workspace, verdicts = self._workspace, self._verdicts
        if self._mutants.empty:
            self._thresholds.look(Plan.of_nothing(), statuses_of(self._mutants, {}))
            return Plan.of_nothing()
        rounds = rounds_for(self._export, self._mutants, verdicts.kind, request)
        self._searched = searched
        workspace.progress.result = self._interval_so_far
        for note in rounds.notes:
            workspace.note(note)
        selection, margin = request.selection, request.goal.or_default(request.selection.method).margin
        # A gate may turn on a single verdict.
        if margin and selection.method == Method.BALANCED and not request.limits.has_gate:
            self._tail = DearTail(self._mutants, selection.seed, margin)
            self._patience = None if searched else Patience(margin)
        with cut_short_by_a_stop(workspace):
            self._run_rounds(rounds, looks_ahead=request.goal.share is None and not request.goal.budgeted)
        workspace.progress.result = str
        if workspace.cut_short:
            verdicts.revoke_doubted_kills()
        else:
            verdicts.leave_open(self._draws(self._plans[0]))
        if workspace.cut_short and not any(
            each in verdicts.known for plan in self._plans for each in self._draws(plan)
        ):
            raise KeyboardInterrupt if workspace.cut_short == Cut.INTERRUPTED else OutOfTime
        best = self._best()
        if workspace.cut_short and (best is not self._plans[0] or not self._thresholds.results):
            self._thresholds.look(best, statuses_of(self._mutants, verdicts.known))
        return best

    def _run_rounds(self, rounds: Rounds, looks_ahead: bool) -> None:
        score, count = None, 0
        while (plan := rounds.next_plan(score, self._affordable(), self._thresholds.is_open)) is not None:
            count += 1
            self._plans.append(plan)
            # Even with all of its verdicts, the first round must lead on to the clusters that an earlier run merged.
            if looks_ahead and ((self._tail and count == 1) or set(self._draws(plan)) - self._verdicts.known.keys()):
                rehearsal = rounds.rehearsal()
                if merged := self._run_foreseen(rehearsal, plan, count):
                    # The rounds before that one may hold draws that it has done without.
                    rounds, (plan, count) = rehearsal, merged
            self._expect_later(rounds)
            self._settle(plan, f"Round {count}")
            self._thresholds.look(plan, statuses_of(self._mutants, self._verdicts.known))
            self._plans, score = [plan], self._estimate(plan)

    def _run_foreseen(self, rehearsal: Rounds, plan: Plan, count: int) -> tuple[Plan, int] | None:
        """Screens the rounds that will probably follow, so that all their survivors share the same runs of the suite.

        If the last of them has merged clusters or open draws, it returns that round with its count. The real rounds go
        by confirmed verdicts alone, so the score never rests on a guess.
        """
        self._expect_later(rehearsal)
        while guesses := self._verdicts.foresee(self._draws(plan), f"Round {count}"):
            merged = self._tail.merged(plan, self._verdicts.pending) if self._tail else plan
            if (following := rehearsal.next_plan(self._estimate(merged, guesses))) is None:
                self._workspace.progress.expected_later = lambda: self._searched
                self._settle(merged, "Confirming")
                is_whole = len(merged.draws) == len(plan.draws) and self._verdicts.known.keys() >= {*self._draws(plan)}
                return None if is_whole else (merged, count)
            plan, count = following, count + 1
        return None

    def _settle(self, plan: Plan, task: str) -> None:
        """It may leave the last draws without a verdict, if the margin is met without them."""
        draws, patience, verdicts = self._draws(plan), self._patience, self._verdicts
        if patience is None:
            verdicts.settle(draws, task)
            return

        def gives_up() -> bool:
            return patience.is_over(self._estimate(plan), time.monotonic())

        is_given_up = gives_up() or (verdicts.were_left_open(draws) and patience.can_bear(self._estimate(plan)))
        verdicts.settle([] if is_given_up else draws, task, gives_up)

    def _expect_later(self, rounds: Rounds) -> None:
        progress = self._workspace.progress
        progress.expected_later = lambda: rounds.expected_later(*self._verdicts.tally()) + self._searched

    def _best(self) -> Plan:
        """The plan with the narrowest interval, among the last finished one and those begun since.

        A representative without a verdict widens its plan's interval. Leaving it out would raise the score, because
        kills finish sooner than survivors.
        """
        return min(self._plans, key=lambda plan: self._estimate(plan).half_width)

    def _interval_so_far(self) -> str:
        if self._plans and time.monotonic() - self._shown[0] > SECONDS_BETWEEN_INTERVALS:
            score = self._estimate(self._best())
            self._shown = time.monotonic(), f"score {percent(score.low)} to {percent(score.high)}"
        return self._shown[1]

    def _estimate(self, plan: Plan, guesses: Mapping[int, Verdict] | None = None) -> Estimate:
        return estimate(plan, statuses_of(self._mutants, {**self._verdicts.known, **(guesses or {})}))

    def _draws(self, plan: Plan) -> list[int]:
        return list(map(int, self._numbers[plan.draws]))

    def _affordable(self) -> int | None:
        workspace, judged = self._workspace, len(self._verdicts.judged_now)
        if workspace.seconds_left is None or not judged:
            return None
        return max(int(workspace.seconds_left * judged / workspace.phases["mutants"]), 0)
