"""Compiles test files with lines added, into folders that go before the build's own test classes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pitbridge.jvms.compiler import compile_into
from pitbridge.jvms.standby import Standby
from pitbridge.model.build import Build, Compilation
from pitbridge.runtime.java import jar
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven
from pitbridge.suggest.test_files import TestFile

_ERROR = re.compile(r"(.+\.java):(\d+): (.*)", re.DOTALL)


class Compiled(NamedTuple):
    # The export, as if its tests had the new lines. Of no use unless `errors` is empty.
    woven: Woven
    # For each file, the line and the message of each error.
    errors: dict[TestFile, list[tuple[int, str]]]


class Compiler:
    def __init__(self, workspace: Workspace, woven: Woven, standby: Standby) -> None:
        self._workspace, self._woven, self._standby = workspace, woven, standby

    def compile(self, texts: Mapping[TestFile, str], as_built: bool) -> Compiled:
        """Unless `as_built`, the code may be of the JDK's own version, and may call the observer."""
        build, errors = self._woven.build, defaultdict(list)
        for module in {file.module for file in texts}:
            folder = self._workspace.new_scratch_file("tests")
            own = enumerate(file for file in texts if file.module == module)
            files = {str(folder / f"source-{number}" / file.path.name): file for number, file in own}
            for path, file in files.items():
                Path(path).parent.mkdir(parents=True)
                Path(path).write_bytes(file.encoded(texts[file]))
            driver = self._standby.driver(build)
            for message in compile_into(folder, driver, self._compilation(module, as_built), map(Path, files)).errors:
                found = _ERROR.fullmatch(message)
                for file in [files[found[1]]] if found and found[1] in files else files.values():
                    errors[file].append((int(found[2]), found[3]) if found else (0, message))
            build = _with_classes_first(build, module, str(folder / "classes"))
        return Compiled(Woven(build, self._woven.folder), dict(errors))

    def _compilation(self, number: int, as_built: bool) -> Compilation:
        build = self._woven.build
        module = build.modules[number]
        known = next((each for each in build.compilations if each.output in module.test_classes), None)
        of_suites = [entry for suite in build.suites if suite.module == number for entry in suite.class_path]
        class_path = known.class_path if known else list(dict.fromkeys([*of_suites, *module.pit["classPath"]]))
        usual = ["-g", "-parameters", "-nowarn", "-encoding", module.encoding or "utf-8"]
        options = [*(known.options if known and as_built else usual), "-Xmaxerrs", "10000"]
        observer = [] if as_built else [str(jar("tracer"))]
        return Compilation([], module.test_classes[0], [*class_path, *observer], options, [], True)


def _with_classes_first(build: Build, number: int, folder: str) -> Build:
    """The tests run on the class path, since a module could see neither the folder nor the observer."""
    modules = [
        replace(each, test_classes=[folder, *each.test_classes]) if place == number else each
        for place, each in enumerate(build.modules)
    ]
    suites = [
        replace(each, class_path=[folder, *each.class_path], module_path=[], module_arguments=[])
        if not set(each.class_path).isdisjoint(build.modules[number].test_classes)
        else each
        for each in build.suites
    ]
    return replace(build, modules=modules, suites=suites)
