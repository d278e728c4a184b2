"""How far an effect reaches: which tests can see it, and what must run before a test for it to run as in the build."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from pitbridge.model.bitsets import bits, bits_of, members, union
from pitbridge.model.coverage import JVM_DEFAULTS, Coverage, Sharing


@dataclass(frozen=True)
class Reach:
    """The static state into which a mutant's effect may go, as far as coverage shows."""

    # The holders whose initialisers it infects.
    initialised: int
    # The tests and groups that it infects, and that change static state.
    writers: frozenset[int]
    # For each holder that those change, where in the build's order the first of them starts.
    written_from: Mapping[int, int]

    def with_writes(self, tests: Iterable[int], holders: Iterable[int], start: int) -> "Reach":
        """For tests that change these holders only on the mutant."""
        starts = {holder: min(self.written_from.get(holder, start), start) for holder in holders}
        return Reach(self.initialised, self.writers.union(tests), {**self.written_from, **starts})


class Scope:
    def __init__(self, coverage: Coverage) -> None:
        self._coverage = coverage
        self._writers: defaultdict[int, list[int]] = defaultdict(list)
        self._initialisers: defaultdict[int, int] = defaultdict(int)
        self._first_of_suite: dict[int, int] = {}
        for number, test in enumerate(coverage.tests):
            self._first_of_suite.setdefault(test.suite, number)
            for holder in test.writes:
                self._writers[holder].append(number)
            for holder, mutant in test.infected_initialisers:
                self._initialisers[mutant] |= 1 << holder
        # A context sets system properties for its own use, and takes seconds to start.
        self._writers[JVM_DEFAULTS] = [each for each in self._writers[JVM_DEFAULTS] if not self.in_context(each)]
        self._changing = bits_of(holder for holder, writers in self._writers.items() if writers)
        self.reads = cache(lambda test: self._gathered(test, lambda each: coverage.tests[each].reads))
        self.footprint = cache(lambda test: self._gathered(test, lambda each: coverage.tests[each].entered))
        self.whole_group = cache(self._whole_group)
        self.floods = {number for number, test in enumerate(coverage.tests) if test.floods and not test.is_group}
        # What a warm context has put there would not come back after a restore.
        self.held_by_contexts = {
            holder for holder, writers in self._writers.items() if any(map(self.in_context, writers))
        }
        self._expected = cache(self._expected_state)
        self._readers = cache(self._readers_of)

    def reach(self, mutant: int, infecting: Iterable[int]) -> Reach:
        writers = sorted(test for test in infecting if self._coverage.tests[test].writes)
        written_from: dict[int, int] = {}
        for writer in writers:
            for holder in self._coverage.tests[writer].writes:
                start = self._coverage.first_in[writer]
                written_from[holder] = min(written_from.get(holder, start), start)
        return Reach(self._initialisers.get(mutant, 0), frozenset(writers), written_from)

    def is_exposed(self, test: int, reach: Reach) -> bool:
        """Whether the mutant's effect may come to the test from static state, or go from the test into it."""
        reads = self.reads(test)
        if reads & reach.initialised:
            return True
        return bool(reach.writers) and (
            not reach.writers.isdisjoint(self.running_with(test))
            or any(reads >> holder & 1 and start <= test for holder, start in reach.written_from.items())
        )

    def finds_builds_state(self, test: int, state: Mapping[int, int]) -> bool:
        """Whether all that the test reads is, in a worker with these digests, as the test finds it in the build."""
        return all(state.get(holder, 0) in digests for holder, digests in self._expected(test).items())

    def has_writer(self, test: int) -> bool:
        return any(self._coverage.tests[each].writes for each in self._coverage.inside(test))

    def depends_on_order(self, test: int) -> bool:
        return bool(self.reads(test) & self._changing or self.steps_before(test))

    def changing_holders(self, tests: Iterable[int]) -> list[int]:
        """Those that the tests use, and that any test changes. Every test uses the JVM's defaults."""
        return list(members(union([1 << JVM_DEFAULTS, *map(self.reads, tests)]) & self._changing))

    def expected_state(self, test: int) -> Mapping[int, set[int]]:
        """For each changing holder that the test uses, the digests with which it runs as in the build."""
        return self._expected(test)

    def start_for(self, test: int) -> int:
        """The last place before it at which a run can begin: not inside a group whose set-up or steps leave state."""
        tests, groups = self._coverage.tests, self._coverage.groups_around(test)
        keeping = [each for each in groups if tests[each].writes or tests[each].sharing == Sharing.STEPS]
        return self._coverage.first_in[[test, *keeping][-1]]

    def is_filled_once(self, holder: int) -> bool:
        """Whether the tests fill it at most once, so that a worker in which a mutant changed it never recovers."""
        return holder != JVM_DEFAULTS and len(self._writers.get(holder, ())) < 2

    def in_context(self, test: int) -> bool:
        return self._coverage.tests[self._coverage.class_of(test)].sharing == Sharing.CONTEXT

    def readers(self, holder: int, start: int, suite: int) -> list[int]:
        """The tests and groups from `start` on that can see the holder. Every test can see the JVM's defaults."""
        return [test for test in self._readers(holder) if test >= start and self._coverage.tests[test].suite == suite]

    def classes(self, suite: int) -> list[int]:
        return self.readers(JVM_DEFAULTS, 0, suite)

    def earlier_writers(self, holder: int, test: int) -> list[int]:
        suite, writers = self._coverage.tests[test].suite, self._writers.get(holder, [])
        return writers[bisect_left(writers, self._first_of_suite[suite]) : bisect_left(writers, test)]

    def file_readers(self, tests: Iterable[int]) -> list[int]:
        """The classes that read a file which the class of one of the tests has written by then, and those classes."""
        coverage, found = self._coverage, set()
        for writer in {coverage.class_of(test) for test in tests if coverage.run_of(test).resources}:
            resources = set(coverage.run_of(writer).resources)
            later = (each for each in self.classes(coverage.tests[writer].suite) if each >= writer)
            if readers := [
                each for each in later if not resources.isdisjoint(coverage.run_of(each).files_read.values())
            ]:
                found |= {writer, *readers}
        return sorted(found)

    def steps_before(self, test: int) -> list[int]:
        """The tests that it may build on, because they share an object with it."""
        coverage = self._coverage
        groups = [each for each in coverage.groups_around(test) if coverage.tests[each].sharing == Sharing.STEPS]
        earlier = range(coverage.first_in[groups[-1]], coverage.first_in[test]) if groups else ()
        return [each for each in earlier if coverage.first_in[each] == each]

    def prerequisites(self, tests: Collection[int], needs: Mapping[int, tuple[int, ...]]) -> list[int]:
        """All else that the build runs before the tests and that can affect them, the nearest first."""
        found, pending = set(tests), sorted(tests)
        # Up to where the writers of each holder, and the steps of each class, have been taken.
        writers_taken: dict[int, int] = {}
        steps_taken: dict[int, int] = {}
        while pending:
            test = pending.pop()
            earlier = list(needs.get(test, ()))
            if steps_taken.get(group := self._coverage.group_of[test], 0) < test:
                earlier += self.steps_before(test)
                steps_taken[group] = test
            for holder in self.changing_holders([test]):
                if writers_taken.get(holder, 0) < test:
                    earlier += self.earlier_writers(holder, test)
                    writers_taken[holder] = test
            pending += sorted(set(earlier) - found)
            found.update(earlier)
        return sorted(found.difference(tests), reverse=True)

    def outermost(self, tests: Iterable[int]) -> list[int]:
        """In the build's order, without those that run anyway as part of another."""
        kept: list[int] = []
        for test in sorted(set(tests), reverse=True):
            if not kept or test < self._coverage.first_in[kept[-1]]:
                kept.append(test)
        return kept[::-1]

    def up_to(self, failed: int, sequence: Sequence[int]) -> list[int]:
        """The start of a sequence, as far as a test or group in it that failed. That comes last."""
        coverage = self._coverage
        start = [test for test in sequence if coverage.first_in[test] <= failed]
        around = [test for test in start if test != failed and failed in coverage.inside(test)]
        earlier = [each for each in coverage.singles(around) if each < coverage.first_in[failed]]
        return self.outermost([*(test for test in start if test not in around), *earlier, failed])

    def _whole_group(self, test: int) -> int:
        """What must run in one piece before a mutant that infects the test has survived it."""
        tests = self._coverage.tests
        sharing = [each for each in self._coverage.groups_around(test) if tests[each].sharing != Sharing.NOTHING]
        return sharing[-1] if sharing else test

    def running_with(self, test: int) -> list[int]:
        return [*self._coverage.inside(test), *self._coverage.groups_around(test)]

    def _gathered(self, test: int, own: Callable[[int], bytes]) -> int:
        return union(bits(own(each)) for each in self.running_with(test))

    def _expected_state(self, test: int) -> dict[int, set[int]]:
        coverage, expected = self._coverage, {}
        groups = coverage.groups_around(test)
        for holder in members(self.reads(test) & self._changing):
            earlier = self.earlier_writers(holder, coverage.first_in[test])
            digests = {coverage.tests[earlier[-1]].writes[holder] if earlier else 0}
            for group in (each for each in [test, *groups] if holder in coverage.tests[each].writes):
                # The set-up runs again, over its own last values. That loses what the tests in between did.
                is_changed_since = bool(earlier) and earlier[-1] >= coverage.first_in[group]
                if coverage.tests[group].is_group:
                    digests = set() if is_changed_since else digests | {coverage.tests[group].writes[holder]}
            expected[holder] = digests
        return expected

    def _readers_of(self, holder: int) -> list[int]:
        tests = enumerate(self._coverage.tests)
        if holder == JVM_DEFAULTS:
            return [number for number, test in tests if test.name == test.test_class]
        return [number for number, test in tests if bits(test.reads) >> holder & 1]
