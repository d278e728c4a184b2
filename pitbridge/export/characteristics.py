"""Makes the table of mutants from PIT's export and from coverage."""

import hashlib
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from pitbridge.model.build import Module
from pitbridge.model.code import ModuleCode
from pitbridge.model.coverage import NO_GROUP, Coverage
from pitbridge.model.hits import UNKNOWN_VISITS, Hits
from pitbridge.model.mutants import MUTANT_COLUMNS, TEXT_COLUMNS, MutantTable
from pitbridge.store.woven import Woven


def read_characteristics(woven: Woven, project: Path) -> MutantTable:
    """The columns that need no coverage."""
    parts = zip(woven.build.modules, woven.code, woven.parts, strict=True)
    tables = [_module_table(module, code, part, project) for module, code, part in parts]
    table = pd.concat([table for table in tables if len(table)], ignore_index=True)
    return table[[name for name in MUTANT_COLUMNS if name in table]]


def with_coverage(mutants: MutantTable, coverage: Coverage) -> MutantTable:
    """A hit of a group counts for every test in it."""
    hits, tests = coverage.hits, coverage.tests
    first_in = np.array(coverage.first_in, dtype=np.int64)
    is_single = first_in == np.arange(len(tests))
    covering, infecting = _outermost(hits, coverage), _outermost(hits.infecting, coverage)

    def total(chosen: Hits, values: Sequence[float], kind: type) -> np.ndarray:
        running: np.ndarray = np.cumsum(
            np.array([0, *values], dtype=kind) * np.array([0, *is_single], dtype=kind), dtype=kind
        )
        sums: np.ndarray = np.zeros(len(mutants), dtype=kind)
        np.add.at(sums, chosen.mutants, running[chosen.tests + 1] - running[first_in[chosen.tests]])
        return sums

    test_sets = total(covering, [int(_digest(test.full_name), 16) for test in tests], np.uint64)
    visits = np.bincount(hits.mutants, weights=hits.visits, minlength=len(mutants))
    return mutants.assign(
        covering_tests=total(covering, [1] * len(tests), np.int64),
        infecting_tests=total(infecting, [1] * len(tests), np.int64),
        reached=visits.clip(min=UNKNOWN_VISITS).astype(np.int64),
        test_set=[f"{value:016x}" for value in test_sets.tolist()],
        steps=total(infecting, [test.turns for test in tests], np.int64),
        test_seconds=total(infecting, [test.seconds for test in tests], np.float64).round(4),
    )[MUTANT_COLUMNS]


def _outermost(hits: Hits, coverage: Coverage) -> Hits:
    """Without the hits inside a group that has a hit of the same mutant."""
    group_of = np.array([*coverage.group_of, NO_GROUP], dtype=np.int64)
    mutants, around = hits.mutants.astype(np.int64) * len(group_of), hits.tests.astype(np.int64)
    of_groups = (mutants + around)[np.isin(around, group_of)]
    is_inside = np.zeros(len(hits), dtype=bool)
    while len(of_groups) and ((around := group_of[around]) != NO_GROUP).any():
        is_inside |= np.isin(mutants + around, of_groups) & (around != NO_GROUP)
    return hits[~is_inside]


def _module_table(module: Module, code: ModuleCode, part: Path, project: Path) -> MutantTable:
    texts = dict.fromkeys([*TEXT_COLUMNS, "original_code", "mutated_code", "source_class", "inlining"], str)
    table = pd.read_csv(part / "characteristics.csv", dtype=texts, keep_default_na=False)
    changes = zip(table["original_code"].tolist(), table["mutated_code"].tolist(), strict=True)
    places = zip(table["source_class"].tolist(), table["source_file"].tolist(), strict=True)
    # A build need not tell where its annotation processors write.
    roots = (*module.source_roots, *(str(each) for each in Path(module.folder).glob("*/generated*") if each.is_dir()))
    return table.assign(
        module=module.name,
        left_out=table["inlining"],
        key=_keys(table, module.name, code),
        distance=[Levenshtein.distance(original.split(), mutated.split()) for original, mutated in changes],
        source_path=[_source_path(project, roots, name.rpartition(".")[0], file) for name, file in places],
    )


def _keys(table: pd.DataFrame, module: str, code: ModuleCode) -> list[str]:
    """A mutant is the nth of its operator in its method, wherever the lines are and however lambdas are numbered."""
    stable = {(record.name, method.name): method.stable_name for record in code.main for method in record.methods}
    place = ["class", "method", "descriptor", "mutator"]
    first_index = pd.Series([int(indexes.split()[0]) for indexes in table["indexes"]], dtype="int64")
    ordinals = table.iloc[np.argsort(first_index.to_numpy(), kind="stable")].groupby(place).cumcount().sort_index()
    return [
        _digest(f"{module}|{owner}|{stable.get((owner, method), method)}|{descriptor}|{mutator}|{ordinal}")
        for (owner, method, descriptor, mutator), ordinal in zip(table[place].to_numpy(), ordinals, strict=True)
    ]


@cache
def _source_path(project: Path, roots: tuple[str, ...], package: str, file: str) -> str:
    expected = [Path(root, *package.split("."), file) for root in roots] or [project / file]
    found = next((path for path in expected if path.is_file()), None)
    # Kotlin files need not lie in their package's folder.
    if found is None:
        namesakes = [path for root in roots for path in Path(root).rglob("*") if path.name == file]
        declaration = re.compile(rb"(?m)^package %b\s*;?\s*$" % re.escape(package.encode()))
        found = next((path for path in namesakes if declaration.search(path.read_bytes())), [*namesakes, *expected][0])
    return Path(os.path.relpath(found, project)).as_posix()


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
