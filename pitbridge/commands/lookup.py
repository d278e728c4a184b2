"""Finds the mutants that a user names, with their last verdicts."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pitbridge.model.mutants import MutantTable
from pitbridge.model.patterns import names_class, names_method
from pitbridge.model.verdict import UNCOVERED, Source, Verdict
from pitbridge.runtime.errors import UsageError
from pitbridge.store.export import Export
from pitbridge.store.journal import read_journal
from pitbridge.text.names import enclosing_method

SHORTEST_PREFIX = 4


class Found(NamedTuple):
    # The mutants' numbers.
    numbers: list[int]
    # The name is a key or a line, not a file, a class or a method.
    is_single: bool


def find_mutants(mutants: MutantTable, name: str) -> Found:
    name = name.strip().strip("[],")
    places = list(zip(mutants["class"].tolist(), mutants["method"].tolist(), strict=True))
    classes = {each for each in set(mutants["class"]) if names_class(name, each) or each.startswith(f"{name}.")}
    # `Face` is a class, if there is one, before it is the start of a key.
    if not classes and re.fullmatch(f"[0-9a-fA-F]{{{SHORTEST_PREFIX},}}", name):
        rows = mutants[mutants["key"].str.startswith(name.lower())]
        if len(rows) > 1:
            raise UsageError(f"{len(rows)} keys start with {name}", "Give more of the key.", rows["key"])
        if len(rows):
            return Found(rows["number"].tolist(), True)
    at_line = re.fullmatch(r"(.+):(\d+)", name)
    file = (at_line[1] if at_line else name).replace("\\", "/").removeprefix("./")
    # An editor gives the whole path, and a person only its end.
    paths = {
        each for each in set(mutants["source_path"]) if f"/{each}".endswith(f"/{file}") or file.endswith(f"/{each}")
    }
    is_named = mutants["source_path"].isin(paths)
    if at_line:
        is_named &= mutants["line"].astype(str) == at_line[2]
    elif classes:
        is_named = mutants["class"].isin(classes)
    else:
        methods = {each for each in set(places) if names_method(name, each[0], enclosing_method(each[1]))}
        is_named |= np.array([each in methods for each in places])
    if not is_named.any():
        next_step = (
            f"Give a key from the results (its first {SHORTEST_PREFIX} characters will do), File.java:line, "
            "a file, a class or Class.method."
        )
        raise UsageError(f"there is no mutant {name}", next_step)
    return Found(mutants.loc[is_named, "number"].tolist(), bool(at_line))


def stored_verdicts(export: Export) -> dict[int, Verdict]:
    """By the mutants' numbers, whichever executor gave them."""
    entries, verdicts = read_journal(export.woven.folder).entries, {}
    for number, (key, tests) in enumerate(zip(export.mutants["key"], export.mutants["covering_tests"], strict=True)):
        if verdict := entries[key].verdict if key in entries else None if tests else UNCOVERED:
            verdicts[number] = replace(verdict, source=Source.REUSED) if verdict.source == Source.RUN else verdict
    return verdicts
