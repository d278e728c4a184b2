"""Which mutants share a run, and which classes that run has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.model.bitsets import bits_of, union

# Mutants can hide each other only where both take effect. They are close if they share this part of their tests.
CLOSE = 0.5
# Close mutants get pools of their own for as long as these seconds last, and at first at least this many.
SECONDS_FOR_SPREADING, FEWEST_POOLS_FOR_SPREADING = 8.0, 2
# A mutant is compared with this many before it. They are numbered by package, class and method.
NEIGHBOURS = 200
# A short run has the classes that its members infect, and the cheapest others that fit into this share of the suite.
SHARE_OF_OTHER_CLASSES = 0.05
# A member gets a short run if that takes less than a share of a whole one. The share that ends soonest is chosen.
SHORT_SHARES = (1 / 2, 1 / 4, 1 / 8)
# Of the whole runs after the short ones, since those have so many members.
CHANCE_OF_A_SECOND_TRY = 0.5
# A whole run shows more, so a short one must save this much.
SECONDS_TO_SAVE = 0.5


@dataclass(eq=False)
class Member:
    """A mutant that the screen left alive, in one suite.

    To survive, it must pass the classes that it infects with no other member hiding it, and take effect in a passing
    run of the whole suite. One run can show both.
    """

    mutant: int
    suite: int
    # The tests and groups that reach it, and those of them that it infects.
    covering: list[int]
    infecting: list[int]
    # The classes of those that it infects, or else of those that reach it.
    own_classes: frozenset[int]
    # What it adds to a run, if it was seen to be slow and yet to pass.
    extra_seconds: float = 0
    # The classes that it has passed with nothing to hide it.
    passed: frozenset[int] = frozenset()
    has_passed_whole: bool = False
    # The mutants that it must not meet again: they have failed together with it, or left it without any effect.
    apart_from: set[int] = field(default_factory=set)
    # Those that may have hidden it in one of its own classes.
    hiders: set[int] = field(default_factory=set)
    # It infects no test, and yet was seen to differ from the original in a clean JVM.
    varies: bool = False

    @cached_property
    def infected(self) -> frozenset[int]:
        return frozenset(self.infecting)

    @property
    def open_classes(self) -> frozenset[int]:
        return self.own_classes - self.passed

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

    @property
    def precedes_whole_run(self) -> bool:
        return not self.is_whole and not all(each.has_passed_whole for each in self.members)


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
        # Classes that have failed in a short run for want of an earlier class, which it left out.
        self.need_earlier: set[int] = set()

    def is_usable(self, pool: Pool) -> bool:
        return pool.is_whole or self._with_needed(set(pool.classes)) == pool.classes

    def pools(self, members: Sequence[Member]) -> list[Pool]:
        """The next runs, the dearest first.

        Keeping close mutants apart takes many pools, and most of them reach little of the suite. So where that saves
        time, each runs only a part of it, and then all of their survivors share whole runs.
        """
        on, riders = ([each for each in members if each.is_on == wanted] for wanted in (True, False))
        pools = [
            self._pool(group, is_whole=not all(each.has_passed_whole for each in group) or bool(riders and not place))
            for place, group in enumerate(self._spread(on, evenly=True) or [[]])
        ]
        if not all(each.has_passed_whole for each in on):
            pools = self._short_first(on, self._wait_for(map(self._seconds_of, pools))) or pools
        pools.sort(key=lambda pool: (-self._seconds_of(pool), -len(pool.members)))
        for rider in riders:
            fit = [
                each for each in pools if each.is_whole and rider.apart_from.isdisjoint(m.mutant for m in each.members)
            ]
            if fit:
                fit[-1].members.append(rider)
        return pools

    def _short_first(self, members: Sequence[Member], seconds_to_beat: float) -> list[Pool]:
        """Short runs for the members that infect little of the suite. The others wait for the whole runs after them."""
        whole = self._seconds(self.classes)
        own = {each: self._seconds(self._with_needed(each.open_classes)) for each in members if each.open_classes}
        best: list[Pool] = []
        for light in dict.fromkeys(tuple(each for each in own if own[each] < share * whole) for share in SHORT_SHARES):
            short = [self._pool(group, is_whole=False) for group in self._spread(light, evenly=False)]
            heavy = self._spread(list(own.keys() - light), evenly=True)
            wholes = self._wait_for([whole] * max(len(heavy), 1)) + CHANCE_OF_A_SECOND_TRY * whole
            seconds = self._wait_for(map(self._seconds_of, short)) + wholes
            if short and seconds < seconds_to_beat:
                best, seconds_to_beat = short, seconds
        return best

    def _pool(self, members: list[Member], is_whole: bool) -> Pool:
        short = self._with_needed((self._cheap - self.need_earlier).union(*(each.open_classes for each in members)))
        saves_time = short and self._seconds(short) + SECONDS_TO_SAVE < self._seconds(self.classes)
        if saves_time and not is_whole:
            return Pool(members, short, is_whole=False)
        return Pool(members, self.classes, is_whole=True)

    def _with_needed(self, classes: Set[int]) -> list[int]:
        """In the build's order."""
        last = max(classes & set(self.need_earlier), default=-1)
        return [each for each in self.classes if each in classes or each < last]

    def _wait_for(self, runs: Iterable[float]) -> float:
        """On the clock, for runs of these seconds. With a core for each, it is only the longest that counts."""
        seconds = list(runs)
        return max([sum(seconds) / self._known.facts.jobs, *seconds])

    def _seconds_of(self, pool: Pool) -> float:
        return self._seconds(pool.classes) + sum(each.extra_seconds for each in pool.members)

    def _seconds(self, classes: Sequence[int]) -> float:
        coverage = self._known.coverage
        jvms = len({coverage.run_of(each).fork for each in classes})
        # Whichever class comes first starts the application context.
        openings = [coverage.run_of(each).opening_seconds for each in classes if coverage.in_context(each)]
        context = coverage.context_seconds - max(openings) if openings else 0
        return sum(coverage.tests[each].seconds for each in classes) + context + SECONDS_OF_A_JVM * jvms

    def _spread(self, members: Sequence[Member], evenly: bool) -> list[list[Member]]:
        """Members that take longer than the whole suite keep to themselves, so that no other's kill repeats them."""
        whole = self._seconds(self.classes)
        quick, slow = ([each for each in members if (each.extra_seconds > whole) == wanted] for wanted in (False, True))
        return [*self._groups(slow, evenly), *self._groups(quick, evenly)]

    def _groups(self, members: Sequence[Member], evenly: bool) -> list[list[Member]]:
        """Each joins the pool whose members are least close to it, among those that it may join at all.

        Whole runs are filled `evenly`, since each kill makes its pool run again. Otherwise later pools stay small, and
        their runs short.
        """
        fewest = FEWEST_POOLS_FOR_SPREADING if any(each.open_classes for each in members) else 1
        affordable = max(SECONDS_FOR_SPREADING // self._seconds(self.classes), fewest)
        members = sorted(members, key=lambda each: each.mutant)
        tests = [bits_of(self._known.coverage.singles(each.infecting or each.covering)) for each in members]
        open_tests = [own & self._tests_in(each.open_classes) for each, own in zip(members, tests, strict=True)]
        groups: list[list[Member]] = []
        places: dict[int, int] = {}
        hidden_by: defaultdict[int, set[int]] = defaultdict(set)
        for member in (each for each in members if each.open_classes):
            for hider in member.hiders:
                hidden_by[hider].add(member.mutant)
        for number, member in enumerate(members):
            apart = member.apart_from | (member.hiders if member.open_classes else set()) | hidden_by[member.mutant]
            barred = {places[each] for each in apart if each in places}
            closeness: defaultdict[int, float] = defaultdict(float)
            for other in range(max(number - NEIGHBOURS, 0), number):
                if shared := tests[number] & tests[other]:
                    place = places[members[other].mutant]
                    share = shared.bit_count() / (tests[number] | tests[other]).bit_count()
                    is_open = bool(shared & (open_tests[number] | open_tests[other]))
                    is_barred, is_related = self._relation(member, members[other], is_open)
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

    def _tests_in(self, classes: frozenset[int]) -> int:
        """One bit for each."""
        return union((2 << each) - (1 << self._known.coverage.first_in[each]) for each in classes)

    def _relation(self, one: Member, other: Member, is_open: bool) -> tuple[bool, bool]:
        """Of two that infect the same test: whether they may not share a pool, and whether they share a class.

        The test `is_open` if either has yet to pass it.
        """
        first, second = (self._known.facts.locations[each.mutant] for each in (one, other))
        is_barred = first.method == second.method and (is_open or first.site == second.site)
        return is_barred, first.outer_class == second.outer_class
