"""Which mutants may share a run, and which had better not."""

from collections import defaultdict
from collections.abc import Sequence

from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.pools import Member
from pitbridge.model.bitsets import bits_of, union

# Mutants can hide each other only where both take effect. They are close if they share this part of their tests.
CLOSE = 0.5
# Close mutants get pools of their own for as long as these seconds last, and at first at least this many.
# With many cores, half of them run such pools at no cost in time.
SECONDS_FOR_SPREADING, FEWEST_POOLS_FOR_SPREADING = 8.0, 2
# One run reveals only the first mutant that hides a member, so finding them all could take many runs. Once hidden in
# this many runs, a member shares no pool with a mutant that infects a test which either has yet to pass.
MOST_DISPUTES = 2
# A mutant is compared with this many before it. They are numbered by package, class and method.
NEIGHBOURS = 200


class Grouping:
    def __init__(self, known: Knowledge, suite_seconds: float) -> None:
        self._known, self._suite_seconds = known, suite_seconds

    def spread(self, members: Sequence[Member], evenly: bool) -> list[list[Member]]:
        """Divides the members into pools.

        Members that add more time to a run than the whole suite takes get separate pools. A pool runs again after each
        kill, and a quick member's kill should not make the slow ones run again.
        """
        quick, slow = (
            [each for each in members if (each.extra_seconds > self._suite_seconds) == wanted]
            for wanted in (False, True)
        )
        return [*self._groups(slow, evenly), *self._groups(quick, evenly)]

    def _groups(self, members: Sequence[Member], evenly: bool) -> list[list[Member]]:
        """Each joins the pool whose members are least close to it, among those that it may join at all.

        Whole runs are filled `evenly`, since each kill makes its pool run again. Otherwise later pools stay small, and
        their runs short.
        """
        side_by_side = max(FEWEST_POOLS_FOR_SPREADING, self._known.facts.jobs // 2)
        fewest = side_by_side if any(each.open_units for each in members) else 1
        seconds = self._suite_seconds + min((each.extra_seconds for each in members), default=0)
        affordable = max(SECONDS_FOR_SPREADING // seconds, fewest)
        members = sorted(members, key=lambda each: each.mutant)
        tests = [bits_of(self._known.coverage.singles(each.infecting or each.covering)) for each in members]
        open_tests = [own & self._open_tests(each) for each, own in zip(members, tests, strict=True)]
        groups: list[list[Member]] = []
        places: dict[int, int] = {}
        hidden_by: defaultdict[int, set[int]] = defaultdict(set)
        for member in (each for each in members if each.open_units):
            for hider in member.hiders:
                hidden_by[hider].add(member.mutant)
        for number, member in enumerate(members):
            apart = member.apart_from | (member.hiders if member.open_units else set()) | hidden_by[member.mutant]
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

    def _open_tests(self, member: Member) -> int:
        return union(map(self._known.units.tests_in, member.open_units))

    def _relation(self, one: Member, other: Member, is_open: bool) -> tuple[bool, bool]:
        """Of two that infect the same test: whether they may not share a pool, and whether they share a class.

        The test `is_open` if either has yet to pass it.
        """
        first, second = (self._known.facts.locations[each.mutant] for each in (one, other))
        is_barred = first.method == second.method and (is_open or first.site == second.site)
        is_barred |= is_open and max(one.disputes, other.disputes) >= MOST_DISPUTES
        return is_barred, first.outer_class == second.outer_class
