"""Which pools run next, and which units each of them has."""

from collections.abc import Iterable, Sequence, Set
from itertools import accumulate

from pitbridge.judging.grouping import Grouping
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.judging.pools import Member, Pool

# A short run has the units that its members infect, and the cheapest others that fit into this share of the suite.
SHARE_OF_OTHER_UNITS = 0.05
# A member gets a short run if its units take less than some share of a whole run. Each of these shares is tried, and
# the one with the lowest estimated total time is used.
SHORT_SHARES = (3 / 4, 1 / 2, 1 / 4, 1 / 8)
# The assumed chance that a whole run fails and must be repeated when it follows short runs. It is high, because that
# run holds the survivors of all the short ones.
CHANCE_OF_A_SECOND_TRY = 0.5
# A whole run shows more, so a short one must save this much.
SECONDS_TO_SAVE = 0.5


class Planner:
    """For one suite."""

    def __init__(self, known: Knowledge, suite: int) -> None:
        self._known, units = known, known.units
        self.units = frozenset(units.of_suite(suite))
        self._first_class = units.classes_of(self.units)[:1]
        cheapest = sorted(filter(units.tests_in, units.of_suite(suite)), key=lambda each: self._seconds({each}))
        spent = accumulate(units.seconds[each] for each in cheapest)
        allowed = SHARE_OF_OTHER_UNITS * sum(units.seconds[each] for each in cheapest)
        self._cheap = {each for each, seconds in zip(cheapest, spent, strict=True) if seconds <= allowed}
        # Classes that have failed in a short run for want of an earlier test, which it left out.
        self.need_earlier: set[int] = set()
        self._whole_seconds = self._seconds(self.units)
        self._grouping = Grouping(known, self._whole_seconds)

    def is_usable(self, pool: Pool) -> bool:
        return self._with_needed(pool.units) == pool.units

    def pools(self, members: Sequence[Member]) -> list[Pool]:
        """The next runs, the dearest first.

        Keeping close mutants apart takes many pools, and most of them reach little of the suite. So where that saves
        time, each runs only a part of it, and then all of their survivors share whole runs.
        """
        on, riders = ([each for each in members if each.is_on == wanted] for wanted in (True, False))
        pools = [
            self._pool(group, is_whole=not all(each.has_passed_whole for each in group) or bool(riders and not place))
            for place, group in enumerate(self._grouping.spread(on, evenly=True) or [[]])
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

    def seconds_for(self, members: Sequence[Member]) -> float:
        """On the clock, if no pool fails and no member is hidden."""
        pools = self.pools(members)
        seconds = self._wait_for(map(self._seconds_of, pools))
        if not any(pool.precedes_whole_run for pool in pools):
            return seconds
        waiting = {each for each in members if each.is_on}.difference(*(pool.members for pool in pools))
        return seconds + self._wait_for_whole_runs(waiting)

    def _short_first(self, members: Sequence[Member], seconds_to_beat: float) -> list[Pool]:
        """Short runs for the members that infect little of the suite. The others wait for the whole runs after them."""
        whole = self._whole_seconds
        own = {each: self._seconds(self._with_needed(each.open_units)) for each in members if each.open_units}
        best: list[Pool] = []
        for light in dict.fromkeys(tuple(each for each in own if own[each] < share * whole) for share in SHORT_SHARES):
            short = [self._pool(group, is_whole=False) for group in self._grouping.spread(light, evenly=False)]
            wholes = self._wait_for_whole_runs(own.keys() - light) + CHANCE_OF_A_SECOND_TRY * whole
            seconds = self._wait_for(map(self._seconds_of, short)) + wholes
            if short and seconds < seconds_to_beat:
                best, seconds_to_beat = short, seconds
        return best

    def _pool(self, members: list[Member], is_whole: bool) -> Pool:
        short = self._with_needed((self._cheap - self.need_earlier).union(*(each.open_units for each in members)))
        saves_time = short and self._seconds(short) + SECONDS_TO_SAVE < self._whole_seconds
        if saves_time and not is_whole:
            return Pool(members, short, is_whole=False)
        return Pool(members, self.units, is_whole=True)

    def _with_needed(self, units: Set[int]) -> frozenset[int]:
        """A long test brings the rest of its class."""
        classes = self._known.units.classes_of(units)
        last = max(self.need_earlier.intersection(classes), default=-1)
        return frozenset([*units, *classes, *(each for each in self.units if each < last)])

    def _wait_for(self, runs: Iterable[float]) -> float:
        """On the clock, for runs of these seconds. With a core for each, it is only the longest that counts."""
        seconds = list(runs)
        return max([sum(seconds) / self._known.facts.jobs, *seconds])

    def _wait_for_whole_runs(self, without_short_run: Set[Member]) -> float:
        """Those that follow the short runs. There is always at least one."""
        pools = self._grouping.spread(list(without_short_run), evenly=True)
        return self._wait_for([self._whole_seconds] * max(len(pools), 1))

    def _seconds_of(self, pool: Pool) -> float:
        return self._seconds(pool.units) + sum(each.extra_seconds for each in pool.members)

    def _seconds(self, units: Set[int]) -> float:
        coverage = self._known.coverage
        jvms = len({coverage.run_of(each).fork for each in units})
        # Whichever class comes first starts the application context.
        openings = [coverage.run_of(each).opening_seconds for each in units if coverage.in_context(each)]
        context = coverage.context_seconds - max(openings) if openings else 0
        # It also loads the test framework, which coverage has charged to the suite's first class.
        left_out = (coverage.run_of(each).opening_seconds for each in self._first_class if each not in units)
        loading = min(sum(left_out), SECONDS_OF_A_JVM)
        return sum(map(self._known.units.seconds.__getitem__, units)) + context + loading + SECONDS_OF_A_JVM * jvms
