"""The mutants that edited or deleted tests reach, or reached before the change."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from pitbridge.model.coverage import Coverage
from pitbridge.model.mutants import MutantTable
from pitbridge.model.verdict import UNDETECTED
from pitbridge.reuse.changes import with_dependants
from pitbridge.since.edited_tests import EditedTests, edited_tests
from pitbridge.since.git import FileEdit
from pitbridge.since.members import Member, Role, declarations_in
from pitbridge.since.twins import twins_at_base
from pitbridge.store.base import Base
from pitbridge.store.export import Export
from pitbridge.store.files import SOURCE_SUFFIXES
from pitbridge.store.input_files import start_of
from pitbridge.text.names import simple_class_name, test_method_name


class TestFiles:
    """Ties the compiled classes among the tests to their source files."""

    def __init__(self, export: Export, project: Path) -> None:
        self._project, self._roots = project, export.woven.build.input_folders
        # By the end of the file's path, without its suffix.
        self._classes: defaultdict[str, set[str]] = defaultdict(set)
        for record in (record for module in export.woven.code for record in module.test):
            self._classes[_stem_of(record.name)].add(record.name)
        self.members_of = cache(self._members_of)

    def classes_in(self, path: str) -> set[str]:
        parts = PurePosixPath(path).with_suffix("").parts
        return {name for start in range(len(parts)) for name in self._classes.get("/".join(parts[start:]), ())}

    def were_in(self, edit: FileEdit) -> bool:
        """For a file whose tests are all commented out, or which has left the folders that the build compiles."""
        members = declarations_in(edit.before, PurePosixPath(edit.old_path).name).members
        was_compiled = edit.old_path.startswith(tuple(start_of(root, self._project) for root in self._roots))
        return was_compiled and any(member.role == Role.TEST for member in members)

    def _members_of(self, stem: str) -> list[Member]:
        files = (Path(root, stem + suffix) for root in self._roots for suffix in SOURCE_SUFFIXES)
        file = next((each for each in files if each.is_file()), None)
        return declarations_in(file.read_bytes(), file.name).members if file else []


def old_code_of(export: Export, edits: list[FileEdit], sources: TestFiles, base: Base | None) -> MutantTable:
    """With one more column: `edited_test`, which brought the mutant in."""
    mutants = export.mutants
    new_classes = {name for edit in edits if not edit.old_path for name in sources.classes_in(edit.path)}
    added = {name for edit in edits for name in _added_tests(edit)}
    test_by_key: dict[str, str] = {}
    for edit in (each for each in edits if each.old_path):
        own = sources.classes_in(edit.path)
        users = with_dependants(own, export.woven.code) - own - new_classes
        before = declarations_in(edit.before, PurePosixPath(edit.old_path).name)
        after = declarations_in((edit.after or b"") if own else b"", PurePosixPath(edit.path).name)
        members = [sources.members_of(stem) for stem in sorted(set(map(_stem_of, users)))]
        found = edited_tests(before, after, ([m for m in each if (m.owners, m.name) not in added] for each in members))
        classes = {simple_class_name(name).partition("$")[0] for name in own | users}
        classes |= {member.owners[0] for member in before.members}
        is_java = edit.old_path.endswith(".java")
        reached = dict(_reached(found, classes, is_java, mutants, export.coverage))
        earlier = (
            _reached(found, classes, is_java, base.mutants, base.coverage) if base else _named(found, edit, export)
        )
        test_by_key = dict(earlier) | reached | test_by_key
    rows = mutants[mutants["key"].isin(list(test_by_key))]
    return rows.assign(edited_test=rows["key"].map(test_by_key))


def undetected_at_base(base: Base | None, mutants: MutantTable, edits: list[FileEdit]) -> list[str]:
    """By their present keys."""
    if base is None:
        return []
    twins = twins_at_base(base.mutants, mutants, edits)
    return [key for key, old in twins.items() if base.statuses.get(old) in UNDETECTED]


def _stem_of(class_name: str) -> str:
    return class_name.partition("$")[0].replace(".", "/")


def _added_tests(edit: FileEdit) -> set[tuple[tuple[str, ...], str]]:
    old, new = (
        {(each.owners, each.name) for each in declarations_in(text, PurePosixPath(edit.path).name).members}
        for text in (edit.before, edit.after or b"")
    )
    return new - old


def _reached(
    found: EditedTests, classes: set[str], is_java: bool, mutants: MutantTable, coverage: Coverage
) -> Iterator[tuple[str, str]]:
    """Keys, each with a test. A test may be inherited, so it is looked for in all `classes`."""
    methods = {method for _, method in found.tests}
    names = {
        number: test_method_name(test.full_name)
        for number, test in enumerate(coverage.tests)
        if not test.is_group and simple_class_name(test.test_class).partition("$")[0] in classes
    }
    # Spock reports a test by another name than the source has.
    is_unclear = not is_java and not methods <= {name.rpartition(".")[2] for name in names.values()}
    chosen: dict[int, str] = {}
    for number, name in names.items():
        *owners, method = re.split(r"[.$]", name)
        is_in_whole_class = is_unclear or not found.whole_classes.isdisjoint(owners)
        if method in methods or (is_in_whole_class and method not in found.added):
            chosen |= dict.fromkeys([*coverage.groups_around(number), number], name)
    hits, keys = coverage.hits, mutants["key"].tolist()
    for mutant, test in zip(hits.mutants.tolist(), hits.tests.tolist(), strict=True) if chosen else ():
        if test in chosen:
            yield keys[mutant], chosen[test]


def _named(found: EditedTests, edit: FileEdit, export: Export) -> Iterator[tuple[str, str]]:
    """Removed test code cannot be run to see what it covered. The classes that it named stand in for that."""
    if found.lost_words and (found.tests or found.whole_classes):
        stem, mutants = PurePosixPath(edit.old_path).stem, export.mutants
        names = {re.sub(r"^Test|(Tests?|TestCase|IT)$", "", stem), *found.lost_words}
        test = ".".join(*found.tests) if len(found.tests) == 1 else stem
        is_named = mutants["class"].str.replace(r"^.*\.|\$.*$", "", regex=True).isin(names)
        yield from ((key, test) for key in mutants.loc[is_named, "key"])
