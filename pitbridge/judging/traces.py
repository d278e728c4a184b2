"""A *trace* is a static field that a mutant leaves otherwise than the original does. Later tests can see it."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from pitbridge.judging.build_states import BuildStates
from pitbridge.judging.kills import require_alive
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.model.coverage import JVM_DEFAULTS
from pitbridge.model.trial import Result

# While a trace lasts, each further run takes in this many times as many tests.
GROWTH = 4


class Trace(NamedTuple):
    holder: int
    # Places in the build's order. It ends where a test leaves the holder as on the original again.
    start: int
    end: float = math.inf


class Traces:
    def __init__(self, runner: Runner, states: BuildStates) -> None:
        self._runner, self._states = runner, states
        self._coverage, self._scope = runner.coverage, runner.scope
        # Running their readers costs less than finding out whether they left a trace.
        long = (test for test in runner.tier.long if not runner.coverage.tests[test].is_group)
        self._long_writers = {test for test in long if runner.coverage.tests[test].writes} | runner.scope.floods

    def left_by(self, environment: Environment, piece: list[int], outcome: Outcome) -> list[Trace]:
        assert environment.worker is not None
        tests, recorded = self._coverage.tests, environment.worker.history.recorded
        writers = {test: each for test, each in outcome.passed.items() if each.writes or tests[test].writes}
        differing = (test for test, each in writers.items() if each.writes != tests[test].writes)
        is_short = self._runner.tier.long.isdisjoint(outcome.passed) and self._scope.floods.isdisjoint(outcome.passed)
        if is_short and any(test not in recorded and self._coverage.runs_whole(piece, test) for test in differing):
            # Coverage is not always the one to compare with, as when a library sets a property only once in a JVM.
            self._states.record(environment, piece)
        defaults = {} if is_short else self._usual_changes_to_defaults(environment, writers)
        traces, starts = [], dict[int, int]()
        for test, result in writers.items():
            usual = recorded[test][0] if test in recorded else tests[test].writes
            for holder in {*result.writes, *usual}:
                if holder == JVM_DEFAULTS and result.writes.get(holder, 0) == defaults.get(test):
                    continue
                if result.writes.get(holder) != usual.get(holder):
                    starts[holder] = min(starts.get(holder, test), self._coverage.first_in[test])
                elif holder in starts and holder != JVM_DEFAULTS and not tests[test].is_group:
                    traces.append(Trace(holder, starts.pop(holder), test))
        return traces + [Trace(holder, start) for holder, start in starts.items()]

    def readers(self, piece: list[int], traces: list[Trace]) -> set[int]:
        """Of a trace that lasts, only the next few, since a later test may well overwrite it."""
        found: set[int] = set()
        more = GROWTH * len(self._coverage.singles(piece))
        for holder, start, end in traces:
            readers = self._readers(holder, start)
            count = bisect_right(readers, min(end, piece[-1])) + (more if end > piece[-1] else 0)
            found.update(map(self._scope.whole_group, readers[:count]))
        return found

    def likely_readers(self, piece: list[int]) -> set[int]:
        """All that could see a trace of its long tests, where that is cheaper than to run one of those twice."""
        found: set[int] = set()
        for test in (each for each in self._long_writers if self._coverage.runs_whole(piece, each)):
            readers = {each for holder in self._coverage.tests[test].writes for each in self._readers(holder, test)}
            # No digest shows that a flood left no trace.
            if test in self._scope.floods or self._seconds(readers - {test}) <= self._seconds({test}):
                found.update(map(self._scope.whole_group, readers))
        return found

    def _usual_changes_to_defaults(self, environment: Environment, writers: Mapping[int, Result]) -> dict[int, int]:
        """Setting a property that is set changes nothing, and coverage may have run the first setter in another JVM.

        So the short tests that change the defaults run on the original, without the long ones between them.
        """
        tests = self._coverage.tests
        own = [test for test in writers if JVM_DEFAULTS in tests[test].writes and test not in self._runner.tier.long]
        if all(writers[test].writes.get(JVM_DEFAULTS) == tests[test].writes[JVM_DEFAULTS] for test in own):
            return {}
        passed = self._runner.run(environment, self._scope.outermost(own)).passed
        require_alive(environment)
        return {test: passed[test].writes.get(JVM_DEFAULTS, 0) for test in own if test in passed}

    def _seconds(self, tests: set[int]) -> float:
        return sum(self._coverage.tests[test].seconds for test in self._coverage.singles(list(tests)) if test in tests)

    def _readers(self, holder: int, start: int) -> list[int]:
        readers = self._scope.readers(holder, start, self._coverage.tests[start].suite)
        return list(filter(self._runner.health.can_kill, readers))
