"""Which tests the screen tries on a mutant, and in what order. A bad choice here costs time, and never a verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pitbridge.judging.facts import Facts
from pitbridge.judging.outcome import Outcome
from pitbridge.model.coverage import Sharing

# What a framework spends on a test besides running it.
OVERHEAD_SECONDS = 0.0005
# By how much a test's odds to kill grow when it has killed in the same method, or the same class, or is named for it.
SAME_METHOD, SAME_CLASS, NAMESAKE = 12.0, 2.0, 3.0
BATCH_GROWTH = 3
# A failure is repeated and then controlled, each time after the tests that it may build on.
RUNS_OF_A_CHECK = 2
# Until a class's set-up has been timed on a warm worker, it is taken to need this share of its time in a cold one.
SHARE_OF_COLD_SET_UP = 0.1
# A mutant's budget is this share of the suite's time, within these bounds.
BUDGET_SHARE, LEAST_BUDGET_SECONDS, MOST_BUDGET_SECONDS = 0.05, 0.5, 2.0
MOST_TESTS_PAST_BUDGET = 3
# Finding the culprit in a failed pool takes about this many clean runs of its killer.
RUNS_OF_A_SEARCH = 4
# A clean JVM has hardly any probes, and runs a long test in about this share of a warm worker's time.
SHARE_WITHOUT_PROBES = 0.5
SECONDS_OF_A_JVM = 1.0
# The time that the screen spends on running whole test classes for a mutant. There, a later test or a check after the
# last test may notice state that the mutant left.
SECONDS_FOR_CLASSES = 0.1
# A class's mutants begin in a new class loader once this share of them has used one, and this share had no effect
# without it. A loader that only checks a kill does not suffice, since a warm worker finds the killer far more quickly.
MUTANTS_TO_LEARN_FROM, SHARE_THAT_USES_A_LOADER, SHARE_THAT_NEEDS_A_LOADER = 6, 0.8, 0.15


class TestOrder:
    """Threads share it without a lock. A lost update changes only the order of tests."""

    def __init__(self, facts: Facts) -> None:
        coverage, tests = facts.coverage, facts.coverage.tests
        self._coverage, self._locations = coverage, facts.locations
        self._test_classes = [run.test_class.rpartition(".")[2] for run in coverage.runs]
        sizes = np.arange(len(tests)) - np.array(coverage.first_in, dtype=np.int64) + 1
        self._overhead = OVERHEAD_SECONDS * sizes
        self._seconds = np.array([test.seconds for test in tests])
        self._set_up = SHARE_OF_COLD_SET_UP * np.array([run.set_up_seconds for run in coverage.runs])
        self._timed: set[int] = set()
        self.suite_seconds = sum(run.tests[-1].seconds for run in coverage.runs if run.tests)
        self.budget = min(max(BUDGET_SHARE * self.suite_seconds, LEAST_BUDGET_SECONDS), MOST_BUDGET_SECONDS)
        self._check_seconds = RUNS_OF_A_CHECK * self._seconds_of_steps()
        # A parameterised test's cases are alike, and count as one family.
        numbers: dict[str, int] = {}
        families = [
            f"{test.test_class}{test.name.partition('invocation:')[0].partition('dynamic-')[0]}" for test in tests
        ]
        self._families = np.array([numbers.setdefault(family, len(numbers)) for family in families])
        self._kills, self._passes = np.zeros(len(tests)), np.zeros(len(tests))
        self._killers: defaultdict[str, list[int]] = defaultdict(list)
        self._needed_loaders: defaultdict[str, list[tuple[bool, bool]]] = defaultdict(list)

    def ranked(self, mutant: int, tests: Sequence[int]) -> list[int]:
        """By their chance to kill over their cost."""
        if len(tests) < 2:
            return list(tests)
        numbers = np.array(tests)
        runs = self._coverage.run_of_test[numbers]
        chances, set_up = self._chances(mutant, numbers), self._set_up[runs] / np.bincount(runs)[runs]
        worth = chances / (self._own(numbers) + set_up + chances * self._check_seconds[numbers])
        best_first = np.argsort(-worth, kind="stable")
        numbers, worth = numbers[best_first], worth[best_first]
        worth /= 1 + _earlier_of_same(self._families[numbers])
        ranked: list[int] = numbers[np.argsort(-worth, kind="stable")].tolist()
        return ranked

    def batches(self, mutant: int, tests: Sequence[int], classes: Sequence[int]) -> Iterator[list[int]]:
        """Ever larger batches within the budget, then cheap whole classes, and then a few dear but likely killers."""
        ranked = self.ranked(mutant, tests)
        queue, chosen, size, left = ranked, set[int](), 0.0, self.budget
        # Each batch pays for the set-up of its classes again.
        while queue := self.within(queue, left):
            batch = self.affordable(queue, size)
            seconds = self.seconds(batch)
            queue, size, left = queue[len(batch) :], max(size, seconds) * BATCH_GROWTH, left - seconds
            chosen.update(batch)
            yield batch
        yield from ([each] for each in self.within(self.ranked(mutant, classes), SECONDS_FOR_CLASSES))
        dear = [test for test in ranked if test not in chosen][:MOST_TESTS_PAST_BUDGET]
        # Each pass makes it likelier that the mutant survives.
        for passes, test in enumerate(dear, start=1 + bool(chosen)):
            chance = self._chances(mutant, np.array([test]))[0] / passes
            # A kill that is left to a pool costs a search, and half a run of the suite.
            if chance * (self.seconds_of_a_search(test) + self.suite_seconds / 2) > self.seconds([test]):
                yield [test]

    def within(self, tests: Sequence[int], seconds: float) -> list[int]:
        """As many from the start of `tests` as fit into the time, passing over those that alone do not."""
        numbers = np.array(tests, dtype=np.int64)
        numbers = numbers[self._own(numbers) + self._set_up[self._coverage.run_of_test[numbers]] <= seconds]
        fitting: list[int] = numbers[np.cumsum(self._costs(numbers)) <= seconds].tolist()
        return fitting

    def affordable(self, tests: Sequence[int], seconds: float) -> list[int]:
        """As many from the start of `tests` as fit into the time, and at least one."""
        costs = np.cumsum(self._costs(np.array(tests, dtype=np.int64)))
        return list(tests[: max(1, int(costs.searchsorted(seconds)))])

    def seconds(self, tests: Sequence[int]) -> float:
        return float(self._costs(np.array(tests, dtype=np.int64)).sum())

    def seconds_of_a_search(self, test: int, runs: float = RUNS_OF_A_SEARCH) -> float:
        own = SHARE_WITHOUT_PROBES * self.seconds([test])
        return runs * (SECONDS_OF_A_JVM + self._coverage.cold_seconds(test) + own)

    def likeliest(self, mutant: int, tests: Sequence[int]) -> int:
        """The test that is most likely to kill the mutant, however long it takes."""
        return tests[int(self._chances(mutant, np.array(tests)).argmax())]

    def learn_from(self, outcome: Outcome, tests: Sequence[int], on_mutant: bool) -> None:
        """Updates the tests' pass counts, times and set-up times from a run on a warm worker.

        The first times come from coverage and are too high, since that ran in a cold JVM with every probe on.
        """
        coverage = self._coverage
        for test, result in outcome.passed.items():
            if result.sharing is None or test in tests:
                self._passes[test] += on_mutant
                self._seconds[test] = min(self._seconds[test], outcome.seconds.get(test, result.seconds))
        # Besides its hooks, some runners build or even run much of a class to pick one test out of it.
        set_up: defaultdict[int, float] = defaultdict(float)
        for test, seconds in outcome.seconds.items():
            whole = coverage.class_of(test)
            set_up[whole] += seconds if test == whole else -seconds
        for whole in set_up.keys() & outcome.seconds.keys() if outcome.all_passed else ():
            run, seconds = coverage.run_of_test[whole], max(set_up[whole], 0)
            self._set_up[run] = min(self._set_up[run], seconds) if run in self._timed else seconds
            self._timed.add(run)

    def learn_kill(self, mutant: int, test: int) -> None:
        killers = [test, *self._coverage.groups_around(test)]
        self._kills[killers] += 1
        self._killers[self._locations[mutant].method] += killers
        self._killers[self._locations[mutant].class_name] += killers

    def learn_need_of_a_loader(self, mutant: int, has_used_one: bool, has_needed_one: bool) -> None:
        self._needed_loaders[self._locations[mutant].class_name].append((has_used_one, has_needed_one))

    def begins_in_new_loader(self, mutant: int) -> bool:
        """Where results are cached in static fields, nearly every mutant of a class ends up in a new class loader."""
        earlier = self._needed_loaders[self._locations[mutant].class_name]
        if (count := len(earlier)) < MUTANTS_TO_LEARN_FROM:
            return False
        used, needed = map(sum, zip(*earlier, strict=True))
        return used >= SHARE_THAT_USES_A_LOADER * count and needed >= SHARE_THAT_NEEDS_A_LOADER * count

    def _seconds_of_steps(self) -> np.ndarray:
        """For each test, those of the earlier tests that it may build on, as far as the budget allows."""
        coverage, steps = self._coverage, np.zeros(len(self._seconds))
        is_single = np.array([not test.is_group for test in coverage.tests], dtype=bool)
        own = np.where(is_single & (self._seconds <= self.budget), self._seconds, 0)
        # A group comes after those inside it, so the outermost one counts.
        for group in (number for number, test in enumerate(coverage.tests) if test.sharing == Sharing.STEPS):
            inside = slice(coverage.first_in[group], group)
            steps[inside] = np.cumsum(own[inside]) - own[inside]
        return steps.clip(max=self.budget)

    def _costs(self, numbers: np.ndarray) -> np.ndarray:
        """In one trial, where the first test of each class pays for its set-up."""
        runs, costs = self._coverage.run_of_test[numbers], self._own(numbers)
        classes, firsts = np.unique(runs, return_index=True)
        costs[firsts] += self._set_up[classes]
        return costs

    def _own(self, numbers: np.ndarray) -> np.ndarray:
        seconds: np.ndarray = self._seconds[numbers] + self._overhead[numbers]
        return seconds

    def _chances(self, mutant: int, numbers: np.ndarray) -> np.ndarray:
        location = self._locations[mutant]
        subject = location.class_name.rpartition(".")[2].partition("$")[0]
        namesakes = np.array([subject in name for name in self._test_classes])[self._coverage.run_of_test[numbers]]
        odds = (self._kills[numbers] + 1) / (self._passes[numbers] + 2) * np.where(namesakes, NAMESAKE, 1)
        for place, factor in ((location.class_name, SAME_CLASS), (location.method, SAME_METHOD)):
            has_killed = np.zeros(len(self._kills), dtype=bool)
            has_killed[self._killers[place]] = True
            odds[has_killed[numbers]] *= factor
        chances: np.ndarray = odds / (1 + odds)
        return chances


def _earlier_of_same(values: np.ndarray) -> np.ndarray:
    order = np.argsort(values, kind="stable")
    counts = np.empty(len(values))
    counts[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return counts
