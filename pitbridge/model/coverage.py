"""What each test did on the original code, arranged by mutant.

Code is credited to the scope that ran it. That is a single test, or a *group*: a test class, a nested class, a
parameterised test or a test factory. A group's own code, such as its set-up, can affect every test inside it.

A *holder* is a class with static fields, known by its number. What a test writes there outlives its class.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from pitbridge.model.bitsets import bits, union
from pitbridge.model.hits import Hits

NO_GROUP = -1
# A test that takes long but makes few turns is waiting, and no compiler helps with that.
LONG_SECONDS, LONG_TURNS = 0.2, 50_000
# The optimising compiler slows a JVM's first seconds, which this much computing makes up for.
SECONDS_WORTH_OPTIMISING = 4.0


class Sharing(StrEnum):
    """What the tests of a group can share besides static fields, as Sharing.java finds it."""

    NOTHING = "NOTHING"
    # A runner, an extension, a provider or a hook, which may also check something after the last test.
    SET_UP = "SET_UP"
    # An object or a stated order, so that one test can build on the one before.
    STEPS = "STEPS"
    # An application context, which its framework keeps for as long as the JVM lives.
    CONTEXT = "CONTEXT"


class Test(Struct, array_like=True):
    """A test or a group. The group that is a whole class has the class's name."""

    suite: int
    test_class: str
    name: str
    # For a group, these two include its tests. Nothing else does.
    seconds: float
    # Calls and loop turns.
    turns: int
    # As `encode_hits` gives them.
    hits: bytes
    # One bit for each method of the project that ran, and for each class among the tests.
    entered: bytes = b""
    # It failed here, and then passed in a clean JVM.
    failed_once: bool = False
    # The name of the group around it.
    group: str = ""
    # None for a single test.
    sharing: Sharing | None = None
    # One bit for each holder whose fields it may have used.
    reads: bytes = b""
    # For each holder whose state it changed, a digest of what it left. 0 is the state before any test.
    writes: dict[int, int] = {}
    # Pairs of a holder whose initialiser ran here, and a mutant that infects this initialiser.
    infected_initialisers: list[tuple[int, int]] = []
    # Stored tests are arrays, and older ones have a flag in this place.
    unused: bool = False
    # How it changed the system properties, the locale and the time zone, as JvmDefaults.java names them.
    defaults: dict[str, str] = {}
    # Its class changes files of the project, and it was seen to use none of those.
    leaves_files_alone: bool = False

    @property
    def full_name(self) -> str:
        """As PIT spells it."""
        return self.name if self.name == self.test_class else f"{self.test_class}.{self.name}"

    @property
    def is_group(self) -> bool:
        return self.sharing is not None


# These fields were released under other names.
class ClassRun(Struct, rename={"resources": "claims", "shares_outside": "claims_outside"}):
    """One run of a test class. `tests` are those that passed, in their order, each group after its last test."""

    suite: int
    test_class: str
    tests: list[Test]
    # The failure of each test that did not pass, by its full name.
    failures: dict[str, str] = {}
    # The longest stretch between two tests, which a test that runs singly may have to repeat.
    set_up_seconds: float = 0.0
    set_up_turns: int = 0
    # One bit for each method that a static initialiser called.
    initialising: bytes = b""
    # Up to the end of its first test, which includes whatever the JVM did here once, such as starting a context.
    opening_seconds: float = 0.0
    opening_turns: int = 0
    # The ids of the files that it changes and the ports that it opens, as `resource_id` gives them.
    resources: list[int] = []
    # One of them is a port, or a file outside the project.
    shares_outside: bool = False
    # One bit for each holder that it may have used, in failed tests too, and for each whose initialiser ran here.
    reads: bytes = b""
    initialised: bytes = b""
    # The digests of the holders that it reads as it found them, and of those that it changed as it left them.
    state_found: dict[int, int] = {}
    state_left: dict[int, int] = {}
    # The files that it looks at, from the project's folder, each with its resource id.
    files_read: dict[str, int] = {}
    # Programs that it starts, in which no mutant can be switched on.
    programs: list[str] = []
    # On the JUnit Platform, the id of the engine that runs it.
    engine: str = ""
    # The project's classes whose methods were looked up by reflection. A library does that once, and keeps the result.
    reflected: list[str] = []
    # The files that it changes: from the project's folder, or absolute where they lie outside.
    files_changed: list[str] = []
    # Which of its suite's JVMs runs it.
    fork: int = 0

    @property
    def footprint(self) -> int:
        return union(bits(test.entered) for test in self.tests)


