"""Probe hits: what a test did at a mutant's instruction. `Hit` is one of them, and `Hits` holds many in an array."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pitbridge.model.arrays import Flags

# PIT's own coverage does not count visits.
UNKNOWN_VISITS = -1
# The probe stops counting here, and from then on looks only for a first infection.
MOST_VISITS = 5000

Column = NDArray[np.int32]


class Hit(NamedTuple):
    """All fields but `test` are those that Recorder.java sends, in its order."""

    mutant: int
    visits: int = 0
    # The visits at which the mutant gives another value, or takes another branch.
    infections: int = 0
    # The same for two tests that give the mutant the same operands: a hash of them, or in a store a serial number.
    operands: int = 0
    # Not 0 if another thread or JVM made a visit, so that the counts may be off.
    flags: int = 0
    # The number of the test or group.
    test: int = 0


_ENCODED = struct.Struct(f">{len(Hit._fields) - 1}i")


def encode_hits(hits: Iterable[Hit]) -> bytes:
    """As workers send them and as they are stored: without their tests."""
    return b"".join(_ENCODED.pack(*hit[:-1]) for hit in hits)


def infected_mutants(encoded: bytes) -> list[int]:
    """For the few hits of a trial on mutants. It is much quicker than an array."""
    return [mutant for mutant, _, infections, *_ in _ENCODED.iter_unpack(encoded) if infections]


class Hits:
    def __init__(self, rows: Column) -> None:
        self._rows = rows

    @classmethod
    def decode(cls, *of_each_test: bytes) -> Self:
        """The tests are numbered from 0, in the order of the arguments."""
        rows = np.frombuffer(b"".join(of_each_test), dtype=">i4").reshape(-1, len(Hit._fields) - 1)
        counts = np.array([len(each) // _ENCODED.size for each in of_each_test], dtype=np.int64)
        return cls(np.column_stack([rows, np.repeat(np.arange(len(counts), dtype=np.int32), counts)]).astype(np.int32))

    def encode(self) -> bytes:
        return self._rows[:, :-1].astype(">i4").tobytes()

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Hit]:
        return map(Hit._make, self._rows.tolist())

    def __getitem__(self, chosen: slice | Flags) -> "Hits":
        return Hits(self._rows[chosen])

    @property
    def mutants(self) -> Column:
        return self._column("mutant")

    @property
    def visits(self) -> Column:
        return self._column("visits")

    @property
    def operands(self) -> Column:
        return self._column("operands")

    @property
    def tests(self) -> Column:
        return self._column("test")

    @property
    def infecting(self) -> "Hits":
        return self[self._column("infections") > 0]

    def sorted_by_mutant(self) -> "Hits":
        return Hits(self._rows[np.argsort(self.mutants, kind="stable")])

    def summed_by_mutant(self) -> "Hits":
        mutants, places = np.unique(self.mutants, return_inverse=True)
        sums = Hits(np.zeros((len(mutants), len(Hit._fields)), dtype=np.int32))
        np.add.at(sums._rows, places, self._rows)
        sums.mutants[:] = mutants
        return sums

    def _column(self, field: str) -> Column:
        return self._rows[:, Hit._fields.index(field)]
