"""The state in which the build runs each test, as far as coverage shows it: the JVM's defaults and static fields.

It serves only to check a kill. No survivor's verdict rests on it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from pitbridge.model.bitsets import bits, bits_of, members, union
from pitbridge.model.coverage import Coverage, Sharing

# A holder that more tests change than this is a cache, a buffer or a counter, which tests take as they find it.
MOST_WRITERS_OF_A_SETTING = 20


class BuildState:
    def __init__(self, coverage: Coverage) -> None:
        self._coverage = coverage
        self._writers: defaultdict[int, list[int]] = defaultdict(list)
        self._initialisers: defaultdict[int, int] = defaultdict(int)
        # For each test: where its JVM began, and how the tests since then have changed the defaults.
        self._jvm_starts: list[int] = []
        self._defaults: list[Mapping[str, str]] = []
        jvm, start, defaults = None, 0, dict[str, str]()
        for number, test in enumerate(coverage.tests):
            if jvm != (jvm := (test.suite, coverage.run_of(number).fork)):
                start, defaults = number, {}
            self._jvm_starts.append(start)
            self._defaults.append(defaults)
            defaults = defaults | test.defaults if test.defaults else defaults
            for holder in test.writes:
                self._writers[holder].append(number)
            for holder, mutant in test.infected_initialisers:
                self._initialisers[mutant] |= 1 << holder
        self._changing = bits_of(self._writers)
        self._scratch = bits_of(each for each, own in self._writers.items() if len(own) > MOST_WRITERS_OF_A_SETTING)
        self._readers = cache(
            lambda holders: [n for n, test in enumerate(coverage.tests) if bits(test.reads) & holders]
        )
        self.reads = cache(lambda test: union(bits(coverage.tests[each].reads) for each in coverage.running_with(test)))

    def defaults_before(self, test: int) -> Mapping[str, str]:
        return self._defaults[self._coverage.first_in[test]]

    def initialised_by(self, mutant: int) -> int:
        """One bit for each holder whose initialiser the mutant infects."""
        return self._initialisers.get(mutant, 0)

    def settings_written_by(self, tests: Iterable[int]) -> int:
        """One bit for each holder that they change, and that few other tests do."""
        return bits_of(holder for test in tests for holder in self._coverage.tests[test].writes) & ~self._scratch

    def readers(self, holders: int, suite: int) -> list[int]:
        return [each for each in self._readers(holders) if self._coverage.tests[each].suite == suite]

    def settings_read_by(self, tests: Sequence[int]) -> int:
        """One bit for each holder that the tests use, and whose value may matter to them."""
        return union(map(self.reads, tests)) & ~self._scratch

    def scratch_read_by(self, test: int) -> int:
        return self.reads(test) & self._scratch

    def earlier_writers(self, holders: int, test: int) -> list[int]:
        """The tests and groups that change any of the holders before the test begins in its JVM."""
        found: set[int] = set()
        for writers in map(self._writers.__getitem__, members(holders & self._changing)):
            start, end = self._jvm_starts[test], self._coverage.first_in[test]
            found.update(writers[bisect_left(writers, start) : bisect_left(writers, end)])
        return sorted(found)

    def differing(self, tests: Sequence[int], digests: Mapping[int, int]) -> int:
        """One bit for each holder of `settings_read_by(tests)` whose digest is not the build's before these tests.

        Even what these tests leave themselves will not do. The mutant may fill a cache that is full by now, or fail to
        clear what the build never had.
        """
        coverage, differing = self._coverage, 0
        for holder in members(self.settings_read_by(tests) & (self._changing | bits_of(filter(digests.get, digests)))):
            earlier = self.earlier_writers(1 << holder, tests[0])
            before = coverage.tests[earlier[-1]].writes[holder] if earlier else 0
            differing |= (digests.get(holder, 0) != before) << holder
        return differing

    def never_change(self, holders: int) -> int:
        return holders & ~self._changing

    def steps_before(self, test: int) -> list[int]:
        """The tests that it may build on, because they share an object or a stated order with it."""
        coverage = self._coverage
        groups = [each for each in coverage.groups_around(test) if coverage.tests[each].sharing == Sharing.STEPS]
        earlier = range(coverage.first_in[groups[-1]], coverage.first_in[test]) if groups else ()
        return [each for each in earlier if coverage.first_in[each] == each]

    def prerequisites(self, test: int) -> list[int]:
        """All that the test is known to build on."""
        return sorted({*self.steps_before(test), *self.earlier_writers(self.reads(test), test)})
