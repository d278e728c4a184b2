"""What the export found, as the rules need it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pitbridge.judging.time_limits import PitLimit
from pitbridge.model.coverage import Coverage


class MutantLocation(NamedTuple):
    class_name: str
    # With its class and descriptor.
    method: str
    # PIT's indexes of its instructions.
    site: str = ""

    @property
    def outer_class(self) -> str:
        return self.class_name.partition("$")[0]


@dataclass(frozen=True)
class Facts:
    coverage: Coverage
    # For each mutant.
    locations: Sequence[MutantLocation]
    # For each suite.
    pit_limits: Sequence[PitLimit]
    # The mutants that have no switch on a warm worker.
    unwoven: Collection[int] = ()
    # How many runs compute at a time.
    jobs: int = 1
