"""The second stage: a mutant survives only if it took effect in a passing run of all the build's tests."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pitbridge.judging.clean_runs import CleanRuns
from pitbridge.judging.culprits import Culprits, CulpritSearch, keep_apart
from pitbridge.judging.jvms import Jvms
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.planner import Planner
from pitbridge.judging.pools import Member, Pool
from pitbridge.model.trial import Ending


@dataclass(frozen=True)
class Finding:
    """The result of a pool for one member. A member that gets no `Finding` must wait for another pool."""

    member: Member
    # None for a survivor.
    kill: Outcome | None = None
    changed_files: Sequence[str] = ()


class Confirmation:
    """For one suite."""

    def __init__(self, known: Knowledge, jvms: Jvms, runs: CleanRuns, suite: int) -> None:
        self._known, self._jvms, self._runs = known, jvms, runs
        self._coverage, self._health, self._units = known.coverage, known.health, known.units
        self.planner = Planner(known, suite)
        # The tests for whose failure a pool is running again, and for each test a lock on its long control.
        self._unexplained: set[int] = set()
        self._controlling: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)

    def settle(self, pool: Pool) -> Iterator[Finding]:
        """Runs the pool until it passes, each time without the members that made it fail."""
        members, as_built = pool.members, False
        # The test that failed in the pool's last run, if running only its class then found no culprit.
        unexplained: int | None = None
        while (members := self._not_killed(members)) and self.planner.is_usable(pool):
            outcome = self._run(members, pool, as_built)
            if unexplained is not None and outcome.failed != unexplained:
                self._unexplained.discard(unexplained)
                if not as_built and self._health.can_kill(unexplained):
                    self._health.note_clean_lapse(unexplained)
            if outcome.failed is None:
                yield from self._passed(pool, members, outcome)
                return
            if not self._health.can_kill(outcome.failed):
                # Its failure does not count, or has ceased to. But a hang or a crash keeps later tests from running.
                if outcome.ending != Ending.FINISHED:
                    self._health.broken.add(self._coverage.class_of(outcome.failed))
                continue
            search = CulpritSearch(self._known, self._jvms, self._runs, outcome)
            is_repeated = outcome.failed == unexplained
            on = [each for each in members if each.is_on]
            found = Culprits() if is_repeated else search.in_failing_class(on)
            # A failure that another pool has had too is no more likely to be chance than one that this pool had twice.
            is_shared = outcome.failed in self._unexplained and not outcome.met_a_limit
            if is_repeated := is_repeated or (not found and (is_shared or search.needs_earlier_classes)):
                found = self._after_earlier_classes(search, pool, on, outcome)
            unexplained = None if found or is_repeated else outcome.failed
            if unexplained is not None:
                self._unexplained.add(unexplained)
            as_built |= outcome.met_a_limit and not found
            yield from (Finding(member, kill) for member, kill in found.kills.items())
            members = [each for each in members if each not in found.kills and each not in found.parted]

    def _not_killed(self, members: Sequence[Member]) -> list[Member]:
        """Drops the members whose mutants another suite's pool has killed in the meantime."""
        return [each for each in members if each.mutant not in self._known.killed]

    def _run(self, members: Sequence[Member], pool: Pool, as_built: bool) -> Outcome:
        """Members that have each passed a test may well fail it together, so the run goes on past that.

        Unless such a test is seen to fail without the earlier classes too, its failure counts after all.
        """
        on = [each for each in members if each.is_on]
        run = partial(
            self._runs.run,
            [each.mutant for each in on],
            observed=[each.mutant for each in members if not each.is_on],
            as_built=as_built,
        )
        if not (classes := self._usable_classes(pool)):
            return Outcome()
        skipped = self._units.skipped(pool.units)
        passed = frozenset.intersection(*(each.passed for each in on)) if len(on) > 1 else frozenset()
        outcome = run(classes, skipped=skipped, tolerated=passed)
        if outcome.all_passed and outcome.tolerated:
            failed = frozenset(map(self._units.of, outcome.tolerated))
            again = run(
                self._units.classes_of(failed), skipped=self._units.skipped(failed), tolerated=self.planner.units
            )
            if others := outcome.tolerated - again.tolerated:
                return replace(outcome, failed=min(others))
        return outcome

    def _usable_classes(self, pool: Pool) -> list[int]:
        return [each for each in self._units.classes_of(pool.units) if each not in self._health.broken]

    def _after_earlier_classes(
        self, search: CulpritSearch, pool: Pool, members: Sequence[Member], failure: Outcome
    ) -> Culprits:
        """Seeks the culprit of a failure that needs earlier classes, with the pool's classes up to the failing one.

        If those classes fail without any mutant too, it notes the failing test as broken, or as needing earlier tests
        that the pool left out.
        """
        assert failure.failed is not None
        last = self._coverage.class_of(failure.failed)
        classes = [each for each in self._usable_classes(pool) if each <= last]
        if any(each < last for each in self._units.skipped(pool.units)):
            self.planner.need_earlier.add(last)
            return Culprits()
        with self._controlling[failure.failed]:
            # Another pool may just have found that this test fails without any mutant.
            if not self._health.can_kill(failure.failed):
                return Culprits()
            control = self._runs.control(classes, failure.met_a_limit, failed_before=failure.failed)
            if control.failed is not None:
                self._note_failed_control(pool, control.failed, is_fatal=control.ending != Ending.FINISHED)
                return Culprits()
        found = search.among(members, classes, failure)
        if not found:
            self._health.note_clean_lapse(failure.failed)
        return found

    def _note_failed_control(self, pool: Pool, test: int, is_fatal: bool) -> None:
        whole = self._coverage.class_of(test)
        if all(each in pool.units for each in self.planner.units if each < whole):
            self._health.broken.add(whole if is_fatal else test)
        else:
            self.planner.need_earlier.add(whole)

    def _passed(self, pool: Pool, members: Sequence[Member], outcome: Outcome) -> Iterator[Finding]:
        effects = {each: outcome.effects.get(each.mutant, set()) for each in members}
        on = [each for each in members if each.is_on]
        # For each member, the tests in which it took effect here but not during coverage. Another mutant must have
        # changed its input there, and this member may have undone that change.
        stray = {each: {test for test in effects[each] if not self._infects(each, test)} for each in on}
        touched = set[int]().union(*map(effects.__getitem__, on))
        for member in members:
            if not member.is_on:
                member.varies = not effects[member] <= touched
                if not member.varies:
                    yield Finding(member)
            elif len(members) > 1 and member.infecting and not effects[member]:
                keep_apart(member, self._likeliest_hiders(member, effects))
            else:
                disputes = self._disputes(member, pool, effects, stray) if len(members) > 1 else {}
                member.hiders.update(other.mutant for other in disputes)
                member.disputes += bool(disputes)
                member.passed |= pool.units.difference(*disputes.values())
                member.has_passed_whole |= pool.is_whole
                if member.has_passed_whole and not member.open_units:
                    yield Finding(member, changed_files=outcome.changed_files if on == [member] else ())

    def _likeliest_hiders(self, member: Member, effects: Mapping[Member, set[int]]) -> list[Member]:
        """The members that most likely kept `member` from taking any effect in this run.

        The list is kept short, since keeping `member` apart from each of them can cost another run of the suite.
        """
        others = [each for each in effects if each is not member]
        active = [each for each in others if each.is_on and effects[each]]
        in_its_tests = [each for each in active if any(self._infects(member, test) for test in effects[each])]
        return in_its_tests or active or others

    def _infects(self, member: Member, test: int) -> bool:
        return test in member.infected or not member.infected.isdisjoint(self._coverage.groups_around(test))

    def _disputes(
        self, member: Member, pool: Pool, effects: Mapping[Member, set[int]], stray: Mapping[Member, set[int]]
    ) -> dict[Member, frozenset[int]]:
        """For each other member, the units in which it may have kept this one from taking effect, or undone that."""
        own, open_units = effects[member], member.open_units & pool.units
        coverage, locations = self._coverage, self._known.facts.locations
        missing = {test for test in member.infecting if own.isdisjoint([test, *coverage.groups_around(test)])}
        disputes = {}
        for other in (each for each in stray if each is not member):
            if stray[other] and own and locations[other.mutant].outer_class == locations[member.mutant].outer_class:
                disputes[other] = open_units
            else:
                tests = missing & effects[other] | own & stray[other]
                disputes[other] = open_units & self._units.needed_for(tests)
        return {other: units for other, units in disputes.items() if units}
