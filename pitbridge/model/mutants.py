"""The table of mutants, and the table of results that extends it.

They are data frames, because a project can have hundreds of thousands of mutants. `Mutant` and `MutantResult` define
their columns, and are the types of their rows.
"""

from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from typing import TypedDict, cast, get_type_hints

import numpy as np
import pandas as pd

from pitbridge.model.arrays import Flags
from pitbridge.model.verdict import Verdict

# What tells one mutant from another, spelt as in PIT's XML. `indexes` has numbers with spaces between.
Identity = TypedDict(
    "Identity", {"module": str, "class": str, "method": str, "descriptor": str, "indexes": str, "mutator": str}
)


class LeftOut(StrEnum):
    """Why one of PIT's mutants is no part of the score."""

    COMPILER = "compiler"
    GENERATED = "generated"
    # Inlining.java gives these three.
    LIBRARY = "library"
    COPY = "copy"
    RETURN = "return"


class Mutant(Identity):
    """docs/reference.md explains the characteristics."""

    # Stays the same when lines move. Users and stored verdicts know a mutant by it.
    key: str
    # Its row in the export. Workers and coverage know a mutant by it.
    number: int
    # From PIT and the bytecode.
    line: int
    block: int
    opcode: int
    return_type: str
    local_variables: int
    in_try_catch: int
    in_finally: int
    blocks: str
    description: str
    source_file: str
    distance: int
    # From the project's folder.
    source_path: str
    # From coverage.
    covering_tests: int
    infecting_tests: int
    reached: int
    test_set: str
    steps: int
    test_seconds: float
    # A `LeftOut`. Empty for a mutant of written code.
    left_out: str


class MutantResult(Mutant):
    # From the plan.
    cluster: int
    representative: bool
    weight: float
    ordered: bool
    # From the verdict. `status` is empty where `source` is "inferred".
    status: str
    source: str
    inferred_status: str
    killing_test: str
    note: str
    seconds: float


# Frames with the columns of `Mutant`, and of `MutantResult`.
MutantTable = pd.DataFrame
ResultTable = pd.DataFrame

IDENTITY = list(get_type_hints(Identity))
MUTANT_COLUMNS = list(get_type_hints(Mutant))
TEXT_COLUMNS = [name for name, kind in get_type_hints(MutantResult).items() if kind is str]


def mutant_rows(mutants: MutantTable) -> list[Mutant]:
    return cast(list[Mutant], mutants.to_dict("records"))


def result_rows(results: ResultTable) -> list[MutantResult]:
    return cast(list[MutantResult], results.to_dict("records"))


def mutant_at(mutants: MutantTable, row: int) -> Mutant:
    return mutant_rows(mutants.iloc[[row]])[0]


def full_method_names(mutants: MutantTable) -> list[str]:
    """Of the method that each mutant is in, with its class and descriptor."""
    return (mutants["class"] + "." + mutants["method"] + mutants["descriptor"]).tolist()


def is_covered(mutants: MutantTable) -> Flags:
    return np.asarray(mutants["covering_tests"] > 0)


def file_and_line(mutant: Mutant) -> str:
    return f"{mutant['source_file']}:{mutant['line']}"


def pit_identities(mutants: MutantTable) -> list[str]:
    """As Characteristics.java spells them."""
    return ["|".join(row) for row in mutants[IDENTITY[1:]].to_numpy().tolist()]


def keys_by_method(mutants: MutantTable) -> defaultdict[tuple[str, ...], set[str]]:
    """By module, class, method and descriptor."""
    keys = defaultdict(set)
    for *method, key in mutants[["module", "class", "method", "descriptor", "key"]].to_numpy().tolist():
        keys[tuple(method)].add(key)
    return keys


def steady_keys(old: MutantTable, new: MutantTable) -> set[str]:
    """A key counts within its method, so it can mean another mutant once the method has gained or lost one."""
    before, after = ({frozenset(keys) for keys in keys_by_method(side).values()} for side in (old, new))
    return {key for keys in before & after for key in keys}


def statuses_of(mutants: MutantTable, verdicts: Mapping[int, Verdict]) -> pd.Series:
    """By row of `mutants`, for those that have a verdict. `verdicts` are by the mutants' numbers."""
    rows = enumerate(mutants["number"].tolist())
    return pd.Series({row: verdicts[number].status.value for row, number in rows if number in verdicts}, dtype=object)
