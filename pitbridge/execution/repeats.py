"""Further looks at what a test does on the original. Only what they agree on may spare a mutant that test."""

from collections.abc import Callable, Sequence

import numpy as np

from pitbridge.execution.trials import Trials
from pitbridge.execution.worker import Worker
from pitbridge.export.coverage import INFECTIONS, MUTANT, TEST, VISITS, Sightings, sightings_in


class Repeats:
    """One more run of each test. Each method's `first` is a sighting from coverage."""

    def __init__(self, trials: Trials, warm_up: Callable[[Worker, list[int]], None]) -> None:
        self._warm_up = warm_up
        self._trials = trials
        # Each test's rows, by mutant. None for a test that failed this time.
        self._seen: dict[int, Sightings | None] = {}

    def __contains__(self, test: int) -> bool:
        return test in self._seen

    def take(self, worker: Worker, tests: Sequence[int]) -> None:
        wanted = [test for test in tests if test not in self._seen]
        if not wanted:
            return
        # In a cold worker, code that runs once would run again, and pass for code that runs every time.
        self._warm_up(worker, wanted)
        passed = self._trials.run(worker, wanted, watch=True).passed
        for test in wanted:
            rows = sightings_in(passed[test].seen) if test in passed else None
            self._seen[test] = None if rows is None else rows[np.argsort(rows[:, MUTANT])]

    def agrees(self, first: list[int]) -> bool:
        """The same number of visits with the same operands."""
        return self.again(first) == first[:TEST]

    def has_other_operands(self, first: list[int]) -> bool:
        """What the instruction is given depends on what ran before, or on chance."""
        second = self.again(first)
        return second is not None and second[VISITS] == first[VISITS] and second != first[:TEST]

    def infects_less(self, first: list[int]) -> bool:
        """Some of what the mutant would have changed runs only once in a JVM."""
        second = self.again(first)
        return second is None or second[INFECTIONS] < first[INFECTIONS]

    def again(self, first: list[int]) -> list[int] | None:
        rows = self._seen.get(first[TEST])
        if rows is None:
            return None
        place = int(rows[:, MUTANT].searchsorted(first[MUTANT]))
        row: list[int] = rows[place].tolist() if place < len(rows) else []
        return row if row and row[MUTANT] == first[MUTANT] else None
