"""What is known about each execution, whether it was read from a file or recorded from a project."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from pitbridge.model.arrays import Flags, Floats


@dataclass(frozen=True)
class Counts:
    """A sparse table with a row for each execution and a column for each name. It stores no zeros."""

    names: Sequence[str]
    matrix: sparse.csr_array

    @classmethod
    def of_rows(cls, rows: Iterable[Mapping[str, float]]) -> "Counts":
        columns: dict[str, int] = {}
        indices: list[int] = []
        values: list[float] = []
        starts = [0]
        for row in rows:
            indices += [columns.setdefault(name, len(columns)) for name in row]
            values += row.values()
            starts.append(len(indices))
        parts = (np.array(values, dtype=float), np.array(indices, dtype=np.int32), np.array(starts, dtype=np.int32))
        matrix = sparse.csr_array(parts, shape=(len(starts) - 1, len(columns)))
        matrix.eliminate_zeros()
        return cls(list(columns), matrix)

    @classmethod
    def of_columns(cls, columns: Mapping[str, Floats], executions: int) -> "Counts":
        blocks = [sparse.csr_array(values[np.newaxis]) for values in columns.values()]
        return cls(list(columns), sparse.vstack([sparse.csr_array((0, executions)), *blocks]).T.tocsr())

    @classmethod
    def joined(cls, *tables: "Counts") -> "Counts":
        names = [name for table in tables for name in table.names]
        return cls(names, sparse.hstack([table.matrix for table in tables], format="csr"))

    def worded(self, wording: str) -> "Counts":
        """The same table, with each name put in place of the `{}` in `wording`."""
        return Counts([wording.format(name) for name in self.names], self.matrix)


@dataclass(frozen=True)
class Executions:
    ids: Sequence[str]
    inputs: Sequence[str]
    outputs: Sequence[str]
    traces: Sequence[Sequence[str]]
    # A predicate holds in an execution if it was true at least once.
    predicates: Counts
    method_calls: Counts
    class_calls: Counts
    reads: Counts
    writes: Counts
    # A CSV's other numeric columns.
    measures: Counts

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True)
class Observations:
    """Executions and which of them are known to fail. A method gets only `executions`, so it cannot see failures."""

    executions: Executions
    failed: Flags | None = None
    notes: Sequence[str] = field(default_factory=list)