class Coverage:
    """Tests and groups are known by their places in `tests`, which has them in the order of the build."""

    def __init__(self, runs: list[ClassRun], mutant_count: int) -> None:
        self.runs = runs
        self.tests = [test for run in runs for test in run.tests]
        self.run_of_test = np.repeat(np.arange(len(runs)), [len(run.tests) for run in runs]).astype(np.int64)
        self.hits = Hits.decode(*(test.hits for test in self.tests)).sorted_by_mutant()
        self._starts = np.searchsorted(self.hits.mutants, np.arange(mutant_count + 1))
        self.numbers = {(test.suite, test.test_class, test.name): n for n, test in enumerate(self.tests)}
        self.group_of = [self.numbers.get((each.suite, each.test_class, each.group), NO_GROUP) for each in self.tests]
        # Where each group's tests begin. They end at the group itself.
        self.first_in = list(range(len(self.tests)))
        for number, group in enumerate(self.group_of):
            if group != NO_GROUP:
                self.first_in[group] = min(self.first_in[group], self.first_in[number])

    def of(self, mutant: int) -> Hits:
        return self.hits[self._starts[mutant] : self._starts[mutant + 1]]

    def run_of(self, test: int) -> ClassRun:
        return self.runs[int(self.run_of_test[test])]

    def number_of(self, suite: int, test_class: str, full_name: str) -> int:
        """Of a test or group. For one whose name varies, that of its class."""
        whole = self.numbers[suite, test_class, test_class]
        return self.numbers.get((suite, test_class, full_name.removeprefix(f"{test_class}.")), whole)

    def groups_around(self, test: int) -> list[int]:
        """From the inside out."""
        groups = []
        while (test := self.group_of[test]) != NO_GROUP:
            groups.append(test)
        return groups

    def class_of(self, test: int) -> int:
        return [test, *self.groups_around(test)][-1]

    def inside(self, test: int) -> range:
        """A group with all that is in it, or a single test."""
        return range(self.first_in[test], test + 1)

    def running_with(self, test: int) -> list[int]:
        return [*self.inside(test), *self.groups_around(test)]

    def outermost(self, tests: Iterable[int]) -> list[int]:
        """In the build's order, without those that run anyway as part of another."""
        kept: list[int] = []
        for test in sorted(set(tests), reverse=True):
            if not kept or test < self.first_in[kept[-1]]:
                kept.append(test)
        return kept[::-1]

    def resources_of(self, tests: Iterable[int]) -> frozenset[int]:
        """The files and ports that a run of these must have to itself."""
        locked = {
            int(self.run_of_test[test])
            for test in tests
            if self.run_of(test).resources
            and not all(self.tests[each].leaves_files_alone for each in self.running_with(test))
        }
        return frozenset(resource for run in locked for resource in self.runs[run].resources)

    def in_context(self, test: int) -> bool:
        return self.run_of(test).tests[-1].sharing == Sharing.CONTEXT

    @cached_property
    def context_seconds(self) -> float:
        """What the first application context of a JVM costs, which is the dearest. 0 if there is none."""
        wholes = filter(self.in_context, self.whole_class.values())
        return max((self.run_of(each).opening_seconds for each in wholes), default=0.0)

    def cold_seconds(self, test: int) -> float:
        """What a new JVM spends before it gets through this test."""
        return self.context_seconds if self.in_context(test) else self.run_of(test).opening_seconds

    def shapes_contexts(self, mutant: int) -> bool:
        """What an application context runs as it starts is credited to a class that uses it."""
        infected = self.of(mutant).infecting.tests.tolist() if self.context_seconds else ()
        return any(self.tests[test].sharing == Sharing.CONTEXT for test in infected)

    def computes_for_long(self, tests: Iterable[int]) -> bool:
        singles = (self.tests[each] for each in self.singles(list(tests)))
        long = (each.seconds for each in singles if each.seconds > LONG_SECONDS and each.turns > LONG_TURNS)
        return sum(long) > SECONDS_WORTH_OPTIMISING

    def runs_whole(self, sequence: Iterable[int], test: int) -> bool:
        """Whether running the tests and groups of `sequence` runs all of `test`."""
        return any(self.first_in[each] <= test <= each for each in sequence)

    def singles(self, tests: list[int]) -> list[int]:
        """With each group replaced by its tests. One whose tests are all disabled stands for itself."""
        first_in = self.first_in
        return list(dict.fromkeys(each for test in tests for each in self.inside(test) if first_in[each] == each))

    def covering_numbers(self, mutant: int) -> list[int]:
        return self.singles(self.of(mutant).tests.tolist())

    def covering(self, mutant: int) -> list[Test]:
        return [self.tests[test] for test in self.covering_numbers(mutant)]

    def test_names(self, mutant: int) -> list[str]:
        return [test.full_name for test in self.covering(mutant)]

    @cached_property
    def by_full_name(self) -> dict[str, int]:
        """Of a test that several suites have, the first."""
        return {test.full_name: number for number, test in reversed(list(enumerate(self.tests)))}

    @cached_property
    def whole_class(self) -> dict[int, int]:
        """By the number of each run that has tests, the group that is its whole class."""
        return {run: test for test, run in enumerate(self.run_of_test.tolist())}

    @cached_property
    def dropped(self) -> list[str]:
        return [name for run in self.runs for name in run.failures]

    @cached_property
    def footprints(self) -> list[int]:
        """For each run."""
        return [run.footprint for run in self.runs]


# A suite's number and a class's name.
TestClass = tuple[int, str]


class ReusedCoverage(NamedTuple):
    """Coverage of an earlier export that still holds."""

    runs: Mapping[TestClass, ClassRun]
    # The holders whose initialisers had been credited to its other classes.
    lost_initialisers: int = 0
