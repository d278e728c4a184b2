"""Narrows a build to the classes, tests and operators that the user asked for."""

from msgspec.structs import replace

from pitbridge.build_tools.patterns import for_pit, pit_globs, with_nested
from pitbridge.model.build import Build, Module
from pitbridge.model.settings import Targets


def within(build: Build, targets: Targets) -> Build:
    excluded = pit_globs(with_nested(targets.excluded_tests))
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
    classes, excluded = (list(map(for_pit, with_nested(each))) for each in (targets.classes, targets.excluded_classes))
    changes = {
        "targetClasses": classes or module.pit["targetClasses"],
        # PIT refuses a glob such as * that would match its own classes.
        "excludedClasses": [*module.pit["excludedClasses"], *excluded, "org.pitest.*"],
        "excludedMethods": [*module.pit["excludedMethods"], *map(for_pit, targets.excluded_methods)],
        "alsoAvoidCallsTo": [name.rstrip("*.") for name in targets.avoided_calls],
        "mutators": list(targets.mutators) or module.pit["mutators"],
    }
    return replace(module, pit=module.pit | changes)
