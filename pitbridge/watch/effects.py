"""Which mutants a save has touched."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pitbridge.model.code import ModuleCode
from pitbridge.reuse.changes import edited_test_classes, with_dependants
from pitbridge.store.export import Export


class Effects(NamedTuple):
    """Keys."""

    # In a method that is new or has other code.
    edited: set[str]
    # By a test class that is new or edited, or names one that is.
    reached: set[str]
    # By another set of tests than before, which makes them the likeliest aim of a new test.
    newly_reached: set[str]


def effects_of(old: Export, new: Export) -> Effects:
    mutants, code, coverage = new.mutants, new.woven.code, new.coverage
    before = {version for _, version in _methods(old.woven.code)}
    edited = {method for method, version in _methods(code) if version not in before}
    rows = mutants[["key", "class", "method", "descriptor"]].to_numpy().tolist()
    classes = with_dependants(edited_test_classes(old.woven.code, code), code)
    is_edited = np.array([test.test_class in classes for test in coverage.tests], dtype=bool)
    reached = mutants.iloc[np.unique(coverage.hits[is_edited[coverage.hits.tests]].mutants)]
    test_sets = dict(zip(old.mutants["key"].tolist(), old.mutants["test_set"].tolist(), strict=True))
    return Effects(
        {key for key, *method in rows if tuple(method) in edited},
        set(reached["key"]),
        {key for key, tests in zip(reached["key"], reached["test_set"], strict=True) if test_sets.get(key) != tests},
    )


def _methods(code: list[ModuleCode]) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each as the table of mutants names it, and as it is known whatever its lambdas' numbers."""
    for record in (record for module in code for record in module.main):
        for each in record.methods:
            yield (
                (record.name, each.name, each.descriptor),
                (record.name, each.stable_name, each.descriptor, each.digest),
            )
