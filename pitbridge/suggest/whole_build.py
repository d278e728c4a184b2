"""Has the project's own build run all of its tests with the whole patch, on a copy."""

import re
import tempfile
from pathlib import Path

from pitbridge.build_tools.patterns import pit_globs, with_nested
from pitbridge.build_tools.test_runs import BuildEnding, BuildResult, BuildRuns
from pitbridge.model.build import Build
from pitbridge.runtime.errors import BuildError
from pitbridge.runtime.workspace import Workspace
from pitbridge.suggest.additions import Addition
from pitbridge.suggest.patches import patched_files

MOST_BUILDS = 4


def accepted_by_the_build(
    workspace: Workspace, build: Build, additions: list[Addition], dropped: list[str]
) -> list[Addition]:
    """Those that the build's failures point to are taken out, until it passes. The `dropped` tests failed before."""
    is_excluded = pit_globs(with_nested(workspace.settings.targets.excluded_tests))
    ignores_failures = bool(dropped or workspace.settings.targets.excluded_tests)
    runs = BuildRuns(workspace, build, Path(tempfile.mkdtemp(prefix="build-", dir=workspace.scratch)), ignores_failures)
    files = {each.file for each in additions}
    for _ in range(MOST_BUILDS):
        patched = patched_files(additions)
        result = runs.with_sources(
            {file.path: file.encoded(patched[file].text if file in patched else file.text) for file in files}
        )
        failed = [
            (owner, name)
            for owner, name in result.failed
            if not is_excluded(owner) and not any(each.startswith(owner) and _method(name) in each for each in dropped)
        ]
        if result.ending == BuildEnding.PASSED and not failed:
            return additions
        if not (blamed := _blamed(additions, failed, result)):
            break
        if not (additions := [each for each in additions if each not in blamed]):
            return []
    raise BuildError(
        "the project's own build fails on a copy with the suggestions, so none is proved",
        f"Check that it passes in a clean checkout. Its whole output is in {result.log}",
        [f"{owner}.{name}" for owner, name in failed],
    )


def _blamed(additions: list[Addition], failed: list[tuple[str, str]], result: BuildResult) -> list[Addition]:
    """Failing tests, or else their classes, or else the files that a compiler or a style check names."""
    if failed:
        methods, classes = (
            {_method(name) for _, name in failed},
            {owner.rpartition(".")[2].partition("$")[0] for owner, _ in failed},
        )
        return [each for each in additions if each.method in methods] or [
            each for each in additions if each.file.path.stem in classes
        ]
    log = result.log.read_text(encoding="utf-8", errors="replace")
    places = {(name, int(line or 0)) for name, line in re.findall(r"(\w+\.java)(?::\[?(\d+))?", log)}
    on_their_lines = [
        addition
        for file, patched in patched_files(additions).items()
        for addition, lines in patched.places.items()
        if any((file.path.name, line) in places for line in lines)
    ]
    return on_their_lines or [each for each in additions if each.file.path.name in {name for name, _ in places}]


def _method(reported_name: str) -> str:
    return re.split(r"[(\[{ ]", reported_name)[0]
