"""Turns voided verdicts into hints. A wrong hint costs time, and never a verdict."""

from collections.abc import Collection

from pitbridge.model.code import ModuleCode
from pitbridge.model.verdict import DETECTED, Status, Verdict
from pitbridge.reuse.changes import edited_test_classes, with_dependants
from pitbridge.store.export import Export
from pitbridge.store.hints import read_hints
from pitbridge.store.journal import read_journal
from pitbridge.store.manifest import EXPORT_FORMAT


def hints_from(old: Export | None, new: Export, standing: Collection[str]) -> dict[str, Verdict]:
    """A kill names the test to try first. A survivor names the classes that the screen can leave to its pool."""
    if old is None or old.manifest.format != EXPORT_FORMAT:
        return {}
    entries = read_journal(old.woven.folder).entries
    earlier = read_hints(old.woven.folder) | {key: entry.verdict for key, entry in entries.items()}
    edited_tests = with_dependants(edited_test_classes(old.woven.code, new.woven.code), new.woven.code)
    same_methods = _methods(old.woven.code) & _methods(new.woven.code)
    unedited, hints = {each[:3] for each in same_methods}, {}
    for number, key, *method in old.mutants[["number", "key", "class", "method", "descriptor"]].to_numpy().tolist():
        if key in standing or (verdict := earlier.get(key)) is None:
            continue
        if verdict.status in DETECTED:
            hints[key] = Verdict(verdict.status, killing_test=verdict.killing_test, note=verdict.note)
        elif tuple(method) in unedited and (verdict.status == Status.SURVIVED or verdict.passed_classes):
            passed = verdict.passed_classes or {test.test_class for test in old.coverage.covering(number)}
            hints[key] = Verdict(Status.STARTED, passed_classes=tuple(sorted(set(passed) - edited_tests)))
    return hints


def _methods(code: list[ModuleCode]) -> set[tuple[str, ...]]:
    records = (record for module in code for record in module.main)
    return {(record.name, each.name, each.descriptor, each.digest) for record in records for each in record.methods}
