"""What changed in the compiled code between two exports.

Only a few kinds of change are known to stay within the tests that ran the code. Any other voids every verdict.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pitbridge.model.bitsets import bits, union
from pitbridge.model.code import ClassRecord, MethodRecord, ModuleCode, footprint_parts, numbered_classes
from pitbridge.model.coverage import Coverage, Sharing
from pitbridge.model.mutants import MutantTable, keys_by_method
from pitbridge.reuse.outlines import Outlines, test_records
from pitbridge.store.export import Export
from pitbridge.store.woven import Woven

GONE = -1


@dataclass(frozen=True)
class Changes:
    # A change that any test may depend on, in words. Empty if there is none.
    global_change: str
    # The footprint bits of all that is not what it was, in the old numbering.
    footprint: int
    # Test classes that changed, or that name one which did.
    test_classes: set[str]
    # The new number of each old footprint bit, holder and mutant, or GONE.
    part_numbers: np.ndarray
    holder_numbers: np.ndarray
    mutant_numbers: np.ndarray

    @cached_property
    def keeps_numbers(self) -> bool:
        numberings = (self.part_numbers, self.holder_numbers, self.mutant_numbers)
        return all(np.array_equal(each, np.arange(len(each))) for each in numberings)


def renumbered(old_bits: bytes, numbers: np.ndarray) -> bytes:
    new = numbers[np.flatnonzero(np.unpackbits(np.frombuffer(old_bits, dtype=np.uint8), bitorder="little"))]
    flags = np.zeros(new.max(initial=GONE) + 1, dtype=np.uint8)
    flags[new[new != GONE]] = 1
    return np.packbits(flags, bitorder="little").tobytes()


def changes_between(old: Export, new: Woven, mutants: MutantTable) -> Changes:
    """Both must have the same modules."""
    now = {_name(*found): (bit, *found[1:]) for bit, found in enumerate(footprint_parts(new.code))}
    keys_before, keys_now = keys_by_method(old.mutants), keys_by_method(mutants)
    initialising, starting = (
        union(bits(run.initialising) for run in old.coverage.runs),
        _starting_contexts(old.coverage),
    )
    outlines = Outlines(old, new)
    displaced_classes = {name for name, _ in outlines.displaced}
    changed, part_numbers, global_changes = 0, [], outlines.global_changes
    for bit, (module, owner, method) in enumerate(footprint_parts(old.woven.code)):
        new_bit, new_owner, new_method = now.get(_name(module, owner, method), (GONE, None, None))
        part_numbers.append(new_bit)
        if method is None:
            is_same = new_owner is not None and new_owner.code_digest == owner.code_digest
            changed |= (not is_same or owner.name in displaced_classes) << bit
            continue
        is_edited = new_method is None or new_method.digest != method.digest
        is_edited |= (owner.name, method.name + method.descriptor) in outlines.displaced
        if is_edited and initialising >> bit & 1:
            global_changes.append(f"{owner.name}.{method.name} changed, which helps to set up static state")
        if is_edited and starting and (starting >> bit & 1 or method.name == "<init>"):
            global_changes.append(f"{owner.name}.{method.name} changed, which may help to start a context")
        # PIT's filters can give a method other mutants because of a change elsewhere.
        name = new.build.modules[module].name
        has_same_mutants = new_method is not None and (
            keys_before[name, owner.name, method.name, method.descriptor]
            == keys_now[name, owner.name, new_method.name, method.descriptor]
        )
        changed |= (is_edited or not has_same_mutants) << bit
    holders = {(module, each.name): number for number, (module, each) in enumerate(numbered_classes(new.code), 1)}
    holder_numbers = [holders.get((module, each.name), GONE) for module, each in numbered_classes(old.woven.code)]
    return Changes(
        "".join(global_changes[:1]),
        changed,
        with_dependants(edited_test_classes(old.woven.code, new.code), new.code),
        np.array(part_numbers, dtype=np.int64),
        np.array([0, *holder_numbers], dtype=np.int64),
        pd.Index(mutants["key"]).get_indexer(pd.Index(old.mutants["key"])),
    )


def _name(module: int, owner: ClassRecord, method: MethodRecord | None) -> tuple[int, str, str]:
    return module, owner.name, method.stable_name + method.descriptor if method else ""


def _starting_contexts(coverage: Coverage) -> int:
    """A context is started by one class, and kept for the others."""
    return union(bits(test.entered) for test in coverage.tests if test.sharing == Sharing.CONTEXT)


def edited_test_classes(old: list[ModuleCode], new: list[ModuleCode]) -> set[str]:
    before, after = ({name: each.code_digest for name, each in test_records(code).items()} for code in (old, new))
    return {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}


def with_dependants(edited: set[str], code: list[ModuleCode]) -> set[str]:
    named_by = defaultdict(list)
    for record in (record for module in code for record in module.test):
        named_by[record.name].append(record.name.partition("$")[0])
        for name in record.references:
            named_by[name].append(record.name)
    found, pending = set(edited), list(edited)
    while pending:
        new = set(named_by[pending.pop()]) - found
        found |= new
        pending += new
    return found
