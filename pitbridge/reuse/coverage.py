"""The coverage of an earlier export that a change leaves standing, in the new export's numbering."""

import numpy as np
from msgspec.structs import replace

from pitbridge.model.bitsets import bits, union
from pitbridge.model.coverage import ClassRun, Coverage, ReusedCoverage, Test, TestClass
from pitbridge.model.hits import Hits
from pitbridge.reuse.changes import GONE, Changes, renumbered


def reused_coverage(old: Coverage, changes: Changes, wanted: set[TestClass]) -> ReusedCoverage:
    kept = {
        (run.suite, run.test_class): run if changes.keeps_numbers else _renumbered_run(run, changes)
        for run, footprint in zip(old.runs, old.footprints, strict=True)
        if (run.suite, run.test_class) in wanted
        and not (run.failures or footprint & changes.footprint or run.test_class in changes.test_classes)
    }
    initialised = union(bits(renumbered(run.initialised, changes.holder_numbers)) for run in old.runs)
    return ReusedCoverage(kept, initialised & ~union(bits(run.initialised) for run in kept.values()))


def _renumbered_run(run: ClassRun, changes: Changes) -> ClassRun:
    holders = changes.holder_numbers
    return replace(
        run,
        tests=[_renumbered_test(test, changes) for test in run.tests],
        initialising=renumbered(run.initialising, changes.part_numbers),
        reads=renumbered(run.reads, holders),
        initialised=renumbered(run.initialised, holders),
        state_found=_by_new_holder(run.state_found, holders),
        state_left=_by_new_holder(run.state_left, holders),
    )


def _renumbered_test(test: Test, changes: Changes) -> Test:
    hits, holders, mutants = Hits.decode(test.hits), changes.holder_numbers, changes.mutant_numbers
    hits.mutants[:] = mutants[hits.mutants]
    pairs = [(int(holders[holder]), int(mutants[mutant])) for holder, mutant in test.infected_initialisers]
    return replace(
        test,
        hits=hits[hits.mutants != GONE].encode(),
        entered=renumbered(test.entered, changes.part_numbers),
        reads=renumbered(test.reads, holders),
        writes=_by_new_holder(test.writes, holders),
        infected_initialisers=[pair for pair in pairs if GONE not in pair],
    )


def _by_new_holder(digests: dict[int, int], numbers: np.ndarray) -> dict[int, int]:
    return {int(numbers[holder]): digest for holder, digest in digests.items() if numbers[holder] != GONE}
