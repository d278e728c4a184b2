"""Finds out why a pool failed. A failed pool kills nobody, since two survivors can fail together."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from pitbridge.judging.clean_runs import CleanRuns
from pitbridge.judging.jvms import Jvms
from pitbridge.judging.kills import Doubt
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.pools import Member
from pitbridge.judging.screen import Screen
from pitbridge.judging.warm_runs import WarmRuns
from pitbridge.model.trial import Ending

# Up to this many members that leave a pool are kept apart from each other too. Any two of them might fail together.
FEW = 4
# A search has a control, a run of all suspects and a try alone.
RUNS_BESIDES_HALVING = 3


@dataclass
class Culprits:
    # Each of these fails alone.
    kills: dict[Member, Outcome] = field(default_factory=dict)
    # These leave the pool. They fail only together with others, or another suite has killed them meanwhile.
    parted: list[Member] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.kills or self.parted)


class CulpritSearch:
    def __init__(self, known: Knowledge, jvms: Jvms, runs: CleanRuns, failure: Outcome) -> None:
        assert failure.failed is not None
        self._known, self._jvms = known, jvms
        self._coverage, self._runs, self._failure, self._failed = known.coverage, runs, failure, failure.failed

    def in_failing_class(self, members: Sequence[Member]) -> Culprits:
        """First among the members that the failing test reaches, and then among all that had taken effect."""
        tests = set(self._coverage.running_with(self._failed))
        effects = self._failure.effects
        near = [each for each in members if not tests.isdisjoint([*each.covering, *effects.get(each.mutant, ())])]
        selection = self._runs.selection_for(self._failed, self._failure.met_a_limit)
        whole = [self._coverage.class_of(self._failed)]
        active, slow_before = _active(members, self._failure), len(self._runs.slow_passes)
        steps = [partial(self._on_warm_worker, near, active, selection), partial(self.among, near, selection)]
        for step in steps + [partial(self.among, active, whole)] * ((near, selection) != (active, whole)):
            # A member that is slow and passes explains a limit that was met. The pool now gets the time for it.
            if (found := step()) or (self._failure.met_a_limit and len(self._runs.slow_passes) > slow_before):
                break
        return found

    @property
    def needs_earlier_classes(self) -> bool:
        """By itself, the failing test's class fails without any mutant."""
        return not self._runs.control([self._coverage.class_of(self._failed)], self._failure.met_a_limit).all_passed

    def among(self, members: Sequence[Member], tests: Sequence[int], failure: Outcome | None = None) -> Culprits:
        """Finds one member that fails `tests` alone, by halving the suspects.

        If the members fail only together, some are parted from the pool instead. Pass `failure` if exactly these
        members have already failed on these tests, which saves a run.
        """
        if not members or not self._runs.control(tests, self._failure.met_a_limit).all_passed:
            return Culprits()
        repeated = None
        if len(members) > 1:
            failure = failure or self._run(members, tests)
            if failure.all_passed:
                return Culprits()
            members = _active(members, failure)
            repeated = self._failed if failure is not self._failure and failure.failed == self._failed else None
        # Those that have passed stay switched on. So the failure needs the last suspect, even if it needs others too.
        cleared, suspects = list[Member](), members
        while len(suspects) > 1:
            if killed := [each for each in suspects if each.mutant in self._known.killed]:
                return Culprits(parted=killed)
            half = len(suspects) // 2
            if (outcome := self._run([*cleared, *suspects[:half]], tests)).all_passed:
                cleared, suspects = [*cleared, *suspects[:half]], suspects[half:]
            else:
                suspects = _active(suspects[:half], outcome)
        last = suspects[0]
        was_slow = last.mutant in self._runs.slow_passes
        if kill := self._runs.kill_alone(last.mutant, tests, self._failure.met_a_limit, repeated):
            return Culprits({last: kill})
        is_explained = self._failure.met_a_limit and not was_slow and last.mutant in self._runs.slow_passes
        if is_explained or len(members) == 1:
            return Culprits()
        return Culprits(parted=self._parted(members, cleared, last, tests))

    def _parted(
        self, members: Sequence[Member], cleared: list[Member], last: Member, tests: Sequence[int]
    ) -> list[Member]:
        """Who leaves the pool, where `last` passes alone, and so do the `cleared` members, but not with it."""
        others, parted = [each for each in members if each is not last], [last]
        if cleared and others != cleared and not self._run(others, tests).all_passed:
            # More than one combination fails, and finding each could take as many searches as there are members.
            parted = min([*cleared, last], [each for each in members if each not in cleared], key=len)
        keep_apart(last, others)
        kept_from = members if len(parted) <= FEW else [each for each in members if each not in parted]
        for member in parted:
            keep_apart(member, [each for each in kept_from if each is not member])
        return parted

    def _run(self, members: Sequence[Member], tests: Sequence[int]) -> Outcome:
        as_built, mutants = self._failure.met_a_limit, [each.mutant for each in members]
        measured = self._runs.control(tests, as_built).seconds
        return self._runs.run(mutants, tests, as_built=as_built, measured=measured, is_impatient=True)

    def _on_warm_worker(self, near: Sequence[Member], active: Sequence[Member], selection: list[int]) -> Culprits:
        """The screen's budget may have left these tests out. Trying each member there can cost less than halving."""
        known, found = self._known, Culprits()
        tests = set(self._coverage.running_with(self._failed))
        cached = [each for each in active if known.order.begins_in_new_loader(each.mutant)]
        infecting = list(dict.fromkeys([*(each for each in near if not tests.isdisjoint(each.infecting)), *cached]))
        runs_of_halving = RUNS_BESIDES_HALVING + math.log2(len(near) or 1)
        seconds_of_halving = known.order.seconds_of_a_search(self._failed, runs_of_halving)
        # A failure may need the rest of the class, and a timeout seldom does.
        wanted = [self._failed] if self._failure.met_a_limit or cached else [selection[-1], self._failed]
        affordable = (each for each in wanted if len(infecting) * known.order.seconds([each]) <= seconds_of_halving)
        if (tried := next(affordable, None)) is None:
            return found
        # A try can take far longer than its test, as where it must close and start an application context.
        deadline = time.monotonic() + seconds_of_halving
        for member in takewhile(lambda _: time.monotonic() < deadline, infecting):
            with WarmRuns(known, self._jvms, member.suite) as runs:
                result = Screen(known, runs, member.mutant, member.suite).result_of(tried)
            if isinstance(result, Doubt):
                result = self._runs.kill_alone(member.mutant, selection, result.met_a_limit)
            if result:
                found.kills[member] = result
        return found


def _active(members: Sequence[Member], failure: Outcome) -> Sequence[Member]:
    """Those that had taken effect by the time of the failure. A hang or a crash does not show that."""
    active = [each for each in members if each.mutant in failure.effects]
    return active if active and failure.ending == Ending.FINISHED else members


def keep_apart(member: Member, others: Sequence[Member]) -> None:
    for other in others:
        member.apart_from.add(other.mutant)
        other.apart_from.add(member.mutant)
