"""Pairs the mutants of unchanged statements with the same mutants at the base."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from pitbridge.model.mutants import MutantTable, mutant_rows
from pitbridge.since.git import FileEdit


def twins_at_base(base: MutantTable, now: MutantTable, edits: Collection[FileEdit]) -> dict[str, str]:
    """The base's key for each present one. The two can differ, since a key counts within its method."""
    edited = [each for each in edits if each.old_path]
    old_paths = {each.path: each.old_path for each in edited}
    before = _alike(base, {each.old_path: each.old_lines for each in edited}, {})
    after = _alike(now, {each.path: each.lines for each in edited}, old_paths)
    pairs = (zip(keys, before[kind], strict=True) for kind, keys in after.items() if len(keys) == len(before[kind]))
    return {new: old for each in pairs for new, old in each}


def _alike(
    mutants: MutantTable, changed: Mapping[str, Collection[int]], old_paths: Mapping[str, str]
) -> defaultdict[tuple[str, ...], list[str]]:
    """The keys on unchanged lines, in the order of the source, by method and operator."""
    keys: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for row in sorted(mutant_rows(mutants), key=lambda row: (row["line"], int(row["indexes"].split()[0]))):
        path = row["source_path"]
        if row["line"] not in changed.get(path, ()):
            # The compiler numbers lambdas and anonymous classes through the whole file.
            owner, method = (re.sub(r"\$\d+", "$", each) for each in (row["class"], row["method"]))
            nested = "$".join(owner.split("$")[1:]) if path in changed else owner
            keys[old_paths.get(path, path), nested, method, row["descriptor"], row["mutator"]].append(row["key"])
    return keys
