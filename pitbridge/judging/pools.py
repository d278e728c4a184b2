"""Which mutants share a run, and which classes that run has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.model.bitsets import bits_of

# Mutants can hide each other only where both take effect. They are close if they share this part of their tests.
CLOSE = 0.5
# Close mutants get pools of their own for as long as these seconds last, and at first at least this many.
SECONDS_FOR_SPREADING, FEWEST_POOLS_FOR_SPREADING = 8.0, 2
# A mutant is compared with this many before it. They are numbered by package, class and method.
NEIGHBOURS = 200
# A short run has the classes that its members infect, and the cheapest others that fit into this share of the suite.
SHARE_OF_OTHER_CLASSES = 0.05
# Short runs must be followed by whole ones, so they are made only if they save more than this many of those.
WHOLE_RUNS_TO_SAVE = 3


@dataclass(eq=False)
class Member:
    """A mutant that the screen left alive, in one suite."""

    mutant: int
    suite: int
    # The tests and groups that reach it, and those of them that it infects.
    covering: list[int]
    infecting: list[int]
    # The classes that it has passed in a short run. None before that run.
    passed: frozenset[int] | None = None
    # The mutants that it must not meet again: they have failed together with it, or one has hidden the other.
    apart_from: set[int] = field(default_factory=set)
    # The same until it has passed a short run, which shows its effect in its own tests.
    apart_at_first: set[int] = field(default_factory=set)
    # It infects no test, and yet was seen to differ from the original in a clean JVM.
    varies: bool = False

    @cached_property
    def infected(self) -> frozenset[int]:
        return frozenset(self.infecting)

    @property
    def is_on(self) -> bool:
        """The others only ride along, to be observed. Switched on, they could hide what a companion has changed."""
        return bool(self.infecting) or self.varies


@dataclass
class Pool:
    members: list[Member]
    # In the build's order.
    classes: list[int]
    is_whole: bool


class Planner:
    """For one suite."""

    def __init__(self, known: Knowledge, suite: int) -> None:
        coverage = known.coverage
        self._known = known
        self.classes = [each for each in coverage.whole_class.values() if coverage.tests[each].suite == suite]
        cheapest = sorted(self.classes, key=lambda each: self._seconds([each]))
        spent = accumulate(coverage.tests[each].seconds for each in cheapest)
        allowed = SHARE_OF_OTHER_CLASSES * sum(coverage.tests[each].seconds for each in cheapest)
        self._cheap = {each for each, seconds in zip(cheapest, spent, strict=True) if seconds <= allowed}
        # Cleared once a short run has failed for want of a class that it left out.
        self.may_run_short = True

    def pools(self, members: Sequence[Member]) -> list[Pool]:
        """The next runs, the dearest first.

        Keeping close mutants apart takes many pools, and most of them reach little of the suite. So where that saves
        time, each runs only a part of it, and then all of their survivors share whole runs.
        """
        on, riders = ([each for each in members if each.is_on == wanted] for wanted in (True, False))
        new = [each for each in on if each.passed is None]
        whole = self._seconds(self.classes)
        pools = [Pool(each, self.classes, is_whole=True) for each in self._spread(new or on, evenly=True) or [[]]]
        if new and self.may_run_short:
            groups = self._spread(new, evenly=False)
            short = [self._short(group) for group in groups]
            if len(new) < len(on) or sum(whole - self._seconds(each) for each in short) > WHOLE_RUNS_TO_SAVE * whole:
                pools = [Pool(group, own, own == self.classes) for group, own in zip(groups, short, strict=True)]
        pools.sort(key=lambda pool: (-self._seconds(pool.classes), -len(pool.members)))
        for rider in riders:
            fit = [
                each for each in pools if each.is_whole and rider.apart_from.isdisjoint(m.mutant for m in each.members)
            ]
            if fit:
                fit[-1].members.append(rider)
        return pools

    def _short(self, members: Sequence[Member]) -> list[int]:
        coverage = self._known.coverage
        infected = {coverage.class_of(test) for each in members for test in each.infecting}
        return sorted(infected | self._cheap) or self.classes[:1]

    def _seconds(self, classes: Sequence[int]) -> float:
        coverage = self._known.coverage
        jvms = len({coverage.run_of(each).fork for each in classes})
        return sum(coverage.tests[each].seconds for each in classes) + SECONDS_OF_A_JVM * jvms

    def _spread(self, members: Sequence[Member], evenly: bool) -> list[list[Member]]:
        """Each joins the pool whose members are least close to it, among those that it may join at all.

        Whole runs are filled `evenly`, since each kill makes its pool run again. Otherwise later pools stay small, and
        their runs short.
        """
        fewest = FEWEST_POOLS_FOR_SPREADING if any(each.passed is None for each in members) else 1
        affordable = max(SECONDS_FOR_SPREADING // self._seconds(self.classes), fewest)
        members = sorted(members, key=lambda each: each.mutant)
        tests = [bits_of(self._known.coverage.singles(each.infecting or each.covering)) for each in members]
        groups: list[list[Member]] = []
        places: dict[int, int] = {}
        for number, member in enumerate(members):
            apart = member.apart_from | member.apart_at_first if member.passed is None else member.apart_from
            barred = {places[each] for each in apart if each in places}
            closeness: defaultdict[int, float] = defaultdict(float)
            for other in range(max(number - NEIGHBOURS, 0), number):
                if shared := (tests[number] & tests[other]).bit_count():
                    place = places[members[other].mutant]
                    share = shared / (tests[number] | tests[other]).bit_count()
                    is_barred, is_related = self._relation(member, members[other])
                    barred.update([place] * is_barred)
                    closeness[place] = max(closeness[place], share + CLOSE * is_related)
            free = [place for place in range(len(groups)) if place not in barred]
            free.sort(key=lambda place: len(groups[place]) * evenly)
            best = min(free, key=lambda place: closeness[place] if closeness[place] >= CLOSE else 0, default=None)
            if best is None or (closeness[best] >= CLOSE and len(groups) < affordable):
                best = len(groups)
                groups.append([])
            groups[best].append(member)
            places[member.mutant] = best
        return groups

    def _relation(self, one: Member, other: Member) -> tuple[bool, bool]:
        """Of two that infect the same test: whether they may never share a pool, and whether they share a class."""
        first, second = (self._known.facts.locations[each.mutant] for each in (one, other))
        is_barred = first.method == second.method and (one.passed is None or first.site == second.site)
        return is_barred, first.outer_class == second.outer_class
