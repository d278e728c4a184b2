"""What is known about one mutant in one suite, while it is being judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pitbridge.judging.outcome import Outcome
from pitbridge.judging.runner import Environment, Runner
from pitbridge.judging.scope import Reach
from pitbridge.judging.workers import Workers
from pitbridge.model.bitsets import bits
from pitbridge.model.hits import Hit, single_hit


@dataclass
class MutantState:
    mutant: int
    suite: int
    workers: Workers
    # From coverage.
    hits: list[Hit]
    reach: Reach
    # The tests and groups that were asked for on the mutant.
    tried: set[int] = field(default_factory=set)
    # What those that passed in a warm worker did at the mutant's instruction.
    passed_warm: dict[int, Hit | None] = field(default_factory=dict)
    # Those that need restored state or a new class loader, because of the static state that they use.
    isolated: set[int] = field(default_factory=set)
    # Those that have passed from the build's static state, and left nothing that a later test can see.
    traceless: set[int] = field(default_factory=set)
    # Those that have passed in a new JVM.
    settled: set[int] = field(default_factory=set)
    # The runs that have passed in a new JVM, by their tests and groups.
    new_jvm_passes: dict[tuple[int, ...], Outcome] = field(default_factory=dict)
    # Methods that a test entered on the mutant, and no test of its class on the original.
    new_methods: int = 0
    # Those in which it did far more work than the original, and was stopped.
    slow_tests: list[int] = field(default_factory=list)
    leaks_threads: bool = False
    changes_files: bool = False
    was_restored: bool = False
    loader_tries: int = 0
    had_new_loader: bool = False
    changed_files: list[str] = field(default_factory=list)
    # Why it ran in a new JVM or context.
    note: str = ""

    @property
    def infecting(self) -> list[int]:
        return [hit.test for hit in self.hits if hit.infections]

    @property
    def is_slow(self) -> bool:
        return bool(self.slow_tests)

    def run(self, runner: Runner, environment: Environment, tests: Sequence[int]) -> Outcome:
        outcome = runner.run(environment, tests, self.mutant)
        self.tried.update(tests)
        self.leaks_threads |= outcome.has_new_leak
        self.changed_files += [file for file in outcome.changed_files if file not in self.changed_files]
        footprints, runs = runner.coverage.footprints, runner.coverage.run_of_test
        for test, result in outcome.passed.items():
            self.new_methods |= bits(result.entered) & ~footprints[runs[test]]
        return outcome

    def note_warm_passes(self, runner: Runner, tests: Sequence[int], outcome: Outcome) -> None:
        for test in (each for asked in tests for each in runner.coverage.inside(asked) if each in outcome.passed):
            self.passed_warm[test] = single_hit(outcome.passed[test].hits, test)
