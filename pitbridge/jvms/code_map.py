"""Tells a worker which static fields each woven method uses. Its other end is CodeMap.java."""

import struct
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pitbridge.model.code import ClassRecord, MethodRecord, ModuleCode, footprint_parts, numbered_classes


class CodeMap(NamedTuple):
    # Those that hold the classes.
    folders: frozenset[str] = frozenset()
    # By their numbers as holders.
    classes: Sequence[str] = ("",)
    initialisers: bytes = b""
    methods: bytes = b""


def code_map(code: list[ModuleCode], folders: Iterable[str]) -> CodeMap:
    records = dict(enumerate((record for _, record in numbered_classes(code)), start=1))
    by_module: list[dict[str, int]] = [{} for _ in code]
    for number, (module, record) in enumerate(numbered_classes(code), start=1):
        by_module[module][record.name] = number
    everywhere = {name: number for numbers in reversed(by_module) for name, number in numbers.items()}
    bit_of = {id(method or record): bit for bit, (_, record, method) in enumerate(footprint_parts(code))}
    initialisers: list[Sequence[int]] = [()]
    methods = []
    for own in by_module:
        hierarchy = _Hierarchy(records, ChainMap(own, everywhere))
        for record in (records[number] for number in own.values()):
            initialisers.append([each for each in hierarchy.lineage(record.name) if records[each].has_initialiser])
            for method in record.methods:
                bit = bit_of[id(method)] if id(method) in bit_of else bit_of[id(record)]
                methods.append((bit, *hierarchy.holders_used_by(method)))
    names = ["", *(record.name for record in records.values())]
    return CodeMap(frozenset(folders), names, _lists(initialisers), _lists(methods))


class _Hierarchy:
    def __init__(self, records: Mapping[int, ClassRecord], numbers: Mapping[str, int]) -> None:
        self._records, self._numbers = records, numbers
        self.lineage = cache(self._lineage)

    def holders_used_by(self, method: MethodRecord) -> set[int]:
        """A static field may be inherited. An enum's constants can be had without one, as by `@EnumSource`."""
        named = {each for name in method.statics for each in self.lineage(name)}
        enums = {each for name in method.fields for each in self.lineage(name) if self._records[each].is_enum}
        return {each for each in named | enums if self._records[each].has_static_fields}

    def _lineage(self, name: str) -> tuple[int, ...]:
        if name not in self._numbers:
            return ()
        supertypes = self._records[self._numbers[name]].supertypes
        return self._numbers[name], *(each for supertype in supertypes for each in self.lineage(supertype))


def _lists(lists: Iterable[Sequence[int]]) -> bytes:
    numbers = [number for each in lists for number in (len(each), *each)]
    return struct.pack(f">{len(numbers)}i", *numbers)
