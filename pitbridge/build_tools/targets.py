"""Narrows a build to the classes, tests and operators that the user asked for."""

from msgspec.structs import replace

from pitbridge.build_tools.patterns import pit_globs
from pitbridge.model.build import Build, Module
from pitbridge.model.settings import Targets


def within(build: Build, targets: Targets) -> Build:
    excluded = pit_globs(targets.excluded_tests)
    suites = [
        replace(
            suite,
            test_classes=[name for name in suite.test_classes if not excluded(name)],
            ignores_failures=suite.ignores_failures or targets.skip_failing_tests,
        )
        for suite in build.suites
    ]
    modules = [_module_within(module, targets) for module in build.modules]
    return replace(build, modules=modules, suites=[suite for suite in suites if suite.test_classes])


def _module_within(module: Module, targets: Targets) -> Module:
    changes = {
        "targetClasses": _with_nested(targets.classes) or module.pit["targetClasses"],
        # PIT refuses a glob such as * that would match its own classes.
        "excludedClasses": [*module.pit["excludedClasses"], *_with_nested(targets.excluded_classes), "org.pitest.*"],
        "mutators": list(targets.mutators) or module.pit["mutators"],
        # Each suite names its own.
        "testClasses": [],
    }
    return replace(module, pit=module.pit | changes)


def _with_nested(globs: tuple[str, ...]) -> list[str]:
    """Whoever names a class means the classes inside it too."""
    return [*globs, *(f"{glob}$*" for glob in globs if not glob.startswith("~") and not glob.endswith("*"))]
