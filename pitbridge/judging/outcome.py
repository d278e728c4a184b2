"""What a reply shows: which tests were seen to pass, where mutants took effect, and which test failed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pitbridge.model.bitsets import bits
from pitbridge.model.coverage import Coverage
from pitbridge.model.hits import infected_mutants
from pitbridge.model.trial import SIGNS_OF_A_TIME_LIMIT, Ending, Reply, Result

_SIGNS_OF_A_LIMIT = (*SIGNS_OF_A_TIME_LIMIT, "StackOverflowError", "OutOfMemoryError")


@dataclass
class Outcome:
    ending: Ending = Ending.FINISHED
    # The test or group that the first failure is put down to, and that failure's text.
    failed: int | None = None
    failure: str = ""
    # Those that were seen to run and to pass. A group is here even if only some of its tests were asked for.
    passed: dict[int, Result] = field(default_factory=dict)
    # Those whose failure does not count.
    excused: set[int] = field(default_factory=set)
    # Those whose failure would count, had the run not been asked to go on past them.
    tolerated: set[int] = field(default_factory=set)
    # For each mutant, the tests and groups in which it gave another value or took another branch.
    effects: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    # A mutant took effect in a static initialiser, which does not run again in that class loader.
    infected_initialiser: bool = False
    # The project's classes came from another class loader than the libraries.
    in_new_loader: bool = False
    # One bit for each method that ran.
    entered: int = 0
    # Of single tests and of whole classes, whether they passed or not.
    seconds: dict[int, float] = field(default_factory=dict)
    digests: Mapping[int, int] = field(default_factory=dict)
    changed_files: Sequence[str] = ()

    @property
    def all_passed(self) -> bool:
        return self.failed is None

    @property
    def met_a_limit(self) -> bool:
        """Whether the run reached a limit of time, stack or memory. That can depend on how the JVM is set up."""
        ran_out = self.ending in (Ending.SLOW, Ending.STALLED, Ending.OVERDUE, Ending.OUT_OF_MEMORY)
        return ran_out or any(sign in self.failure for sign in _SIGNS_OF_A_LIMIT)

    def passed_in_full(self, asked: Sequence[int]) -> set[int]:
        """Without the groups of which only some tests may have run."""
        singles = [test for test, result in self.passed.items() if result.sharing is None]
        return {*singles, *(asked if self.all_passed else ())}

    def unseen(self, tests: Sequence[int]) -> list[int]:
        return [test for test in tests if test not in self.passed and test not in self.excused]


class OutcomeReader:
    def __init__(
        self,
        coverage: Coverage,
        tests: Sequence[int],
        counts: Callable[[int], bool],
        tolerates: Callable[[int], bool] = lambda _: False,
    ) -> None:
        """`tests` are those that were asked for, in their order. `counts` says whether a test's failure does."""
        self._coverage, self._tests, self._counts, self._tolerates = coverage, tests, counts, tolerates
        self._suite = coverage.tests[tests[0]].suite
        self._outcome = Outcome()

    def add(self, result: Result) -> bool:
        """Returns whether anything has failed so far."""
        outcome = self._outcome
        known = self._number(result.test_class, result.name)
        number = self._group_around(result) if known is None else known
        outcome.entered |= bits(result.entered)
        outcome.infected_initialiser |= bool(result.infected_initialisers)
        for mutant in infected_mutants(result.hits):
            outcome.effects[mutant].add(number)
        if known is not None and (result.sharing is None or not result.name):
            outcome.seconds[known] = outcome.seconds.get(known, 0) + result.seconds
        if not result.failure:
            if known is not None:
                outcome.passed[known] = result
        elif self._is_excused(result, number, is_known=known is not None):
            outcome.excused.add(number)
        elif self._tolerates(number):
            outcome.tolerated.add(number)
        elif outcome.failed is None:
            outcome.failed, outcome.failure = self._blamed(number, known is not None), result.failure
        return outcome.failed is not None

    def finish(self, reply: Reply) -> Outcome:
        outcome = self._outcome
        outcome.digests, outcome.changed_files = reply.digests, reply.changed_files
        if reply.ending != Ending.FINISHED:
            outcome.ending = reply.ending
            outcome.failed = self._running(reply) if outcome.failed is None else outcome.failed
        return outcome

    def _number(self, test_class: str, name: str) -> int | None:
        return self._coverage.numbers.get((self._suite, test_class, name or test_class))

    def _group_around(self, result: Result) -> int:
        """For a test whose name varies, or that only a mutant produces."""
        group = self._number(result.test_class, result.group)
        return self._coverage.numbers[self._suite, result.test_class, result.test_class] if group is None else group

    def _is_excused(self, result: Result, number: int, is_known: bool) -> bool:
        coverage = self._coverage
        if result.full_name in coverage.run_of(number).failures or not self._counts(number):
            return True
        # A group's last check may fail only because some of its tests were left out, and the build never does that.
        is_partial = is_known and not coverage.runs_whole(self._tests, number)
        return is_partial and any(each in self._outcome.passed for each in coverage.inside(number))

    def _blamed(self, number: int, is_known: bool) -> int:
        """What to run again to see the same failure. Any one test of a group sets off the group's set-up."""
        if not is_known or self._coverage.runs_whole(self._tests, number):
            return number
        return next((test for test in self._tests if test in self._coverage.inside(number)), number)

    def _running(self, reply: Reply) -> int:
        if not reply.last_class:
            return next(iter(self._outcome.unseen(self._tests)), self._tests[-1])
        return self._blamed(self._coverage.number_of(self._suite, reply.last_class, reply.long_test), is_known=True)
