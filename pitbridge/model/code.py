"""The project's classes and methods, as ClassRecord.java describes them."""

from collections.abc import Iterator

from msgspec import Struct


class MethodRecord(Struct, rename="camel"):
    name: str
    # These three are empty among the tests.
    descriptor: str = ""
    # With lambdas numbered from 0 in each method.
    stable_name: str = ""
    digest: str = ""
    # The classes whose static fields it uses, and those whose instance fields it does.
    statics: list[str] = []
    fields: list[str] = []


class ClassRecord(Struct, rename="camel"):
    name: str
    # Of all but the code of its methods.
    digest: str
    annotated: bool
    methods: list[MethodRecord]
    # These two are empty outside the tests: the others among them that it names, and a digest of all its code.
    references: list[str]
    code_digest: str = ""
    supertypes: list[str] = []
    is_enum: bool = False
    has_static_fields: bool = False
    # Among the tests: its annotations and those of its members, and the classes that they name.
    marks: list[str] = []
    # The methods that only a call or reflection can notice, by name and descriptor, and `digest` without them.
    plain_methods: dict[str, str] = {}
    frame_digest: str = ""
    # Of all that reflection can read, private methods too.
    reflected_digest: str = ""

    @property
    def has_initialiser(self) -> bool:
        return any(method.name == "<clinit>" for method in self.methods)


class ModuleCode(Struct):
    main: list[ClassRecord]
    test: list[ClassRecord]


def numbered_classes(code: list[ModuleCode]) -> Iterator[tuple[int, ClassRecord]]:
    """With their modules' numbers, in the order of their numbers as holders, which start at 1."""
    for module, classes in enumerate(code):
        for record in (*classes.main, *classes.test):
            yield module, record


def footprint_parts(code: list[ModuleCode]) -> Iterator[tuple[int, ClassRecord, MethodRecord | None]]:
    """What each bit of a footprint stands for: the project's methods, and then whole classes among the tests."""
    for module, classes in enumerate(code):
        for record in classes.main:
            for method in record.methods:
                yield module, record, method
    for module, classes in enumerate(code):
        for record in classes.test:
            yield module, record, None
