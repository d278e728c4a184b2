"""Which mutants share a run, and which classes that run has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.model.bitsets import bits_of

# Mutants can hide each other only where both take effect. They are close if they share this part of their tests.
CLOSE = 0.5
# Close mutants get pools of their own for as long as these seconds last, and always at least this many.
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
    # The mutants that have hidden it, or failed together with it.
    apart_from: set[int] = field(default_factory=set)
    took_effect: bool = False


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
        new = [each for each in members if each.passed is None]
        whole = self._seconds(self.classes)
        groups = self._spread(new or members, whole)
        pools = [Pool(group, self.classes, is_whole=True) for group in groups]
        if new and self.may_run_short:
            short = [Pool(group, self._short(group), is_whole=False) for group in groups]
            saved = sum(whole - self._seconds(each.classes) for each in short)
            if len(new) < len(members) or saved > WHOLE_RUNS_TO_SAVE * whole:
                pools = [Pool(each.members, each.classes, each.classes == self.classes) for each in short]
        return sorted(pools, key=lambda pool: (-self._seconds(pool.classes), -len(pool.members)))

    def _short(self, members: Sequence[Member]) -> list[int]:
        coverage = self._known.coverage
        infected = {coverage.class_of(test) for each in members for test in each.infecting}
        return sorted(infected | self._cheap) or self.classes[:1]

    def _seconds(self, classes: Sequence[int]) -> float:
        coverage = self._known.coverage
        jvms = len({coverage.run_of(each).fork for each in classes})
        return sum(coverage.tests[each].seconds for each in classes) + SECONDS_OF_A_JVM * jvms

    def _spread(self, members: Sequence[Member], seconds_of_a_pool: float) -> list[list[Member]]:
        """Each joins the pool whose members are least close to it, among those that it may join at all."""
        affordable = max(SECONDS_FOR_SPREADING // seconds_of_a_pool, FEWEST_POOLS_FOR_SPREADING)
        members = sorted(members, key=lambda each: each.mutant)
        # One that infects no test may still take effect beside a neighbour, and then fail together with it.
        tests = [bits_of(self._known.coverage.singles(each.infecting or each.covering)) for each in members]
        groups: list[list[Member]] = []
        places: dict[int, int] = {}
        for number, member in enumerate(members):
            barred = {places[each] for each in member.apart_from if each in places}
            closeness: defaultdict[int, float] = defaultdict(float)
            for other in range(max(number - NEIGHBOURS, 0), number):
                shared = (tests[number] & tests[other]).bit_count()
                if shared and (member.infecting or members[other].infecting):
                    place = places[members[other].mutant]
                    share = shared / (tests[number] | tests[other]).bit_count()
                    is_barred, is_related = self._relation(member, members[other])
                    barred.update([place] * is_barred)
                    is_real = member.infecting and members[other].infecting
                    closeness[place] = max(closeness[place], share * bool(is_real) + CLOSE * is_related)
            free = [place for place in range(len(groups)) if place not in barred]
            # Among equals the first is taken, so that later pools stay small and their runs short.
            best = min(free, key=lambda place: closeness[place] if closeness[place] >= CLOSE else 0, default=None)
            if best is None or (closeness[best] >= CLOSE and len(groups) < affordable):
                best = len(groups)
                groups.append([])
            groups[best].append(member)
            places[member.mutant] = best
        return groups

    def _relation(self, one: Member, other: Member) -> tuple[bool, bool]:
        """Of two that infect the same test: whether they may never share a pool, and whether they are related."""
        first, second = (self._known.facts.locations[each.mutant] for each in (one, other))
        if not (one.infecting and other.infecting):
            return False, first.method == second.method
        is_barred = first.method == second.method and (one.passed is None or first.site == second.site)
        return is_barred, first.class_name.partition("$")[0] == second.class_name.partition("$")[0]
