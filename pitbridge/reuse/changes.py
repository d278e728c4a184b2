"""What changed in the compiled code between two exports."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pitbridge.export.code import ClassRecord, MethodRecord, ModuleCode, numbered_methods
from pitbridge.export.coverage import bits
from pitbridge.export.stored import Export
from pitbridge.export.weaving import Woven

GONE = -1
MethodName = tuple[int, str, str, str]


@dataclass(frozen=True)
class Changes:
    # A change that any test may depend on, in words. Empty if there is none.
    sweeping: str
    # One bit for each method that is not what it was, in the old numbering.
    methods: int
    # Test classes that changed, or that name one which did.
    test_classes: set[str]
    # The new number of each old method and mutant, or GONE.
    method_numbers: np.ndarray
    mutant_numbers: np.ndarray

    def renumbered(self, methods: bytes) -> bytes:
        old = np.flatnonzero(np.unpackbits(np.frombuffer(methods, dtype=np.uint8), bitorder="little"))
        new = self.method_numbers[old]
        flags = np.zeros(new.max(initial=GONE) + 1, dtype=np.uint8)
        flags[new[new != GONE]] = 1
        return np.packbits(flags, bitorder="little").tobytes()


def changes_between(old: Export, new: Woven, mutants: pd.DataFrame) -> Changes:
    """Both must have the same modules."""
    now = {_name(*found): (number, *found[1:]) for number, found in enumerate(numbered_methods(new.code))}
    keys_before, keys_now = _keys_by_method(old.mutants), _keys_by_method(mutants)
    initialising = 0
    for run in old.coverage.runs:
        initialising |= bits(run.initialising)
    changed, numbers, sweeping = 0, [], []
    for number, (module, owner, method) in enumerate(numbered_methods(old.woven.code)):
        new_number, new_owner, new_method = now.get(_name(module, owner, method), (GONE, None, None))
        numbers.append(new_number)
        is_edited = new_method is None or new_method.digest != method.digest
        sets_state = method.name == "<clinit>" or initialising >> number & 1 or method.writes_static
        if is_edited and (sets_state or (new_method and new_method.writes_static)):
            sweeping.append(f"{owner.name}.{method.name} changed, which helps to set up static state")
        # PIT's filters can give a method other mutants because of a change elsewhere.
        name = new.build.modules[module].name
        same_mutants = new_method is not None and (
            keys_before[name, owner.name, method.name, method.descriptor]
            == keys_now[name, owner.name, new_method.name, method.descriptor]
        )
        if is_edited or not same_mutants or new_owner is None or new_owner.digest != owner.digest:
            changed |= 1 << number
    sweeping += _untraced_changes(old.woven.code, new.code)
    edited_tests, edited_helpers = _edited_tests(old, new)
    sweeping += [f"the test helper {name} changed" for name in sorted(edited_helpers)]
    mutant_numbers = pd.Index(mutants["key"]).get_indexer(pd.Index(old.mutants["key"]))
    test_classes = with_dependants(edited_tests, new.code)
    return Changes("".join(sweeping[:1]), changed, test_classes, np.array(numbers, dtype=np.int64), mutant_numbers)


def _name(module: int, owner: ClassRecord, method: MethodRecord) -> MethodName:
    return module, owner.name, method.stable_name, method.descriptor


def _keys_by_method(mutants: pd.DataFrame) -> defaultdict[tuple[str, ...], set[str]]:
    keys = defaultdict(set)
    for *method, key in mutants[["module", "class", "method", "descriptor", "key"]].to_numpy().tolist():
        keys[tuple(method)].add(key)
    return keys


def _untraced_changes(old: list[ModuleCode], new: list[ModuleCode]) -> Iterator[str]:
    """A class without mutants has no probes, so nothing shows which tests use it."""
    for before, after in zip(old, new, strict=True):
        now = {record.name: record for record in after.main}
        for record in before.main:
            current = now.pop(record.name, None)
            is_traced = record.methods and (current is None or current.methods)
            if not is_traced and (current is None or current.digest != record.digest):
                yield f"{record.name} changed, and has no mutants to show which tests use it"
        yield from (f"{name} is new, and a framework may pick it up" for name in now if now[name].annotated)


def _edited_tests(old: Export, new: Woven) -> tuple[set[str], set[str]]:
    """All edited classes among the tests, and those of them that tests may use without naming them in code."""
    before, after = ({each.name: each for code in side for each in code.test} for side in (old.woven.code, new.code))
    edited = {name for name in before if name not in after or after[name].digest != before[name].digest}
    added = after.keys() - before.keys()
    with_tests = {run.test_class for run in old.coverage.runs if run.tests}
    with_tests |= {name for suite in new.build.suites for name in suite.test_classes if name in added}
    suspects = edited | {name for name in added if after[name].annotated}
    return edited | added, {name for name in suspects if name.partition("$")[0] not in with_tests}


def with_dependants(edited: set[str], code: list[ModuleCode]) -> set[str]:
    named_by = defaultdict(list)
    for record in (record for module in code for record in module.test):
        # An annotation can name a nested class, which leaves no other trace in the class around it.
        named_by[record.name].append(record.name.partition("$")[0])
        for name in record.references:
            named_by[name].append(record.name)
    found, pending = set(edited), list(edited)
    while pending:
        new = set(named_by[pending.pop()]) - found
        found |= new
        pending += new
    return found
