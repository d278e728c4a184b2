"""What is known about one mutant while it is being judged."""

from dataclasses import dataclass, field

from pitbridge.execution.trials import Outcome, sighting_in
from pitbridge.export.coverage import INFECTIONS, Coverage, bits


class Doubt(Exception):
    """A warm worker cannot settle the mutant, for the reason given."""


class RunsOnce(Doubt):
    def __init__(self) -> None:
        super().__init__("its code runs only once in a JVM")


@dataclass
class Case:
    mutant: int
    coverage: Coverage
    # In the order in which they ran on the mutant.
    tried: dict[int, None] = field(default_factory=dict)
    # What each test that passed did at the mutant's instruction: a sighting, or nothing.
    seen: dict[int, list[int]] = field(default_factory=dict)
    infected: bool = False
    # Methods that a test entered on the mutant, and no test of its class on the original.
    strayed_into: int = 0
    # A test failed on it once, and not when tried again.
    wavered: bool = False
    crashes: int = 0
    # It may have met tests that do not cover it, through a context that they share.
    is_in_context: bool = False

    def absorb(self, tests: list[int], outcome: Outcome) -> None:
        self.tried.update(dict.fromkeys(tests))
        self.infected |= outcome.infected
        footprints, runs = self.coverage.footprints, self.coverage.run_of_test
        for test, result in outcome.passed.items():
            self.seen[test] = sighting_in(result)
            self.strayed_into |= bits(result.entered) & ~footprints[runs[test]]

    def infections_in(self, test: int) -> int:
        return self.seen[test][INFECTIONS] if self.seen.get(test) else 0
