"""Makes coverage that was taken in several runs what one JVM in the build's order gives.

A class that found other static state than the build leaves for it may have taken other branches. It runs again.
"""

from collections.abc import Callable, Sequence

from pitbridge.model.bitsets import bits, bits_of, members, union
from pitbridge.model.coverage import ClassRun


def in_build_order(runs: Sequence[ClassRun], replay: Callable[[ClassRun], ClassRun], lost: int) -> list[ClassRun]:
    """`runs` are one suite's. Each call of `replay` runs a class again, all in one new JVM.

    `lost` are the holders whose initialisers had been credited to a class that has since changed or gone.
    """
    related = _related_holders(runs)
    lost &= ~union(bits(run.initialised) for run in runs)
    expected: dict[int, int] = {}
    writers: list[ClassRun] = []
    ordered = []
    for run in runs:
        reads = bits(run.reads)
        if reads & lost or run.state_found != _part_of(expected, reads):
            holders = union(each for each in related if each & reads)
            for writer in [each for each in writers if bits_of(each.state_left) & holders]:
                writers.remove(writer)
                expected |= replay(writer).state_left
            run = replay(run)
            lost &= ~bits(run.initialised)
        elif run.state_left:
            writers.append(run)
        expected |= run.state_left
        ordered.append(run)
    return ordered


def _part_of(state: dict[int, int], holders: int) -> dict[int, int]:
    return {holder: state[holder] for holder in members(holders & bits_of(state)) if state[holder]}


def _related_holders(runs: Sequence[ClassRun]) -> list[int]:
    """Sets of changing holders, such that no class uses those of two sets."""
    changing = union(bits_of(run.state_left) for run in runs)
    related: list[int] = []
    for used in filter(None, ((bits(run.reads) | bits_of(run.state_left)) & changing for run in runs)):
        related = [union([used, *(each for each in related if each & used)]), *(e for e in related if not e & used)]
    return related
