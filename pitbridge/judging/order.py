"""Which tests to try first on a mutant: those with the best chance to kill for their cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pitbridge.judging.outcome import Outcome
from pitbridge.model.coverage import Coverage

# What a framework spends on a test besides running it.
OVERHEAD_SECONDS = 0.001
# By how much a test's odds to kill grow when it has killed in the same method, or the same class, or is named for it.
SAME_METHOD, SAME_CLASS, NAMESAKE = 12.0, 2.0, 3.0
BATCH_GROWTH = 3
# A likely killer is tried after as many of the tests that it may build on as fit into this time.
SECONDS_FOR_EARLIER_TESTS = 1.0


class MutantLocation(NamedTuple):
    class_name: str
    # With its class and descriptor.
    method: str


class TestOrder:
    def __init__(self, coverage: Coverage, locations: Sequence[MutantLocation]) -> None:
        tests = coverage.tests
        self._coverage, self._locations = coverage, locations
        self._run_of_test = coverage.run_of_test
        self._test_classes = [run.test_class.rpartition(".")[2] for run in coverage.runs]
        self._seconds = np.array([test.seconds for test in tests])
        self._is_single = np.array(coverage.first_in) == np.arange(len(tests))
        self._set_up = np.array([run.set_up_seconds for run in coverage.runs])[coverage.run_of_test]
        # A parameterised test's cases are alike, and count as one family.
        numbers: dict[str, int] = {}
        families = [
            f"{test.test_class}{test.name.partition('invocation:')[0].partition('dynamic-')[0]}" for test in tests
        ]
        self._families = np.array([numbers.setdefault(family, len(numbers)) for family in families])
        self._kills, self._passes = np.zeros(len(tests)), np.zeros(len(tests))
        self._killers: defaultdict[str, list[int]] = defaultdict(list)

    def ranked(self, mutant: int, tests: Sequence[int]) -> list[int]:
        if len(tests) < 2:
            return list(tests)
        numbers = np.array(tests)
        subject = self._locations[mutant].class_name.rpartition(".")[2].partition("$")[0]
        namesakes = np.array([subject in name for name in self._test_classes])[self._run_of_test[numbers]]
        odds = (self._kills[numbers] + 1) / (self._passes[numbers] + 2) * np.where(namesakes, NAMESAKE, 1)
        for place, factor in zip(self._locations[mutant], (SAME_CLASS, SAME_METHOD), strict=True):
            has_killed = np.zeros(len(self._kills), dtype=bool)
            has_killed[self._killers[place]] = True
            odds[has_killed[numbers]] *= factor
        worth = odds / (1 + odds) / (self._seconds[numbers] + self._set_up[numbers] / 10 + OVERHEAD_SECONDS)
        best_first = np.argsort(-worth, kind="stable")
        numbers, worth = numbers[best_first], worth[best_first]
        worth /= 1 + _earlier_of_same(self._families[numbers])
        ranked: list[int] = numbers[np.argsort(-worth, kind="stable")].tolist()
        return ranked

    def batches(self, queue: list[int], groups: Sequence[int]) -> Iterator[list[int]]:
        """Takes ever larger batches off `queue`. A batch runs to its end, so none costs much more than those before.

        Each of `groups` comes whole too: in place of its tests once a batch can afford it, or else at the end.
        """
        budget = 0.0
        waiting = sorted(groups, key=self._cost)
        while queue or waiting:
            while waiting and (self._cost(waiting[0]) <= budget or not queue):
                self._replace_by_group(queue, waiting.pop(0))
            costs = np.cumsum(self._seconds[queue] + OVERHEAD_SECONDS)
            size = max(1, int(costs.searchsorted(budget)))
            budget = max(budget, costs[size - 1]) * BATCH_GROWTH
            batch, queue[:] = queue[:size], queue[size:]
            yield batch

    def affordable(self, tests: Sequence[int], seconds: float = SECONDS_FOR_EARLIER_TESTS) -> list[int]:
        """As many from the start of `tests` as a try can afford, and at least one."""
        costs = np.cumsum(self._seconds[list(tests)] + OVERHEAD_SECONDS)
        return list(tests[: max(1, int(costs.searchsorted(seconds)))])

    def seconds(self, tests: Sequence[int]) -> float:
        return float(self._seconds[list(tests)].sum()) + OVERHEAD_SECONDS * len(tests)

    def _cost(self, group: int) -> float:
        start = self._coverage.first_in[group]
        is_single = self._is_single[start : group + 1]
        return float((self._seconds[start : group + 1][is_single] + OVERHEAD_SECONDS).sum())

    def _replace_by_group(self, queue: list[int], group: int) -> None:
        inside = self._coverage.inside(group)
        place = next((place for place, test in enumerate(queue) if test in inside), len(queue))
        queue[place:] = [group, *(test for test in queue[place:] if test not in inside)]
        self._seconds[group] = self._cost(group)

    def variety(self, tests: Sequence[int], seconds: float) -> list[int]:
        """As many of `tests` as fit in `seconds`: cheap ones, and few cases of any one parameterised test, first."""
        numbers = np.array(tests, dtype=np.int64)
        costs = self._seconds[numbers] + OVERHEAD_SECONDS
        by_worth = np.argsort(costs * (1 + _earlier_of_same(self._families[numbers])), kind="stable")
        chosen: list[int] = np.sort(numbers[by_worth][np.cumsum(costs[by_worth]) <= seconds]).tolist()
        return chosen

    def is_likely_killer(self, mutant: int, test: int) -> bool:
        return test in self._killers[self._locations[mutant].method] or self._kills[test] > self._passes[test] + 1

    def learn_from(self, outcome: Outcome, on_mutant: bool) -> None:
        for test, result in outcome.passed.items():
            if result.sharing is None:
                self._passes[test] += on_mutant
                # Coverage timed a cold JVM with every probe on.
                self._seconds[test] = min(self._seconds[test], result.seconds)

    def learn_kill(self, mutant: int, test: int) -> None:
        self._kills[test] += 1
        self._killers[self._locations[mutant].method].append(test)
        self._killers[self._locations[mutant].class_name].append(test)


def _earlier_of_same(values: np.ndarray) -> np.ndarray:
    order = np.argsort(values, kind="stable")
    counts = np.empty(len(values))
    counts[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return counts
