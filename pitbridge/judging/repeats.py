"""Further runs of a test on the original. They show whether coverage saw what the test does every time."""

from collections.abc import Sequence

from pitbridge.judging.kills import require_alive
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.warming import warm_up
from pitbridge.model.hits import Hit, Hits


class RepeatRuns:
    """One more run of each test, shared by all mutants."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        # Each test's hits, by mutant. None for a test that was not seen to pass this time.
        self._hits: dict[int, Hits | None] = {}

    def __contains__(self, test: int) -> bool:
        return test in self._hits

    def take(self, environment: Environment, tests: Sequence[int]) -> None:
        wanted = [test for test in tests if test not in self._hits]
        if not wanted:
            return
        # In a cold worker, code that runs once would run again, and pass for code that runs every time.
        warm_up(self._runner, environment, wanted)
        passed = self._runner.run(environment, self._runner.scope.outermost(wanted), watch=True).passed
        require_alive(environment)
        for test in wanted:
            self._hits[test] = Hits.decode(passed[test].hits).sorted_by_mutant() if test in passed else None

    def again(self, first: Hit) -> Hit | None:
        """What the test did at the same instruction this time. None if it did not pass, or has not been repeated."""
        hits = self._hits.get(first.test)
        if hits is None:
            return None
        start, end = hits.mutants.searchsorted([first.mutant, first.mutant + 1])
        return next(iter(hits[start:end]), Hit(first.mutant))._replace(test=first.test)
