"""Gives a worker the static state that the build has at some place in its order, without running what comes before.

A worker learns each such state once, by running the tests that lead to it on the original and keeping snapshots.
"""

from collections.abc import Sequence

from pitbridge.judging.kills import require_alive
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.sequences import learn_of_lost_tests, with_prerequisites, without_floods
from pitbridge.judging.ways import NeedsNewLoader, Way
from pitbridge.judging.workers import Worker, Workers
from pitbridge.model.coverage import JVM_DEFAULTS
from pitbridge.model.trial import History


class BuildStates:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._coverage, self._scope = runner, runner.coverage, runner.scope

    def unknown_before(self, history: History, tests: Sequence[int]) -> list[int]:
        """What must still run on the original, for the worker to know the state in which the tests start."""
        writers = [
            writer for holder, writer in self._last_writers(tests) if not self._is_known(history, writer, holder)
        ]
        if not writers:
            return []
        if not all(map(self._runner.health.can_kill, writers)):
            raise NeedsNewLoader
        sequence = without_floods(self._runner, with_prerequisites(self._runner, writers))
        if all(self._coverage.tests[each].writes.keys() == {JVM_DEFAULTS} for each in writers):
            # A test that sets a property seldom builds on a long step before it. If it does, its failure shows that.
            sequence = [each for each in sequence if each not in self._runner.tier.long or self._scope.has_writer(each)]
        unknown = (
            test
            for test in sequence
            for each in self._coverage.inside(test)
            if not all(self._is_known(history, each, holder) for holder in self._coverage.tests[each].writes)
        )
        rest = sequence[sequence.index(next(unknown)) :]
        start = self._scope.start_for(self._runner.health.earliest_need(rest))
        return [test for test in sequence if test >= start]

    def environment(self, workers: Workers, worker: Worker, tests: Sequence[int]) -> Environment:
        """Each run there starts in the state that the build has before the tests."""
        while unknown := self.unknown_before(worker.history, tests):
            self.record(self._known_start(workers, worker, unknown), unknown)
        return self._known_start(workers, worker, tests)

    def record(self, environment: Environment, tests: list[int]) -> None:
        """Runs the tests on the original, and keeps what they leave."""
        assert environment.worker is not None
        coverage, recorded = self._coverage, environment.worker.history.recorded
        self.require_restorable(tests)
        outcome = self._runner.run(environment, tests, keep_state=True)
        require_alive(environment)
        if learn_of_lost_tests(self._runner, outcome, tests):
            return
        for test, result in outcome.passed.items():
            if coverage.runs_whole(tests, test) and (outcome.failed is None or test < outcome.failed):
                recorded.setdefault(test, (result.writes, result.kept))
        writers = (each for test in tests for each in coverage.inside(test) if coverage.tests[each].writes)
        if lost := [each for each in writers if each not in recorded][:1]:
            raise NeedsNewLoader(lost[0])

    def is_restorable(self, tests: Sequence[int]) -> bool:
        return not any(self._coverage.runs_whole(tests, each) for each in list(self._runner.health.need_new_loader))

    def require_restorable(self, tests: Sequence[int]) -> None:
        if not self.is_restorable(tests):
            raise NeedsNewLoader

    def _known_start(self, workers: Workers, worker: Worker, tests: Sequence[int]) -> Environment:
        start = dict.fromkeys(self._scope.changing_holders(tests), 0)
        for holder, writer in self._last_writers(tests):
            start[holder] = self._digest_after(worker.history, writer, holder)
        return Environment(Way.RESTORED, workers, worker, start=start)

    def _last_writers(self, tests: Sequence[int]) -> list[tuple[int, int]]:
        place = self._scope.start_for(tests[0])
        writers = ((each, self._last_writer(each, place)) for each in self._scope.changing_holders(tests))
        return [(holder, writer) for holder, writer in writers if writer is not None]

    def _last_writer(self, holder: int, place: int) -> int | None:
        earlier = reversed(self._scope.earlier_writers(holder, place))
        return next((each for each in earlier if each not in self._scope.floods), None)

    def _is_known(self, history: History, writer: int, holder: int) -> bool:
        if writer in history.recorded or holder == JVM_DEFAULTS:
            # Coverage has only the change that a test made to the defaults.
            return writer in history.recorded
        # A group's own digest may be that of its set-up, which its tests have changed since.
        tests = self._coverage.tests
        is_last = not any(holder in tests[each].writes for each in self._coverage.inside(writer)[:-1])
        return is_last and history.can_restore(holder, tests[writer].writes[holder])

    def _digest_after(self, history: History, writer: int, holder: int) -> int:
        if writer not in history.recorded:
            return self._coverage.tests[writer].writes[holder]
        writes, kept = history.recorded[writer]
        if holder in kept:
            return kept[holder]
        earlier = self._last_writer(holder, writer)
        if holder in writes or (earlier is not None and not self._is_known(history, earlier, holder)):
            raise NeedsNewLoader
        return 0 if earlier is None else self._digest_after(history, earlier, holder)
