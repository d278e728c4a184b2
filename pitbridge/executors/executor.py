"""What the ways of running mutants have in common."""

from collections.abc import Callable, Mapping
from typing import Protocol

from pitbridge.model.verdict import TestRecord, Verdict

# Called with a mutant's number as each verdict arrives, from any thread. A later call overrules an earlier one.
Record = Callable[[int, Verdict], None]


class Executor(Protocol):
    def run(self, mutants: Mapping[int, Verdict | None], record: Record) -> None:
        """Judge the mutants. Each comes with what is left of an earlier verdict, if anything."""

    @property
    def test_record(self) -> TestRecord: ...
