"""Gives mutants their verdicts, in two stages. Its caller has the threads, and may call each step from many."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pitbridge.judging.clean_runs import CleanRuns
from pitbridge.judging.confirmation import Confirmation
from pitbridge.judging.facts import Facts
from pitbridge.judging.jvms import Jvms
from pitbridge.judging.kills import Doubt
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.order import SECONDS_OF_A_JVM
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.planner import Planner
from pitbridge.judging.pools import Member, Pool
from pitbridge.judging.screen import Screen
from pitbridge.judging.warm_runs import WarmRuns
from pitbridge.model.bitsets import packed
from pitbridge.model.trial import Ending
from pitbridge.model.verdict import JUDGED_ALONE, Source, Status, Verdict

# About this share of the mutants that are tried alone pass, and then need a pool.
SHARE_THAT_PASSES_ALONE = 0.2

_STATUS_BY_ENDING = {
    Ending.FINISHED: Status.KILLED,
    Ending.LOOPED: Status.TIMED_OUT,
    Ending.HUNG: Status.TIMED_OUT,
    Ending.OVERDUE: Status.TIMED_OUT,
    Ending.OUT_OF_MEMORY: Status.MEMORY_ERROR,
    Ending.CRASHED: Status.RUN_ERROR,
    Ending.NOT_VIABLE: Status.NON_VIABLE,
}


@dataclass(frozen=True)
class Alive:
    """What the screen says of a mutant that it did not kill."""

    doubts: tuple[Doubt, ...] = ()
    # The suites that it infects, and in which it has yet to be screened.
    suites_left: tuple[int, ...] = ()

    @property
    def met_a_limit(self) -> bool:
        return any(each.met_a_limit for each in self.doubts)

    @property
    def is_likely_kill(self) -> bool:
        return any(each.met_a_limit or each.has_long_killer for each in self.doubts)


class Judge:
    def __init__(self, facts: Facts, jvms: Jvms) -> None:
        self._known, self._jvms = Knowledge(facts), jvms
        self._coverage, self.health = facts.coverage, self._known.health
        self._clean = CleanRuns(self._known, jvms)
        self._confirmations = [
            Confirmation(self._known, jvms, self._clean, suite) for suite in range(len(facts.pit_limits))
        ]

    def unscreened(self, mutant: int, earlier: Verdict | None = None) -> Alive:
        """An `earlier` verdict no longer stands. If it needed a clean JVM, the mutant goes straight there."""
        killer = self._killer_of(earlier)
        if earlier and killer is not None and earlier.note.startswith(JUDGED_ALONE) and self.health.can_kill(killer):
            reason = earlier.note.partition(": ")[2]
            return Alive((Doubt(killer, reason, earlier.status == Status.TIMED_OUT),))
        runs = set(self._coverage.run_of_test[self._coverage.of(mutant).infecting.tests].tolist())
        return Alive(suites_left=tuple(sorted({self._coverage.runs[run].suite for run in runs})))

    def screen(self, mutant: int, alive: Alive, earlier: Verdict | None = None) -> Verdict | Alive:
        """Screens the mutant in the first of `alive.suites_left`.

        The test that killed it in the `earlier` verdict is tried first. The test classes that it passed then are
        skipped.
        """
        suite, passed = alive.suites_left[0], set(earlier.passed_classes if earlier else ())
        with WarmRuns(self._known, self._jvms, suite) as runs:
            found = Screen(self._known, runs, mutant, suite, passed).result(self._killer_of(earlier))
        if isinstance(found, Outcome):
            footprint = None if mutant in self._known.facts.unwoven else packed(found.entered)
            verdict = self._detected(mutant, found)
            return replace(verdict, footprint=footprint, changed_files=tuple(runs.changed_files))
        return Alive((*alive.doubts, found) if found else alive.doubts, alive.suites_left[1:])

    def try_alone(self, mutant: int, alive: Alive) -> Verdict | None:
        """Tries each failure in doubt again in a clean JVM, with no more than that test's class."""
        for doubt in alive.doubts:
            if self.health.take_if_suspect(doubt.test):
                self._clean.look_into(doubt.test)
            tests = self._clean.selection_for(doubt.test, doubt.met_a_limit)
            if kill := self._clean.kill_alone(mutant, tests, doubt.met_a_limit):
                return self._detected(mutant, kill, doubt.reason)
        return None

    def is_worth_awaiting(self, alive: Alive) -> bool:
        """If the pools begin before `try_alone` ends, this mutant may need a run of all tests to itself."""
        return self.seconds_alone(alive) < SHARE_THAT_PASSES_ALONE * self._known.order.suite_seconds

    def seconds_alone(self, alive: Alive) -> float:
        """A guess at what `try_alone` will take: a control, and a run that may have to wait out its time limit."""
        if not alive.doubts:
            return 0
        doubt, coverage = alive.doubts[0], self._coverage
        run = SECONDS_OF_A_JVM + coverage.cold_seconds(doubt.test) + coverage.tests[doubt.test].seconds
        return run + (self._known.limits.busy_seconds(doubt.test) if doubt.met_a_limit else run)

    def seconds_to_confirm(self, mutants: Iterable[int]) -> float:
        """A guess at what their pools will take on the clock, if all goes well."""
        members = [member for mutant in mutants for member in self._members(mutant)]
        return sum(planner.seconds_for(own) for planner, own in self._by_planner(members))

    def members(self, mutant: int) -> list[Member]:
        """A mutant must survive each suite that reaches it."""
        # Its earlier kill may have been revoked.
        self._known.killed.discard(mutant)
        return self._members(mutant)

    def pools(self, members: Sequence[Member]) -> list[Pool]:
        return [pool for planner, own in self._by_planner(members) for pool in planner.pools(own)]

    def confirm(self, pool: Pool) -> Iterator[tuple[Member, Verdict]]:
        """Each verdict holds for the pool's suite. Members that get none must go into another pool."""
        for finding in self._confirmations[pool.members[0].suite].settle(pool):
            member = finding.member
            if finding.kill:
                yield member, self._detected(member.mutant, finding.kill, "its pool failed")
            else:
                yield member, replace(self._survived(member), changed_files=tuple(finding.changed_files))

    def seconds_by_test(self) -> dict[str, float]:
        """What each test has taken on warm workers, and each class in clean JVMs."""
        return {self._coverage.tests[test].full_name: each for test, each in self._known.seconds_by_test.items()}

    def _by_planner(self, members: Sequence[Member]) -> list[tuple[Planner, list[Member]]]:
        by_suite = groupby(sorted(members, key=lambda each: each.suite), lambda each: each.suite)
        return [(self._confirmations[suite].planner, list(own)) for suite, own in by_suite]

    def _members(self, mutant: int) -> list[Member]:
        covering, tests = self._coverage.of(mutant).tests.tolist(), self._coverage.tests
        by_suite = groupby(covering, lambda test: tests[test].suite)
        return [self._member(mutant, suite, list(own)) for suite, own in by_suite]

    def _member(self, mutant: int, suite: int, covering: list[int]) -> Member:
        infecting = self._known.infecting(mutant, suite)
        units = self._known.units.needed_for(infecting or covering)
        extra_seconds = sum(self._clean.slow_passes.get(mutant, {}).values())
        passed = units & self._clean.passed_alone.get(mutant, frozenset())
        return Member(mutant, suite, covering, infecting, units, extra_seconds, passed)

    def _killer_of(self, verdict: Verdict | None) -> int | None:
        return self._coverage.by_full_name.get(verdict.killing_test) if verdict and verdict.killing_test else None

    def _detected(self, mutant: int, kill: Outcome, why_alone: str = "") -> Verdict:
        assert kill.failed is not None
        self._known.killed.add(mutant)
        if kill.ending == Ending.NOT_VIABLE:
            return Verdict(Status.NON_VIABLE)
        self._known.order.learn_kill(mutant, kill.failed)
        self.health.note_kill(mutant, kill.failed)
        return Verdict(
            _STATUS_BY_ENDING[kill.ending],
            killing_test=self._coverage.tests[kill.failed].full_name,
            note=why_alone and f"{JUDGED_ALONE}: {why_alone}",
            changed_files=tuple(kill.changed_files),
        )

    def _survived(self, member: Member) -> Verdict:
        coverage = self._coverage
        for test in list(self.health.broken):
            if not set(coverage.running_with(test)).isdisjoint(member.infecting):
                return Verdict(Status.STARTED, note=f"{coverage.tests[test].full_name} now fails without any mutant")
        return Verdict(Status.SURVIVED, Source.RUN if member.is_on else Source.PROVED)


def over_all_suites(verdicts: Sequence[Verdict]) -> Verdict:
    """Joins the suites' verdicts on a mutant that none of them killed.

    A missing verdict (`STARTED`) wins over a survival that was run, and that wins over a proved one.
    """
    return min(verdicts, key=lambda each: (each.status != Status.STARTED, each.source != Source.RUN))
