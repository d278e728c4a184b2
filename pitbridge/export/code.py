"""Digests of the project's classes and methods, as ClassRecord.java takes them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct


class MethodRecord(Struct, rename="camel"):
    name: str
    descriptor: str
    # With lambdas numbered from 0 in each method.
    stable_name: str
    digest: str
    writes_static: bool


class ClassRecord(Struct):
    name: str
    digest: str
    annotated: bool
    # Only a class with mutants lists its methods, and only one without lists the classes that it names.
    methods: list[MethodRecord]
    references: list[str]


class ModuleCode(Struct):
    main: list[ClassRecord]
    test: list[ClassRecord]


def read_code(part: Path) -> ModuleCode:
    return msgspec.json.decode((part / "code.json").read_bytes(), type=ModuleCode)


def numbered_methods(code: list[ModuleCode]) -> Iterator[tuple[int, ClassRecord, MethodRecord]]:
    """With their modules' numbers, in the order in which the probes number them."""
    for module, classes in enumerate(code):
        for record in classes.main:
            for method in record.methods:
                yield module, record, method
