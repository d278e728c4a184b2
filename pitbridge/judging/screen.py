"""The first stage: looks for a kill on a warm worker, among the tests that a mutant infects. A pass proves nothing."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, groupby

from pitbridge.judging.kills import Doubt, KillCheck
from pitbridge.judging.knowledge import Knowledge
from pitbridge.judging.outcome import Outcome
from pitbridge.judging.warm_runs import WarmRuns
from pitbridge.model.trial import Ending, Loader

# A doubt costs a clean JVM, so the screen first sees whether another test simply fails, until its patience is used up.
# A mutant that only waits uses more of that: it holds a core here, and none in a clean JVM. One that slows its tests
# down, to over twice their time, uses one for each further second.
PATIENCE, COST_OF_A_STALL = 5, 3
# A failure that comes to nothing, as when it needs the test before, may happen again in each test of a large class.
# After this many, the screen leaves that class to confirmation.
MOST_FALSE_ALARMS = 3
# A try in a new class loader or context runs the tests that fit the budget. It adds the likeliest killer if that takes
# less than this share of the time needed to find a culprit in a failed pool.
SHARE_OF_A_SEARCH = 0.1
# The earlier tests of an ordered class are left out of a first try if they take this long.
SECONDS_OF_DEAR_STEPS = 0.05


class Screen:
    """For one mutant in one suite."""

    def __init__(self, known: Knowledge, runs: WarmRuns, mutant: int, suite: int, passed: Collection[str] = ()) -> None:
        """`passed` are test classes that the mutant survived in an earlier run, and that have not changed."""
        self._known, self._runs, self._mutant, self._suite, self._passed = known, runs, mutant, suite, passed
        self._coverage, self._health = known.coverage, known.health
        self._infecting = known.infecting(mutant, suite)
        self._check = KillCheck(known, runs, mutant, self._infecting)
        self._doubts: list[Doubt] = []
        self._patience: float = PATIENCE
        self._shapes_contexts = self._coverage.shapes_contexts(mutant)
        # The tests that have passed, and those in which the mutant took effect.
        self._tried: set[int] = set()
        self._effects: set[int] = set()
        self._has_run_anew = False
        self._false_alarms: Counter[int] = Counter()

    def result(self, last_killer: int | None = None) -> Outcome | Doubt | None:
        """A kill, or else the failure that is most worth a try in a clean JVM, if any."""
        singles, order = self._new(self._coverage.singles(self._infecting)), self._known.order
        if order.begins_in_new_loader(self._mutant) and not any(map(self._coverage.in_context, singles)):
            return self._in_new_loaders(singles, last_killer) or self._on_readers() or self._unfit_killer(singles)
        found = self._in_warm_state(singles, last_killer)
        order.learn_need_of_a_loader(self._mutant, self._runs.has_used_a_throwaway, self._has_run_anew)
        return found

    def _in_new_loaders(self, singles: list[int], last_killer: int | None) -> Outcome | Doubt | None:
        """The likeliest test goes alone, since its control then serves many mutants. The others share a loader."""
        known = self._known
        readers = self._coverage.singles(known.state.readers(known.state.initialised_by(self._mutant), self._suite))
        usable = list(filter(self._is_fit, self._new(sorted({*singles, *readers}))))
        ranked = sorted(known.order.ranked(self._mutant, usable), key=lambda each: each != last_killer)
        for tests in filter(None, (ranked[:1], ranked[1:])):
            if found := self._check.anew(self._check.after_writers(self._chosen(tests))):
                return found
        # These tests ran with the mutant in a new class loader, or were over the budget. Count them as having seen its
        # effect, so that `_unfit_killer` does not ask for a clean JVM.
        self._effects.update(usable)
        return None

    def _in_warm_state(self, singles: list[int], last_killer: int | None) -> Outcome | Doubt | None:
        tests = [test for test in singles if self._is_fit(test) and not self._needs_new_state(test)]
        classes = sorted({self._coverage.whole_class[run] for run in self._coverage.run_of_test[tests].tolist()})
        first = [[last_killer]] if last_killer is not None and last_killer in (*tests, *classes) else []
        # A test that runs only with its whole group costs what that group does.
        for batch in chain(first, self._known.order.batches(self._mutant, self._known.as_selectable(tests), classes)):
            # A long test costs more than the clean JVM that a quick failure in it might save.
            if self._doubts and self._known.order.seconds(batch) > self._known.order.budget:
                break
            if kill := self._first_kill(batch):
                return kill
            if self._patience <= 0:
                return self._cheapest_doubt()
        return self._cheapest_doubt() or self._anew(singles) or self._on_readers() or self._unfit_killer(singles)

    def result_of(self, test: int) -> Outcome | Doubt | None:
        """The same, with just one test or group."""
        if self._shapes_contexts and self._coverage.in_context(test):
            return self._check.anew(self._known.with_steps([test]), Loader.NEW_CONTEXTS)
        if self._known.order.begins_in_new_loader(self._mutant) and not self._coverage.in_context(test):
            # The test may only use what the mutant has put into a cache during an earlier one.
            earlier = [each for each in self._coverage.singles(self._infecting) if each < self._coverage.first_in[test]]
            usable = self._known.order.within(list(filter(self._is_fit, reversed(earlier))), self._known.order.budget)
            return self._check.anew(self._check.after_writers(self._known.with_steps([*usable, test])))
        return self._first_kill([test]) or self._cheapest_doubt()

    def _cheapest_doubt(self) -> Doubt | None:
        return min(self._doubts, key=lambda doubt: self._known.order.seconds([doubt.test]), default=None)

    def _first_kill(self, batch: list[int]) -> Outcome | None:
        known = self._known
        for _, alike in groupby(sorted(batch), known.state.defaults_before):
            pending = list(alike)
            while (pending := list(filter(self._is_worth_a_try, pending))) and self._patience > 0:
                tests, lacks_steps = self._first_try(pending)
                self._runs.warm_up(tests)
                follows_control = self._runs.history.last_control == tests
                expected = known.order.seconds(tests)
                outcome = self._runs.on_mutant(self._mutant, tests)
                self._patience -= max(sum(outcome.seconds.get(each, 0) for each in tests) - 2 * expected, 0)
                self._tried.update(outcome.passed)
                self._effects |= outcome.effects.get(self._mutant, set())
                if outcome.ending == Ending.NOT_VIABLE:
                    return outcome
                if outcome.failed is None:
                    break
                if lacks_steps and self._has_found_need_of_steps(outcome.failed):
                    continue
                found = self._check.of(outcome, tests, follows_control)
                if isinstance(found, Outcome):
                    return found
                self._false_alarms[self._coverage.class_of(outcome.failed)] += not found
                if found:
                    self._doubts.append(found)
                    self._patience -= COST_OF_A_STALL if outcome.ending == Ending.STALLED else 1
                    self._runs.is_impatient |= found.met_a_limit
                    if self._runs.has_lost_a_worker:
                        # Stop screening: this mutant has ended one worker and may end the next, and replacing a worker
                        # costs more than a run in a clean JVM.
                        self._patience = 0
                done = self._coverage.running_with(outcome.failed)
                left = [test for test in outcome.unseen(pending) if test not in done]
                pending = left if len(left) < len(pending) else []
        return None

    def _first_try(self, tests: list[int]) -> tuple[list[int], bool]:
        """The tests to run, and whether that leaves out steps before them. Those are needed only to check a kill."""
        known = self._known
        bare, with_steps = known.as_selectable(tests), known.with_steps(tests)
        saving = known.order.seconds(with_steps) - known.order.seconds(bare) if bare != with_steps else 0
        is_needed = not self._health.need_steps.isdisjoint(map(self._coverage.class_of, tests))
        return (with_steps, False) if is_needed or saving < SECONDS_OF_DEAR_STEPS else (bare, True)

    def _has_found_need_of_steps(self, failed: int) -> bool:
        if self._runs.on_original(self._known.as_selectable([failed])).all_passed:
            return False
        self._health.need_steps.add(self._coverage.class_of(failed))
        return True

    def _anew(self, singles: list[int]) -> Outcome | Doubt | None:
        """Tries the mutant in a new class loader or context, if its code runs only once or its tests need new state.

        Such mutants are often killed, and finding a kill through a failed pool costs far more than this try.
        """
        known, coverage = self._known, self._coverage
        # Code that runs once has run already in a warm worker.
        run_once = [test for test in self._infecting if test in self._tried and test not in self._effects]
        wanted = [*coverage.singles(run_once), *filter(self._needs_new_state, singles)]
        if holders := known.state.initialised_by(self._mutant):
            wanted += [*singles, *coverage.singles(known.state.readers(holders, self._suite))]
        usable = list(filter(self._is_fit, self._new(sorted(set(wanted)))))
        # A context seldom starts in a new class loader, since its libraries keep the old one's classes.
        in_contexts = [test for test in usable if coverage.in_context(test) and self._shapes_contexts]
        plain = [test for test in usable if not coverage.in_context(test) or test in self._health.need_new_loader]
        self._has_run_anew = bool(plain)
        for tests, loader in ((plain, Loader.THROWAWAY), (in_contexts, Loader.NEW_CONTEXTS)):
            if tests and (found := self._check.anew(self._chosen(tests), loader)):
                return found
        return None

    def _on_readers(self) -> Outcome | Doubt | None:
        """For a mutant that infects only tests which set static fields, as where it fills one on first use.

        The later tests that read those fields never reach it, and yet are likely to kill it.
        """
        known, coverage, state = self._known, self._coverage, self._known.state
        if not all(state.settings_written_by([test]) for test in self._infecting):
            return None
        holders = state.settings_written_by(self._infecting)
        readers = self._new(coverage.singles(state.readers(holders, self._suite)))
        if not (later := [each for each in readers if each > self._infecting[0] and self._suits_a_new_loader(each)]):
            return None
        chosen = self._chosen(later)
        # Without every test that sets those fields in the build, a reader might find another value there.
        writers = state.earlier_writers(holders, chosen[-1])
        if known.order.seconds(writers) > known.order.budget or not all(map(self._suits_a_new_loader, writers)):
            return None
        return self._check.anew(self._check.after_writers(known.with_steps([*writers, *chosen])))

    def _suits_a_new_loader(self, test: int) -> bool:
        return self._is_fit(test) and not self._coverage.in_context(test)

    def _chosen(self, tests: list[int]) -> list[int]:
        order = self._known.order
        affordable = order.affordable(order.ranked(self._mutant, tests), order.budget)
        likeliest = order.likeliest(self._mutant, tests)
        is_worth_it = order.seconds([likeliest]) < order.seconds_of_a_search(likeliest) * SHARE_OF_A_SEARCH
        return self._known.with_steps([*affordable, *[likeliest] * is_worth_it])

    def _needs_new_state(self, test: int) -> bool:
        return test in self._health.need_new_loader or (self._shapes_contexts and self._coverage.in_context(test))

    def _unfit_killer(self, singles: list[int]) -> Doubt | None:
        unfit = [test for test in singles if not self._is_fit(test) and self._health.can_kill(test)]
        if unfit and not self._effects:
            return Doubt(self._known.order.ranked(self._mutant, unfit)[0], "warm workers cannot run its tests")
        return None

    def _new(self, tests: Sequence[int]) -> list[int]:
        return [test for test in tests if self._coverage.tests[test].test_class not in self._passed]

    def _is_worth_a_try(self, test: int) -> bool:
        return self._is_fit(test) and self._false_alarms[self._coverage.class_of(test)] < MOST_FALSE_ALARMS

    def _is_fit(self, test: int) -> bool:
        return test not in self._health.unfit and self._health.can_kill(test)
