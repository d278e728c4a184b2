"""Coverage for a class that has no room for any probe: every test class that can load it may reach its mutants."""

from msgspec.structs import replace

from pitbridge.model.coverage import ClassRun
from pitbridge.model.hits import UNKNOWN_VISITS, Hit, Hits, encode_hits
from pitbridge.model.mutants import MutantTable
from pitbridge.store.woven import Woven


def with_unprobed_covered(runs: list[ClassRun], woven: Woven, mutants: MutantTable) -> list[ClassRun]:
    build = woven.build
    for module, names in zip(build.modules, woven.unprobed, strict=True):
        numbers = mutants.loc[(mutants["module"] == module.name) & mutants["class"].isin(names), "number"].tolist()
        for run in (each for each in runs if numbers and each.tests and build.suites[each.suite].reaches(module)):
            whole = run.tests[-1]
            new = sorted(set(numbers) - set(Hits.decode(whole.hits).mutants.tolist()))
            hits = encode_hits(Hit(number, UNKNOWN_VISITS, infections=1) for number in new)
            run.tests[-1] = replace(whole, hits=whole.hits + hits)
    return runs
