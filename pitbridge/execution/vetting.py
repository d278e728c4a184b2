"""Finds out what is the matter with a test that failed when it should not have."""

import threading

from pitbridge.execution.pool import Pool
from pitbridge.execution.standings import Standing, Standings
from pitbridge.execution.trials import Trials
from pitbridge.execution.worker import Worker
from pitbridge.export.coverage import Coverage

MOST_REPEATS, FEWEST_REPEATS, SECONDS_FOR_REPEATS = 12, 2, 2.0
# Each killer runs on the original this many more times, as far as these seconds allow.
RECHECKS, SECONDS_FOR_RECHECKS = 3, 0.1


class Vetting:
    def __init__(self, coverage: Coverage, pool: Pool, trials: Trials, standings: Standings) -> None:
        self._coverage = coverage
        self._pool = pool
        self._trials = trials
        self._standings = standings
        self._one_at_a_time = threading.Lock()
        self._sequences: dict[tuple[int, ...], bool] = {}

    def holds_steady(self, worker: Worker, test: int) -> bool:
        """Whether the test passes time after time on the original, with nothing running beside it."""
        self._standings.touchy.add(test)
        if test not in self._standings.vetted:
            if not all(self._repeat(worker, test)):
                self.examine(test)
                return False
            self._standings.vetted.add(test)
        return True

    def holds_after(self, earlier: list[int], test: int) -> bool:
        """Whether, on the original in a fresh JVM, the earlier tests pass and then `test` does, time after time."""
        if self._standings.of(test) != Standing.SOUND:
            return False
        sequence = (*earlier, test)
        if sequence not in self._sequences:
            with self._pool.fresh(self._coverage.tests[test].suite) as worker:
                is_green = all(self._trials.run(worker, [each], last=True).is_green for each in earlier)
                self._sequences[sequence] = is_green and worker.is_alive and all(self._repeat(worker, test))
        return self._sequences[sequence]

    def recheck_killers(self) -> None:
        """By chance, a flaky test can fail just on the mutant and pass just on the original."""
        tests, killers = self._coverage.tests, self._standings.take_new_killers()
        for suite in {tests[test].suite for test in killers}:
            queue = [test for test in killers if tests[test].suite == suite]
            for times in range(1, RECHECKS + 1):
                queue = [test for test in queue if times * tests[test].seconds <= SECONDS_FOR_RECHECKS]
                self._recheck(suite, queue)

    def _recheck(self, suite: int, tests: list[int]) -> None:
        while tests := [test for test in tests if test not in self._standings.touchy]:
            with self._pool.warm(suite) as worker:
                outcome = self._trials.run(worker, tests)
                if outcome.blamed is None:
                    return
                if not (worker.is_alive and self.holds_steady(worker, outcome.blamed)):
                    self._standings.touchy.add(outcome.blamed)
                    worker.end()
            tests = [test for test in tests if test not in outcome.passed]

    def examine(self, test: int) -> Standing:
        """Run the test on the original in a fresh JVM, once in each run."""
        with self._one_at_a_time:
            if test not in self._standings.examined:
                standing = self._in_fresh_jvm(test)
                if standing != Standing.SOUND and test not in self._standings.touchy:
                    self._standings.touchy.add(test)
                    standing = self._in_fresh_jvm(test)
                if standing == Standing.BROKEN:
                    self._standings.examined[test] = Standing.WITH_CLASS
                    with_class = self._in_fresh_jvm(test)
                    standing = Standing.WITH_CLASS if with_class in _PASSING_AT_FIRST else with_class
                self._standings.examined[test] = standing
            return self._standings.examined[test]

    def _in_fresh_jvm(self, test: int) -> Standing:
        with self._pool.fresh(self._coverage.tests[test].suite) as worker:
            passes = self._repeat(worker, test)
        if all(passes):
            return Standing.SOUND
        if not any(passes):
            return Standing.BROKEN
        return Standing.FLAKY if any(passes[1:]) else Standing.ONCE_PER_JVM

    def _repeat(self, worker: Worker, test: int) -> list[bool]:
        seconds = self._coverage.tests[test].seconds + self._coverage.run_of(test).set_up_seconds
        repeats = min(max(int(SECONDS_FOR_REPEATS / max(seconds, 1e-6)), FEWEST_REPEATS), MOST_REPEATS)
        return [self._trials.run(worker, [test]).is_green for _ in range(repeats) if worker.is_alive]


_PASSING_AT_FIRST = (Standing.SOUND, Standing.ONCE_PER_JVM)
