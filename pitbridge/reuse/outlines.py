"""Changes to what a class declares. A test can depend on those without running the class's code."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from pitbridge.model.code import ClassRecord, ModuleCode, numbered_classes
from pitbridge.model.coverage import Sharing
from pitbridge.store.export import Export
from pitbridge.store.files import files_in
from pitbridge.store.woven import Woven

_WITHOUT_METHODS = {"java.lang.Object", "java.io.Serializable", "java.lang.Cloneable"}
_OF_OBJECT = ("equals(", "hashCode(", "toString(", "clone(", "finalize(")
# With these annotations, a class affects only the tests that name it or inherit from it.
_LOCAL_MARKS = ("org.junit.", "java.lang.")


class Outlines:
    def __init__(self, old: Export, new: Woven) -> None:
        self._old, self._new = old, new
        # Changes that any test may depend on, in words.
        self.global_changes: list[str] = []
        # Classes, each with a method's name and descriptor, that count as edited though their code is the same.
        self.displaced: set[tuple[str, str]] = set()
        self._records = {record.name: record for _, record in numbered_classes(new.code)}
        self._heirs = defaultdict(list)
        for record in self._records.values():
            for name in record.supertypes:
                self._heirs[name].append(record.name)
        # Every test framework looks up the methods of its tests. If that was not seen, nothing was.
        self._reflected = set(old.manifest.reflected) or set(self._records)
        self.global_changes.extend([*self._of_main(), *self._of_helpers()])

    def _of_main(self) -> Iterator[str]:
        for before, after in zip(self._old.woven.code, self._new.code, strict=True):
            was, now = ({record.name: record for record in side.main} for side in (before, after))
            for name in sorted(was.keys() | now.keys()):
                if name not in was or name not in now:
                    yield f"{name} is {'new' if name in now else 'gone'}, and a test may look for it by reflection"
                elif was[name].frame_digest != now[name].frame_digest:
                    yield f"the fields, methods or annotations of {name} changed"
                elif was[name].reflected_digest != now[name].reflected_digest and name in self._reflected:
                    yield f"the methods of {name} changed, which the tests look up by reflection"
                else:
                    self._displace(was[name], now[name])

    def _displace(self, old: ClassRecord, new: ClassRecord) -> None:
        """A new method takes the calls that an inherited one had. A library's has no footprint, but the objects do."""
        for method in {name for name, _ in old.plain_methods.items() ^ new.plain_methods.items()}:
            family = self._family_of(new.name)
            self.displaced |= {(name, method) for name in family}
            foreign = family - _WITHOUT_METHODS - self._records.keys()
            if not new.plain_methods.get(method, "").startswith("static"):
                if foreign or method.startswith(_OF_OBJECT):
                    constructors = (each for each in old.methods if each.name == "<init>")
                    self.displaced |= {(old.name, each.name + each.descriptor) for each in constructors}
            elif foreign and new.supertypes[0] != "java.lang.Object":
                self.global_changes.append(f"a static method of {new.name} may hide one of a library's")

    def _family_of(self, name: str) -> set[str]:
        """The class, its heirs, and all that any of them inherits from."""
        family = {name}
        for relatives in (
            self._heirs.__getitem__,
            lambda each: self._records[each].supertypes if each in self._records else [],
        ):
            pending = list(family)
            while pending:
                found = set(relatives(pending.pop())) - family
                family |= found
                pending += found
        return family

    def _of_helpers(self) -> Iterator[str]:
        """A framework can use a helper that no test names, such as a configuration or an extension."""
        old, new = self._old, self._new
        before, after = (test_records(code) for code in (old.woven.code, new.code))
        added = after.keys() - before.keys()
        with_tests = {run.test_class for run in old.coverage.runs if run.tests}
        with_tests |= {name for suite in new.build.suites for name in suite.test_classes if name in added}
        reshaped = {name for name in before if name not in after or self._is_reshaped(before[name], after[name])}
        for name in sorted(reshaped | {name for name in added if after[name].annotated}):
            if name.partition("$")[0] not in with_tests and not self._is_local(before.get(name), after.get(name)):
                yield f"the test helper {name} changed"
        for test in old.coverage.tests:
            if test.sharing == Sharing.CONTEXT and test.test_class not in after:
                yield f"{test.test_class} is gone, which may have started a context"

    def _is_reshaped(self, old: ClassRecord, new: ClassRecord) -> bool:
        return old.digest != new.digest or (
            old.name in self._reflected and old.reflected_digest != new.reflected_digest
        )

    def _is_local(self, old: ClassRecord | None, new: ClassRecord | None) -> bool:
        """Whether the change can reach only the tests that name the helper, or run its code."""
        if old is None or (new is not None and old.supertypes != new.supertypes):
            return False
        outer, records = old.name.partition("$")[0], test_records(self._old.woven.code)
        marks = {*old.marks, *(new.marks if new else ())}
        has_only_other_methods = new is not None and old.frame_digest == new.frame_digest
        is_used_by_name = (
            all(mark.startswith(_LOCAL_MARKS) or mark in self._records for mark in marks)
            and any(outer in each.references for name, each in records.items() if name.partition("$")[0] != outer)
            and all(test.sharing != Sharing.CONTEXT for test in self._old.coverage.tests)
        )
        is_plain = has_only_other_methods and old.name not in self._reflected
        return (is_plain or is_used_by_name) and not self._is_registered(outer)

    def _is_registered(self, name: str) -> bool:
        """As a service, a listener or a setting."""
        build = self._new.build
        folders = {Path(entry) for suite in build.suites for entry in suite.class_path if Path(entry).is_dir()}
        files = [path for file, path in files_in(folders) if not file.endswith(".class")]
        files += [Path(file) for suite in build.suites for file in suite.suite_files]
        settings = msgspec.json.encode([msgspec.structs.replace(suite, test_classes=[]) for suite in build.suites])
        return name.encode() in settings or any(name.encode() in path.read_bytes() for path in files)


def test_records(code: list[ModuleCode]) -> dict[str, ClassRecord]:
    return {record.name: record for module in code for record in module.test}
