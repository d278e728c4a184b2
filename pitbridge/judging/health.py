"""What the run has learnt about tests that cannot simply be trusted."""

import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from pitbridge.model.coverage import Coverage
from pitbridge.model.verdict import DETECTED, TestRecord, Verdict

# A test that fails three times in ten by chance gives this many more failures and passes once in 1,200 tries.
FAILURES_TO_PROVE, PASSES_TO_PROVE = 5, 3
# Where a kill needs no control, a test's 1st, 4th, 16th and so on get one all the same.
_CONTROLLED_KILLS = frozenset(4**power for power in range(16))


class TestHealth:
    """Safe across threads: facts are only ever added, and the lock guards what is read and then changed."""

    def __init__(self, coverage: Coverage) -> None:
        self._coverage, self._tests = coverage, coverage.tests
        self._lock = threading.Lock()
        self._record = TestRecord()
        # They passed when coverage was taken, and now fail whatever runs before them.
        self.broken: set[int] = set()
        # They have failed on the original, perhaps over a port or a database, so nothing else runs beside them.
        self.exclusive = {number for number, test in enumerate(coverage.tests) if test.failed_once}
        # They pass only after these other tests or groups.
        self.needs: dict[int, tuple[int, ...]] = {}
        # They pass only in a JVM that has not run them before.
        self.need_new_jvm: set[int] = set()
        # They fail on the original where static fields are restored and not made anew.
        self.need_new_loader: set[int] = set()
        # Holders whose snapshots are too large, or do not bring their digests back.
        self.unrestorable: set[int] = set()
        # Groups in which a test was asked for by name and not found.
        self.found_only_whole: set[int] = set()
        self.diagnosed: set[int] = set()
        self._diagnosing: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)
        self._repeated_failures: Counter[int] = Counter()
        self._repeated_passes: Counter[int] = Counter()
        self._concurrent_kills: dict[int, int] = {}
        self._uncontrolled_kills: dict[int, int] = {}
        self._clean_kills: Counter[Hashable] = Counter()
        self._killers: set[int] = set()
        self._rechecked: set[int] = set()

    @property
    def record(self) -> TestRecord:
        """The part that verdicts rest on, which is stored with them."""
        return self._record

    def learn(self, record: TestRecord) -> None:
        with self._lock:
            self._record |= record

    def diagnosing(self, test: int) -> threading.Lock:
        with self._lock:
            return self._diagnosing[test]

    def mark_flaky(self, test: int) -> None:
        self.learn(TestRecord(flaky=frozenset([self._tests[test].full_name])))

    def is_flaky(self, test: int) -> bool:
        return bool(self._record.flaky) and self._tests[test].full_name in self._record.flaky

    def can_kill(self, test: int) -> bool:
        return test not in self.broken and not self.is_flaky(test)

    def earliest_need(self, tests: Sequence[int]) -> int:
        """The first of the tests and groups, and of all that they need before them."""
        needs = list(self.needs.items())
        needed = (each for test, own in needs if self._coverage.runs_whole(tests, test) for each in own)
        return min([*tests, *needed], key=self._coverage.first_in.__getitem__)

    def has_killed(self, test: int) -> bool:
        return test in self._killers

    def must_prove(self, test: int) -> bool:
        """Whether its kills need repeating: if any test is flaky, or if this one has failed on the original."""
        is_suspect = bool(self._record.flaky) or test in self.exclusive
        return is_suspect and self._tests[test].full_name not in self._record.proven

    def repeats_needed(self, test: int) -> tuple[int, int]:
        """How many more failures on a mutant, and passes on the original, prove that the test does not vary."""
        return FAILURES_TO_PROVE - self._repeated_failures[test], PASSES_TO_PROVE - self._repeated_passes[test]

    def note_repeat(self, test: int, *, failed: bool) -> None:
        with self._lock:
            (self._repeated_failures if failed else self._repeated_passes)[test] += 1

    def mark_proven(self, test: int) -> None:
        self.learn(TestRecord(proven=frozenset([self._tests[test].full_name])))

    def note_kill(self, mutant: int, test: int, *, concurrent: bool) -> None:
        """A kill is `concurrent` if other tests may have been running beside it."""
        with self._lock:
            self._killers.add(test)
            if concurrent:
                self._concurrent_kills[mutant] = test

    def is_control_due(self, run: Hashable) -> bool:
        """For a run that needs none, as far as is known. Ever fewer of its kills get one, in case that is wrong."""
        count = self._clean_kills[run] + 1
        return count in _CONTROLLED_KILLS

    def note_clean_kill(self, run: Hashable, mutant: int, test: int, *, controlled: bool) -> None:
        with self._lock:
            self._clean_kills[run] += 1
            if not controlled:
                self._uncontrolled_kills[mutant] = test

    def take_new_killers(self) -> list[int]:
        with self._lock:
            new = self._killers - self._rechecked - self.diagnosed
            self._rechecked |= new
            return sorted(new)

    def take_revoked(self) -> list[int]:
        """Mutants whose killer has since failed on the original, if it ran beside other tests or had no control."""
        with self._lock:
            suspects = self.diagnosed | self.need_new_loader
            revoked = {mutant for mutant, test in self._concurrent_kills.items() if test in self.exclusive}
            revoked.update(mutant for mutant, test in self._uncontrolled_kills.items() if test in suspects)
            for mutant in revoked:
                self._concurrent_kills.pop(mutant, None)
                self._uncontrolled_kills.pop(mutant, None)
            return sorted(revoked)


def kills_to_repeat(verdicts: Mapping[int, Verdict], record: TestRecord) -> list[int]:
    """Once a test is known to be flaky: all its kills, and one kill of each test that has not been proven steady."""
    if not record.flaky:
        return []
    kills = {mutant: each.killing_test for mutant, each in verdicts.items() if each.status in DETECTED}
    one_each = {killer: mutant for mutant, killer in kills.items() if killer not in record.proven}
    return sorted({*one_each.values(), *(mutant for mutant, killer in kills.items() if killer in record.flaky)})
