"""Finds out why a pool failed. A failed pool kills nobody, since two survivors can fail together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pitbridge.judging.clean_runs import CleanRuns
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.pools import Member


@dataclass
class Culprits:
    # Each of these fails alone.
    kills: dict[Member, Outcome] = field(default_factory=dict)
    # These fail only together with others, from which they are now kept apart.
    parted: list[Member] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.kills or self.parted)


class CulpritSearch:
    def __init__(self, known: Knowledge, runs: CleanRuns, failure: Outcome) -> None:
        assert failure.failed is not None
        self._coverage, self._runs, self._failure, self._failed = known.coverage, runs, failure, failure.failed

    def in_failing_class(self, members: Sequence[Member]) -> Culprits:
        """First among the members that take effect in the failing test, and then among all."""
        tests = set(self._coverage.running_with(self._failed))
        effects = self._failure.effects
        near = [each for each in members if not tests.isdisjoint([*each.infecting, *effects.get(each.mutant, ())])]
        selection, whole = self._runs.selection_for(self._failed), [self._coverage.class_of(self._failed)]
        found = self.among(near, selection)
        return found if found or (near, selection) == (members, whole) else self.among(members, whole)

    def among(self, members: Sequence[Member], tests: Sequence[int], has_failed: bool = False) -> Culprits:
        """By halving. With `has_failed`, just these members are known to fail these tests."""
        as_built = self._failure.met_a_limit
        if len(members) == 1:
            kill = self._runs.kill_alone(members[0].mutant, tests, as_built)
            return Culprits({members[0]: kill} if kill else {})
        mutants = [each.mutant for each in members]
        if not members or not (has_failed or not self._runs.run(mutants, tests, as_built=as_built).all_passed):
            return Culprits()
        if not self._runs.control(tests, as_built).all_passed:
            return Culprits()
        first, second = members[: len(members) // 2], members[len(members) // 2 :]
        one, other = self.among(first, tests), self.among(second, tests)
        if one or other:
            return Culprits(one.kills | other.kills, one.parted + other.parted)
        for member in second:
            keep_apart(member, first)
        return Culprits(parted=list(second))


def keep_apart(member: Member, others: Sequence[Member]) -> None:
    for other in others:
        member.apart_from.add(other.mutant)
        other.apart_from.add(member.mutant)
