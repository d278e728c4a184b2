"""Pairs the mutants of unchanged statements with the same mutants at the base."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pitbridge.model.mutants import MutantTable, mutant_rows
from pitbridge.since.git import FileEdit


class _Kind(NamedTuple):
    path: str
    nested_class: str
    mutator: str
    method: str
    descriptor: str


def twins_at_base(base: MutantTable, now: MutantTable, edits: Collection[FileEdit]) -> dict[str, str]:
    """The base's key for each present one. The two can differ, since a key counts within its method."""
    edited = [each for each in edits if each.old_path]
    old_paths = {each.path: each.old_path for each in edited}
    before = _kinds(base, {each.old_path: each.old_lines for each in edited}, {})
    after = _kinds(now, {each.path: each.lines for each in edited}, old_paths)
    twins: dict[str, str] = {}
    # Mutants that are left over may be of a method that has got other parameters, or another name.
    for ignored in (0, 1, 2):
        old, new = _alike(before, set(twins.values()), ignored), _alike(after, twins, ignored)
        for kind in (kind for kind, keys in new.items() if len(keys) == len(old[kind])):
            twins.update(zip(new[kind], old[kind], strict=True))
    return twins


def _kinds(
    mutants: MutantTable, changed: Mapping[str, Collection[int]], old_paths: Mapping[str, str]
) -> dict[str, _Kind]:
    """By key, for the mutants on unchanged lines, in the order of the source."""
    kinds = {}
    for row in sorted(mutant_rows(mutants), key=lambda row: (row["line"], int(row["indexes"].split()[0]))):
        path = row["source_path"]
        if row["line"] not in changed.get(path, ()):
            # The compiler numbers lambdas and anonymous classes through the whole file.
            owner, method = (re.sub(r"\$\d+", "$", each) for each in (row["class"], row["method"]))
            nested = "$".join(owner.split("$")[1:]) if path in changed else owner
            kinds[row["key"]] = _Kind(old_paths.get(path, path), nested, row["mutator"], method, row["descriptor"])
    return kinds


def _alike(
    kinds: Mapping[str, _Kind], paired: Collection[str], ignored: int
) -> defaultdict[tuple[str, ...], list[str]]:
    """The keys that are not yet `paired`, by their kind without its last `ignored` fields."""
    keys: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for key, kind in kinds.items():
        if key not in paired:
            keys[kind[: len(kind) - ignored]].append(key)
    return keys
