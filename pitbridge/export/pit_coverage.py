"""Coverage as PIT takes it, for projects whose tests warm workers cannot run."""

from collections import defaultdict

from pitbridge.jvms.pit_pass import PitPass, pit_events
from pitbridge.model.coverage import ClassRun, Test
from pitbridge.model.hits import UNKNOWN_VISITS, Hit, encode_hits
from pitbridge.model.mutants import MutantTable, pit_identities
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven


def pit_coverage(
    workspace: Workspace, woven: Woven, mutants: MutantTable, classes: dict[int, list[str]]
) -> list[ClassRun]:
    """`classes` are the test classes to run, by suite."""
    workspace.progress.begin("Seeing whether the tests pass under PIT, which starts them another way")
    runs: dict[tuple[int, str], ClassRun] = {}
    for suite, test_classes in classes.items():
        tests: dict[str, Test] = {}
        covered: defaultdict[str, set[int]] = defaultdict(set)
        for module_number, module in enumerate(woven.build.modules):
            own = mutants[mutants["module"] == module.name]
            if own.empty or not woven.build.suites[suite].reaches(module):
                continue
            numbers = dict(zip(pit_identities(own), own["number"].tolist(), strict=True))
            job = PitPass(suite, module_number, list(numbers), test_classes, dry_run=True)
            for event in pit_events(workspace, woven, job):
                if event["event"] == "test":
                    test = Test(suite, event["testClass"], event["name"], event["millis"] / 1000, 0, b"")
                    run = runs.setdefault((suite, test.test_class), ClassRun(suite, test.test_class, []))
                    if not event["passed"]:
                        run.failures[test.full_name] = "fails under PIT"
                    elif tests.setdefault(test.full_name, test) is test:
                        run.tests.append(test)
                elif event["event"] == "covered":
                    for name in event["tests"]:
                        covered[name].add(numbers[event["mutant"]])
        for name in covered.keys() & tests.keys():
            # PIT cannot tell whether a mutant would change anything, so every test is taken to be infected.
            tests[name].hits = encode_hits(Hit(mutant, UNKNOWN_VISITS, infections=1) for mutant in covered[name])
    return list(runs.values())
