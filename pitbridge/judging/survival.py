"""When tests may be skipped, and when passing them in a warm JVM is enough."""

from pitbridge.judging.mutant_state import MutantState
from pitbridge.judging.order import TestOrder
from pitbridge.judging.repeats import RepeatRuns
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.ways import NeedsNewJvm
from pitbridge.model.hits import MOST_VISITS, Hit

# The most that one mutant may spend on repeat runs. Later mutants reuse them.
SECONDS_FOR_REPEAT_RUNS = 3.0


class Survival:
    def __init__(self, runner: Runner, order: TestOrder) -> None:
        self._runner, self._order = runner, order
        self._second_runs, self._third_runs = RepeatRuns(runner), RepeatRuns(runner)

    def unsteady_tests(self, state: MutantState) -> list[int]:
        """Tests that must run on the mutant although it changed no value in them during coverage.

        Such a test cannot kill it, unless it behaves differently each time. A repeat run on the original shows that.
        """
        repeats, health = self._second_runs, self._runner.health
        quiet = [hit for hit in state.hits if not hit.infections and hit.test not in state.passed_warm]
        new = [hit.test for hit in quiet if hit.test not in self._runner.tier.long and hit.test not in repeats]
        if new := [test for test in new if test not in health.needs and test not in health.need_new_jvm]:
            repeats.take(self._environment(state), self._order.variety(new, SECONDS_FOR_REPEAT_RUNS))
        return [hit.test for hit in quiet if hit.flags or (hit.test in repeats and repeats.again(hit) != hit)]

    def require_warm_passes_count(self, state: MutantState) -> None:
        """Raises if a warm JVM may have hidden the mutant, as when a library keeps the result of its first call."""
        if state.leaks_threads:
            raise NeedsNewJvm("it leaves a thread running, which any later test may notice", any_test=True)
        if state.mutant in self._runner.unwoven:
            raise NeedsNewJvm("it has no switch, so nothing shows that it ran")
        suspects = [hit for hit in state.hits if hit.infections and self._differs_from_coverage(state, hit)]
        if not suspects:
            return
        self._second_runs.take(self._environment(state), [hit.test for hit in suspects])
        changed = [hit for hit in suspects if _differs_on_repeat(hit, self._second_runs.again(hit))]
        # A test that differs on every run is random, and a new JVM would not help. One that differs only from its
        # first run has code that runs once in a JVM.
        self._third_runs.take(self._environment(state), [hit.test for hit in changed])
        again = {hit: second for hit in changed if (second := self._second_runs.again(hit))}
        steady = [hit for hit in changed if self._third_runs.again(hit) == again[hit]]
        in_context = [self._runner.scope.in_context(hit.test) for hit in steady]
        if any(in_context) or any(again[hit].infections < hit.infections for hit in steady):
            raise NeedsNewJvm("its code runs only once in a JVM", any_test=True, in_context=all(in_context))
        if steady:
            raise NeedsNewJvm("its values depend on what ran before", [hit.test for hit in steady])

    def _differs_from_coverage(self, state: MutantState, hit: Hit) -> bool:
        if hit.test not in state.passed_warm or hit.test in state.isolated or hit.test in state.settled:
            return False
        now = state.passed_warm[hit.test]
        return now is None or not now.infections or (now != hit and hit.visits < MOST_VISITS)

    def _environment(self, state: MutantState) -> Environment:
        return self._runner.warm(state.workers)


def _differs_on_repeat(first: Hit, second: Hit | None) -> bool:
    """With fewer infections, or with other operands, as the null check of a lazy value has."""
    if second is None:
        return False
    return second.infections < first.infections or (second.visits == first.visits and second != first)
