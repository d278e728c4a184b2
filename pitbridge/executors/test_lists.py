"""Compares the tests that pitbridge ran with those in the build's own reports.

Reports may give display names, and list a test again for each suite or data row that runs it. So the tests of a class
are compared by their number, and by name only where the reports give the names of methods.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import unquote

from pitbridge.build_tools.test_runs import ReportedTest
from pitbridge.text.figures import counted

_PLATFORM_CLASS = re.compile(r"\[(?:class|class-template|runner|spec):([^]]+)]")
_JUNIT_4_NAME = re.compile(r"(?s)(.*)\(([\w.$]+)\)")
_METHOD = re.compile(r"(?s)([a-z_][\w$]*)([({[].*)?")


def differences(
    ours: Iterable[tuple[str, str]], reported: Iterable[ReportedTest], classes: Collection[str]
) -> Iterator[str]:
    """`ours` are test classes with the names that workers give. `classes` are all classes among the tests."""
    here, there = defaultdict(set), defaultdict(list)
    for test_class, name in ours:
        owner, own_name = _owner_and_name(test_class, name, classes)
        here[owner.partition("$")[0]].add((owner, own_name))
    for test in reported:
        owner = test.test_class if test.test_class in classes or test.report not in classes else test.report
        there[owner.partition("$")[0]].append(test)
    for owner in sorted(here.keys() | there.keys()):
        if difference := _difference([name for _, name in here[owner]], there[owner]):
            yield f"{owner}: {difference}"


def _owner_and_name(test_class: str, name: str, classes: Collection[str]) -> tuple[str, str]:
    """A suite runs the tests of other classes."""
    last = unquote(name.rpartition("/[")[2].partition(":")[2][:-1]) if name.startswith("[engine:") else name
    if (
        (found := _JUNIT_4_NAME.fullmatch(last))
        and "engine:junit-jupiter" not in name
        and (found[2] in classes or found[2] == test_class)
    ):
        return found[2], found[1]
    if not (owners := list(_PLATFORM_CLASS.finditer(name))):
        return test_class, name
    return unquote(owners[-1][1]), name[owners[-1].end() :]


def _difference(ours: list[str], reported: list[ReportedTest]) -> str:
    ran = {(test.test_class, test.name) for test in reported if not test.was_skipped}
    our_methods, methods = set(map(_method, ours)), {_method(name) for _, name in ran}
    # TestNG's data rows are one test here. A test that an assumption ends has passed here, and is skipped there.
    fewest = len(methods) if all(name.isidentifier() for name in ours) else len(ran)
    if not fewest <= len(ours) <= len(reported):
        return f"{counted(len(ours), 'test')} here, {len(ran):,} in the build"
    extra = our_methods - {_method(test.name) for test in reported}
    are_methods = all(_METHOD.fullmatch(name) for _, name in ran) and not any("dynamic-" in name for name in ours)
    if are_methods and extra and (lost := methods - our_methods):
        return f"{min(extra)} runs only here, and {min(lost)} only in the build"
    return ""


def _method(name: str) -> str:
    found = re.search(r"\[(?:method|test-template|test-factory):([^(]+)", name) or _METHOD.fullmatch(name)
    return found[1] if found else name
