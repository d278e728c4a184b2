"""Notes on tests that a worker cannot run just as the build does, and on code that it cannot follow."""

from collections.abc import Iterator
from pathlib import Path

from pitbridge.store.export import Export
from pitbridge.store.files import files_in
from pitbridge.store.woven import Woven
from pitbridge.text.names import simple_class_name

MOST_NAMES = 5


def blind_spots(export: Export) -> Iterator[str]:
    yield from _of_tests(export)
    yield from _of_code(export.woven)


def _of_code(woven: Woven) -> Iterator[str]:
    if groovy := [path.name for name, path in files_in(woven.build.groovy_roots) if name.endswith(".groovy")]:
        more = f" and {len(groovy) - MOST_NAMES:,} more" if len(groovy) > MOST_NAMES else ""
        yield f"Groovy is not mutated, so the score leaves out {', '.join(groovy[:MOST_NAMES])}{more}."
    if unprobed := [simple_class_name(name) for names in woven.unprobed for name in names]:
        yield (
            f"These classes are too large or too unusual to weave: {', '.join(unprobed[:MOST_NAMES])}. Each of their "
            "mutants meets all tests, and pitbridge cannot see what they keep in static fields."
        )
    records = (record for module in woven.code for record in module.main)
    if advised := [each.name for each in records if any("_aroundBody" in method.name for method in each.methods)]:
        yield (
            f"AspectJ has woven around advice into {', '.join(map(simple_class_name, advised[:MOST_NAMES]))}. "
            "Its compiler copies the advice there and moves the advised code, into methods that PIT may pass over. "
            "So the aspect's own mutants are uncovered, and generated methods have some. Load-time weaving avoids that."
        )
    folders = (Path(folder, "META-INF/versions") for module in woven.build.modules for folder in module.classes)
    if any(path.name != "module-info.class" for folder in folders for path in folder.rglob("*.class")):
        yield "The classes under META-INF/versions are not mutated, since tests load the others from a folder."


def _of_tests(export: Export) -> Iterator[str]:
    runs = export.coverage.runs
    if starters := [f"{simple_class_name(run.test_class)} ({run.programs[0]})" for run in runs if run.programs]:
        yield (
            f"Tests start programs in which no mutant can be switched on: {', '.join(starters[:MOST_NAMES])}. "
            "Code of the project that runs only there is shown as uncovered. `--executor build` can judge it."
        )
