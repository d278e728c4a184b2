"""Notes on tests that a worker cannot run just as the build does."""

from collections.abc import Iterator

from pitbridge.model.code import numbered_classes
from pitbridge.model.coverage import ClassRun
from pitbridge.store.export import Export
from pitbridge.text.names import simple_class_name

MOST_NAMES = 5


def blind_spots(export: Export) -> Iterator[str]:
    runs, code = export.coverage.runs, export.woven.code
    if starters := [f"{simple_class_name(run.test_class)} ({run.programs[0]})" for run in runs if run.programs]:
        yield (
            f"Tests start programs in which no mutant can be switched on: {', '.join(starters[:MOST_NAMES])}. "
            "Code of the project that runs only there is shown as uncovered. `--executor build` can judge it."
        )
    main = {record.name for module in code for record in module.main}
    holders = {number for number, (_, record) in enumerate(numbered_classes(code), 1) if record.name in main}
    early = [run for run in runs if _has_vintage_cases(run) and not holders.isdisjoint(run.tests[-1].writes)]
    if names := [simple_class_name(run.test_class) for run in early]:
        yield (
            f"Parameterised JUnit 4 classes change static state in their set-up: {', '.join(names[:MOST_NAMES])}. "
            "The build makes their cases before any test runs, and pitbridge only when the class runs. "
            "So verdicts on the code that keeps this state may differ. `--executor build` can judge it."
        )


def _has_vintage_cases(run: ClassRun) -> bool:
    return run.engine == "junit-vintage" and any(test.name.count("/[test:") > 1 for test in run.tests)
