"""What each test did on the original code, arranged by mutant."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

# The columns of a sighting: what one test did at one mutant's instruction. The first five are Recorder.java's.
MUTANT, VISITS, INFECTIONS, OPERANDS, FLAGS, TEST = range(6)
INFECTED_SET_UP = 2
UNKNOWN_VISITS = -1
# Recorder.java stops counting here, and from then on looks only for a first infection.
MOST_VISITS = 5000

Sightings = NDArray[np.int32]


class Test(Struct, array_like=True):
    suite: int
    test_class: str
    name: str
    seconds: float
    # Calls and loop turns in the code under test.
    turns: int
    seen: bytes
    # One bit for each method that ran.
    entered: bytes = b""
    # It failed once on the original, and then passed.
    wavered: bool = False

    @property
    def full_name(self) -> str:
        """As PIT spells it."""
        return self.name if self.name == self.test_class else f"{self.test_class}.{self.name}"

    @property
    def is_on_platform(self) -> bool:
        return self.name.startswith("[engine:")


class ClassRun(Struct):
    """One run of a test class. `tests` are those that passed."""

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
    leaks_threads: bool = False
    # Up to the end of its first test, which includes whatever the JVM did here once, such as starting a context.
    opening_seconds: float = 0.0
    opening_turns: int = 0
    # Checksums of the files that it changes and the ports that it opens.
    claims: list[int] = []


def sightings_in(seen: bytes) -> Sightings:
    return np.frombuffer(seen, dtype=">i4").reshape(-1, TEST).astype(np.int32)


def seen_of(sightings: Sightings) -> bytes:
    return sightings.astype(">i4").tobytes()


def bits(packed: bytes) -> int:
    return int.from_bytes(packed, "little")


def packed(methods: int) -> bytes:
    return methods.to_bytes((methods.bit_length() + 7) // 8, "little")


class Coverage:
    """Tests are known by their places in `tests`."""

    def __init__(self, runs: list[ClassRun], mutant_count: int) -> None:
        self.runs = runs
        self.tests = [test for run in runs for test in run.tests]
        self.run_of_test = np.repeat(np.arange(len(runs)), [len(run.tests) for run in runs]).astype(np.int64)
        rows = sightings_in(b"".join(test.seen for test in self.tests))
        counts = np.array([len(test.seen) // (4 * TEST) for test in self.tests], dtype=np.int64)
        owners = np.repeat(np.arange(len(self.tests), dtype=np.int32), counts)
        self.sightings = np.column_stack([rows, owners])[np.argsort(rows[:, MUTANT], kind="stable")]
        self._starts = np.searchsorted(self.sightings[:, MUTANT], np.arange(mutant_count + 1))

    def of(self, mutant: int) -> Sightings:
        return self.sightings[self._starts[mutant] : self._starts[mutant + 1]]

    def test_names(self, mutant: int) -> list[str]:
        return [self.tests[test].full_name for test in self.of(mutant)[:, TEST].tolist()]

    def run_of(self, test: int) -> ClassRun:
        return self.runs[int(self.run_of_test[test])]

    @cached_property
    def dropped(self) -> list[str]:
        return [name for run in self.runs for name in run.failures]

    @cached_property
    def footprints(self) -> list[int]:
        """For each run, the methods that any of its tests entered."""
        footprints = [0] * len(self.runs)
        for run, test in zip(self.run_of_test.tolist(), self.tests, strict=True):
            footprints[run] |= bits(test.entered)
        return footprints
