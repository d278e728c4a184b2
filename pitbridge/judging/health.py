"""What the run has learnt about tests that cannot simply be trusted."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from pitbridge.model.coverage import Coverage
from pitbridge.model.verdict import DETECTED, TestRecord, Verdict

# A suspect test must fail this many more times on the mutant, and pass this many times on the original. One that fails
# at random in 30% of its runs gets through that about once in 1,200 tries.
FAILURES_TO_PROVE, PASSES_TO_PROVE = 5, 3
# A test that has lapsed, but only rarely, need not repeat each kill `FAILURES_TO_PROVE` times. It repeats the failure
# until the probability of so many failures by chance is below this.
RISK_OF_A_FALSE_KILL = 0.001
# A test stays in the screen if it varies in less than this share of its runs, as where a few mutants fail it at random.
MOST_CHANCE_IN_THE_SCREEN = 0.15
# A lapse is a pass and a failure of one test on the same code. It takes this many before each of these steps.
LAPSES_TO_LEAVE_THE_SCREEN, LAPSES_TO_RUN_EXCLUSIVELY, LAPSES_TO_BE_FLAKY = 2, 2, 3


class TestHealth:
    """Safe across threads: facts are only ever added, and the lock guards what is read and then changed."""

    def __init__(self, coverage: Coverage) -> None:
        self._coverage, self._tests = coverage, coverage.tests
        self._lock = threading.Lock()
        self._record = TestRecord()
        # They passed when coverage was taken, and fail on the original under the build's conditions.
        self.broken: set[int] = set()
        # They fail on warm workers, or vary there, and are left to confirmation.
        self.unfit = {number for number, test in enumerate(coverage.tests) if test.failed_once}
        # They pass once in a class loader, and not a second time.
        self.need_new_loader: set[int] = set()
        # Classes in which a test fails without the steps before it.
        self.need_steps: set[int] = set()
        # Runs that have passed on the original in a new class loader.
        self.pass_in_new_loader: set[tuple[int, ...]] = set()
        # Groups in which a test was asked for by name and not found.
        self.found_only_whole: set[int] = set()
        # Tests that may clash with other JVMs over something that pitbridge cannot see, such as a database. While a
        # clean JVM runs one of them, no other tests run.
        self.exclusive: set[int] = set()
        # A test has varied, and was too slow to be looked into. So any killer may be flaky.
        self.is_wary = False
        self._looked_into: set[int] = set()
        self._strikes: Counter[int] = Counter()
        self._warm_passes: Counter[int] = Counter()
        self._warm_lapses: Counter[int] = Counter()
        self._clean_passes: Counter[int] = Counter()
        self._clean_lapses: Counter[int] = Counter()
        self._killers: set[int] = set()
        # By mutant, the killers that did not have to prove themselves.
        self._unproven_kills: dict[int, int] = {}

    @property
    def record(self) -> TestRecord:
        """The part that verdicts rest on, which is stored with them."""
        return self._record

    def learn(self, record: TestRecord) -> None:
        with self._lock:
            self._record |= record

    def mark_flaky(self, test: int) -> None:
        self.learn(TestRecord(flaky=frozenset([self._tests[test].full_name])))

    def can_kill(self, test: int) -> bool:
        flaky = self._record.flaky
        return test not in self.broken and not (flaky and self._tests[test].full_name in flaky)

    def has_killed(self, test: int) -> bool:
        return test in self._killers

    def strike(self, test: int) -> None:
        """Takes a test out of the screen, because it fails on the original even on a new warm worker.

        Finding that out is slow, so when it happens a second time in a class, the whole class is taken out.
        """
        whole = self._coverage.class_of(test)
        with self._lock:
            self._strikes[whole] += 1
            self.unfit.update(self._coverage.inside(whole if self._strikes[whole] > 1 else test))

    def note_warm_passes(self, tests: Iterable[int]) -> None:
        """On any code. Each pass shows that the test does not often fail by chance."""
        with self._lock:
            self._warm_passes.update(tests)

    def note_clean_passes(self, tests: Iterable[int]) -> None:
        with self._lock:
            self._clean_passes.update(tests)

    def note_warm_lapse(self, test: int) -> None:
        """It has both failed and passed on the same code in a warm worker."""
        with self._lock:
            self._warm_lapses[test] += 1
            is_frequent = self._chance_of_a_lapse(test, is_warm=True) > MOST_CHANCE_IN_THE_SCREEN
            if self._warm_lapses[test] >= LAPSES_TO_LEAVE_THE_SCREEN and is_frequent:
                self.unfit.add(test)

    def take_if_suspect(self, test: int) -> bool:
        """Whether the test has both passed and failed on the same code in a warm worker.

        It returns True only once for each test, so that only one thread checks the test for flakiness.
        """
        with self._lock:
            is_new = test in self._warm_lapses and test not in self._looked_into
            self._looked_into.update([test] * is_new)
            return is_new

    def note_clean_lapse(self, test: int) -> None:
        """The same in clean JVMs, where no earlier mutant can be to blame."""
        with self._lock:
            self._clean_lapses[test] += 1
        if self._clean_lapses[test] >= LAPSES_TO_RUN_EXCLUSIVELY:
            self.exclusive.add(test)
        if self._clean_lapses[test] >= LAPSES_TO_BE_FLAKY:
            self.mark_flaky(test)

    def is_steady(
        self, test: int, fails_on_mutant: Callable[[], bool], passes_on_original: Callable[[], bool], *, is_warm: bool
    ) -> bool:
        """A killer that is under suspicion must fail on the mutant, and pass on the original, time after time.

        Once it has, its record says how many failures are enough for a further kill.
        """
        if not self._must_prove(test):
            return True
        repeats = [fails_on_mutant] * FAILURES_TO_PROVE + [passes_on_original] * PASSES_TO_PROVE
        if self._tests[test].full_name in self._record.proven:
            # One failure has been seen already.
            failures = math.ceil(math.log(RISK_OF_A_FALSE_KILL, self._chance_of_a_lapse(test, is_warm))) - 1
            repeats = repeats if failures > FAILURES_TO_PROVE else [fails_on_mutant] * max(failures, 1)
        if is_steady := all(repeat() for repeat in repeats):
            self.mark_proven(test)
        return is_steady

    def mark_proven(self, test: int) -> None:
        if self._must_prove(test):
            self.learn(TestRecord(proven=frozenset([self._tests[test].full_name])))

    def note_kill(self, mutant: int, test: int) -> None:
        with self._lock:
            self._killers.add(test)
            if self._tests[test].full_name not in self._record.proven:
                self._unproven_kills[mutant] = test

    def take_revoked(self) -> list[int]:
        """Returns the mutants whose kills must be checked again, and forgets those kills.

        These are all unproven kills by a test that has since both passed and failed on the same code, and one kill by
        each other test that must now prove itself steady.
        """
        with self._lock:
            kills = self._unproven_kills
            one_each = {test: mutant for mutant, test in kills.items() if self._must_prove(test)}
            revoked = {*one_each.values(), *(mutant for mutant, test in kills.items() if self._has_lapsed(test))}
            for mutant in revoked:
                del kills[mutant]
            return sorted(revoked)

    def _chance_of_a_lapse(self, test: int, is_warm: bool) -> float:
        """By Laplace's rule of succession, which errs on the high side for a test that has run only a few times.

        A test may vary only in a cold JVM, so once it has varied in a clean one, only passes there speak for it there.
        """
        lapses = self._warm_lapses[test] + self._clean_lapses[test]
        passes = self._clean_passes if not is_warm and test in self._clean_lapses else self._warm_passes
        return (lapses + 1) / (lapses + passes[test] + 2)

    def _has_lapsed(self, test: int) -> bool:
        return test in self._warm_lapses or test in self._clean_lapses

    def _must_prove(self, test: int) -> bool:
        is_suspect = self.is_wary or bool(self._record.flaky) or self._tests[test].failed_once
        return self._has_lapsed(test) or (is_suspect and self._tests[test].full_name not in self._record.proven)


def kills_to_repeat(verdicts: Mapping[int, Verdict], record: TestRecord) -> list[int]:
    """Once a test is known to be flaky: all its kills, and one kill of each test that has not been proven steady."""
    if not record.flaky:
        return []
    kills = {mutant: each.killing_test for mutant, each in verdicts.items() if each.status in DETECTED}
    one_each = {killer: mutant for mutant, killer in kills.items() if killer and killer not in record.proven}
    return sorted({*one_each.values(), *(mutant for mutant, killer in kills.items() if killer in record.flaky)})
