"""Further runs of a test on the original. They show whether coverage saw what the test does every time."""

from collections.abc import Collection, Sequence

import numpy as np

from pitbridge.judging.kills import require_alive
from pitbridge.judging.runner import Place, Runner
from pitbridge.judging.warming import warm_up
from pitbridge.model.coverage import MUTANT, Hit, HitTable, hits_in


class RepeatRuns:
    """One more run of each test, shared by all mutants."""

    def __init__(self, runner: Runner, long: Collection[int]) -> None:
        self._runner, self._long = runner, long
        # Each test's hits, by mutant. None for a test that was not seen to pass this time.
        self._seen: dict[int, HitTable | None] = {}

    def __contains__(self, test: int) -> bool:
        return test in self._seen

    def take(self, place: Place, tests: Sequence[int]) -> None:
        wanted = [test for test in tests if test not in self._seen]
        if not wanted:
            return
        # In a cold worker, code that runs once would run again, and pass for code that runs every time.
        warm_up(self._runner, place, wanted, self._long)
        require_alive(place)
        passed = self._runner.run(place, self._runner.scope.outermost(wanted), watch=True).passed
        require_alive(place)
        for test in wanted:
            rows = hits_in(passed[test].seen) if test in passed else None
            self._seen[test] = None if rows is None else rows[np.argsort(rows[:, MUTANT])]

    def again(self, first: Hit) -> Hit | None:
        """What the test did at the same instruction this time. None if it did not pass, or has not been repeated."""
        rows = self._seen.get(first.test)
        if rows is None:
            return None
        place = int(rows[:, MUTANT].searchsorted(first.mutant))
        if place == len(rows) or rows[place, MUTANT] != first.mutant:
            return Hit(first.mutant, 0, 0, 0, 0, first.test)
        return Hit._make([*rows[place].tolist(), first.test])
